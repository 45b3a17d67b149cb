"""Catching an affliction: who is immune, and the dice that it calls for."""

from rules.d20.sheet.afflictions import (
    HIGHEST_LEVEL,
    MOST_FRACTURES,
    Affliction,
    Ailment,
)
from rules.d20.sheet.fighter import Fighter
from rules.dice import Dice
from rules.errors import Refusal
from rules.text import _


def suffer(sheet: Fighter, new: Affliction, dice: Dice) -> None:
    """Take an affliction on the GM's word, in place of any that it repeats."""
    _check_can_catch(sheet, new)
    draw_lots(sheet, new, dice)
    sheet.shed([old for old in sheet.afflictions if old.repeats(new)])
    sheet.afflictions.append(new)


def _check_can_catch(sheet: Fighter, new: Affliction) -> None:
    if new.name is Ailment.FRIGHTENED and sheet.has(Ailment.DRUNK):
        raise Refusal(_("{name} is Drunk, and can't be Frightened.", name=sheet.name))
    if new.name is Ailment.FRIGHTENED and sheet.culprit(new) in sheet.immune_to:
        message = _("{name} has overcome that fear, and is immune until the next day.")
        raise Refusal(message.format(name=sheet.name))
    if new.skill and sheet.fractures(new.skill) >= MOST_FRACTURES:
        message = _("{name} has four Fractures on that skill, the most there can be.")
        raise Refusal(message.format(name=sheet.name), field="skill")


def draw_lots(sheet: Fighter, affliction: Affliction, dice: Dice) -> None:
    if affliction.name is Ailment.FRACTURE and not affliction.skill:
        if not sheet.breakable_skills:
            raise Refusal(_("{name} has four Fractures on every skill.", name=sheet.name))
        affliction.skill = dice.pick(sheet.breakable_skills, _("The fractured skill"))
    if affliction.name in (Ailment.FRACTURE, Ailment.SICK) and not affliction.days:
        affliction.days = dice.roll("1d4", _("Days to mend")).total


def untreated(sheet: Fighter, name: str) -> list[Affliction]:
    return [each for each in sheet.held(name) if not each.treated]


def next_level(sheet: Fighter, name: str) -> int:
    if name not in (Ailment.EXHAUSTED, Ailment.BLIND):
        return 1
    return min(sheet.level(name) + 1, HIGHEST_LEVEL[name])
