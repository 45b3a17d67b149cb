"""Which deeds and targets the pages offer a combatant, going by what the reader can see."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

from rules.d20.battle.state.deeds import REMEDIES, Do
from rules.d20.battle.state.stances import Stances
from rules.d20.battle.state.turn import Turn
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Ability, Defence, Item, Kind, Slot, best_weapon
from rules.errors import Refusal
from rules.fields import Json
from rules.text import _


class Menu:
    def __init__(self, turn: Turn, stances: Stances) -> None:
        self.turn, self.stances = turn, stances
        self.roster, self.sheet, self.here = turn.roster, turn.sheet, turn.footing.area

    def obstacle(self, do: Do) -> str:
        """Why this deed isn't offered, or nothing if it is."""
        turn = self.turn
        try:
            turn.check_may(do)
        except Refusal as refusal:
            return refusal.detail
        if do is Do.PASS and not turn.yet_to_act:
            return _("Nobody is waiting.")
        if do is Do.SAVE or do in REMEDIES:
            seen = (s for s in self.patients(do) if s.numbers_seen_by(self.roster.play.actor))
            return "" if any(seen) else _("Nobody is known to need it.")
        if do in (Do.TEAM_UP, Do.PROTECT) and not turn.allies:
            return _("There is no ally to help.")
        if do is Do.ABILITY and self.sheet.abilities and not self.abilities:
            return _("No action is left for any of them.")
        wieldable = [item for item in (*turn.gear, *turn.underfoot) if item.kind is not Kind.ARMOR]
        having = {Do.ABILITY: self.sheet.abilities, Do.USE_ITEM: turn.gear, Do.EQUIP: wieldable}
        return "" if having.get(do, True) else _("There is none on the sheet.")

    @cached_property
    def abilities(self) -> list[Ability]:
        """The abilities that the combatant still has an action for."""
        fitting = []
        for ability in self.sheet.abilities:
            with suppress(Refusal):
                self.turn.slot_for(ability.slot)
                fitting.append(ability)
        return fitting

    def listed_under(self, do: Do) -> Slot:
        """Major or minor. “Use an ability” goes under the costliest ability that still fits."""
        takes = {each.slot for each in self.abilities} if do is Do.ABILITY else {do.cost}
        return next((slot for slot in (Slot.MAJOR, Slot.MINOR) if slot in takes), Slot.NONE)

    def patients(self, do: Do) -> list[Fighter]:
        """Those on whom a save or a remedy could be of use."""
        turn = self.turn
        if do is Do.SAVE:
            return [
                s for s in (self.sheet, *turn.allies) if not self._known(s) or turn.might_save(s)
            ]
        others = [each for each in self.roster.known if each is not self.sheet]
        able = {Do.SOOTHE: turn.allies, Do.SHAKE: others, Do.DOUSE: [self.sheet, *others]}[do]
        return [sheet for sheet in able if turn.might_have(sheet, *REMEDIES[do])]

    def _known(self, sheet: Fighter) -> bool:
        return sheet.numbers_seen_by(self.roster.play.actor)

    @cached_property
    def spells(self) -> list[tuple[Ability, Json]]:
        """The abilities with effects that it can use now, each with its likeliest aim."""
        able = () if self.obstacle(Do.ABILITY) else self.abilities
        affordable = (each for each in able if each.effects and each.mp <= self.sheet.mp)
        return [(each, {"ability": each.name} | self._aim_of(each)) for each in affordable]

    def _aim_of(self, spell: Ability) -> Json:
        foes = [each for each in self.foes if each.active]
        if spell.area:
            crowds = Counter(self.roster[each.id].area for each in foes)
            fullest = next(iter(crowds.most_common(1)), (self.here,))[0]
            return {"area": self.here if spell.on_allies else fullest}
        near = [each.id for each in foes if spell.ranged or self.is_close(Do.ABILITY, each)]
        fit = isinstance(spell.against, Defence) and len(near) <= (spell.most_targets or len(near))
        return {"targets": near} if fit and not self.sheet.has(Ailment.TAUNTED) else {}

    @cached_property
    def ways_out(self) -> dict[str, str]:
        """Each area next to this one, with why it can't be entered, or nothing."""
        found = {}
        for area in self.turn.battle.neighbours(self.here):
            try:
                self.turn.check_may_enter(area)
                found[area] = ""
            except Refusal as refusal:
                found[area] = refusal.detail
        return found

    @cached_property
    def weapon(self) -> Item | None:
        return best_weapon(self.turn.gear)

    @cached_property
    def foes(self) -> list[Fighter]:
        """Those who can be singled out."""
        roster, me = self.roster, self.sheet.id
        return [s for s in roster.known if roster.opposed(me, s.id) and roster[s.id].hiding is None]

    @cached_property
    def foes_in_reach(self) -> list[Fighter]:
        ranged = bool(self.weapon and self.weapon.ranged)
        return [s for s in self.foes if s.active and (ranged or self.is_close(Do.ATTACK, s))]

    def is_close(self, do: Do, other: Fighter) -> bool:
        return other is self.sheet or self.stances.close_enough(self.here, do, other.id)

    @property
    def obvious_targets(self) -> list[str]:
        """The only foe in reach. A taunt may forbid that one, so then there is none."""
        obvious = len(self.foes_in_reach) == 1 and not self.sheet.has(Ailment.TAUNTED)
        return [self.foes_in_reach[0].id] if obvious else []

    @property
    def may_sneak(self) -> bool:
        return self.turn.start.hiding is not None

    @cached_property
    def advance(self) -> str | None:
        """With no foe in reach, the step toward the nearest."""
        if self.foes_in_reach or self.obstacle(Do.MOVE):
            return None
        goals = {self.stances.ends[foe.id] for foe in self.foes if foe.active}
        steps = [
            (moves, area)
            for area, barred in self.ways_out.items()
            for goal, moves in self.turn.battle.distances(area).items()
            if goal in goals and not barred
        ]
        return min(steps)[1] if steps else None
