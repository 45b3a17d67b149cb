"""What using an ability is the same in, in a battle and out of one."""

from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Ability, Defence
from rules.errors import Invalid
from rules.library.mechanics import Subject
from rules.text import _


def skill_of(sheet: Fighter, ability: Ability) -> str | None:
    """One that the sheet has since lost is rolled at 0."""
    own = sheet.skill_named(ability.roll or "")
    return own or (None if ability.rolls_dice else ability.roll or None)


def check_aim(sheet: Fighter, ability: Ability, targets: int) -> list[str]:
    """Returns anything that its user should know before going on."""
    aimed = [each for each in ability.effects if each.is_aimed]
    if ability.most_targets and targets > ability.most_targets:
        message = _("{name} can have {most} at most.", name=ability.name, most=ability.most_targets)
        raise Invalid(message, field="targets")
    if targets or not ability.effects:
        return []
    if isinstance(ability.against, Defence) or any(each.on is Subject.TARGET for each in aimed):
        raise Invalid(_("Choose a target."), field="targets")
    return [_("With no target, it falls on {name}.", name=sheet.name)] if aimed else []
