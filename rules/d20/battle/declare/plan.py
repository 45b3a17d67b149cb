"""A declaration that has passed every rule, but has yet to roll or spend anything."""

from dataclasses import dataclass, field
from functools import cached_property

from rules.d20.battle.declare.params import Declare
from rules.d20.battle.state.deeds import Attack, Deed, Do
from rules.d20.battle.state.stances import Stances
from rules.d20.battle.state.turn import Turn
from rules.d20.rolls.attempt import Attempt
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import MELEE, RANGED, Fighter
from rules.d20.sheet.gear import Ability, Item, named
from rules.d20.sheet.modifiers import Modifier
from rules.errors import Refusal
from rules.text import _


@dataclass
class Plan:
    turn: Turn
    params: Declare
    deed: Deed
    attempt: Attempt | None = None
    other_dice: str = ""
    uses_up: Item | None = None
    warnings: list[str] = field(default_factory=list)  # for the odds, and for the log
    cautions: list[str] = field(default_factory=list)  # for the odds alone

    @property
    def sheet(self) -> Fighter:
        return self.turn.sheet

    @cached_property
    def stances(self) -> Stances:
        """The field with this deed in it. Ask only once the deed is filled in."""
        return Stances.as_seen(self.turn.roster, self.deed)

    def terms(self, skill: str, when: str = "") -> list[Modifier]:
        gear, sight = self.turn.gear, self.params.sight
        return self.sheet.skill_terms(skill, sight=sight, items=gear, when=when)

    def rolls(self, skill: str, when: str = "") -> None:
        self.attempt = self.params.attempt(self.sheet, skill, self.terms(skill, when))

    def attacks(self, attack: Attack) -> str:
        """Returns the kind of attack that it is, for the modifiers that count in one."""
        self.deed.attack, sheet = attack, self.sheet
        when = RANGED if self.deed.from_afar else MELEE
        attack.wild = sheet.has(Ailment.PANICKED, Ailment.FRIGHTENED)
        attack.more_damage = sheet.terms("damage", when=[when], items=self.turn.gear)
        if self.turn.done(Do.HIDE):
            self.warnings.append(_("Attacking spoils this round's try at hiding."))
        return when

    def costs(self, mp: int) -> None:
        if mp > self.sheet.mp:
            message = _("That costs {cost} Mp, and {name} has {mp}.")
            raise self.turn.refusal(message, cost=mp, mp=self.sheet.mp)
        self.deed.mp = mp

    def ability(self, name: str) -> Ability:
        if ability := named(self.sheet.abilities, name):
            return ability
        raise self.turn.refusal(_("{name} has no ability named “{ability}”."), ability=name)

    def aim(self, character: str | None) -> Fighter:
        """Add a target. With none named, it is the combatant itself."""
        target = self.turn.roster.fetch(character or self.sheet.id)
        if target.dead:
            raise Refusal(_("{name} is dead.", name=target.name))
        self.deed.targets.append(target.id)
        return target

    def aim_at_ally(self, *, or_itself: bool = False) -> Fighter:
        target = self.aim(self.params.target)
        if target is self.sheet and not or_itself:
            raise Refusal(_("{do} is for an ally, not oneself.", do=self.deed.do.label))
        if self.turn.roster.opposed(self.sheet.id, target.id):
            message = _("{do} is for an ally, and {name} is on another side.")
            raise Refusal(message.format(do=self.deed.do.label, name=target.name))
        return target
