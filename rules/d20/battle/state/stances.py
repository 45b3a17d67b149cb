"""Who is where, in cover or guarded, after a round's declarations and before its attacks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.d20.battle.state.battle import BattleState, Combatant
from rules.d20.battle.state.deeds import HELPFUL, Deed, Do
from rules.d20.battle.state.roster import Roster
from rules.d20.sheet.afflictions import Ailment
from rules.d20.sheet.fighter import MELEE, RANGED, Fighter
from rules.d20.sheet.gear import Defence
from rules.d20.sheet.modifiers import Modifier, modifiers
from rules.text import _

COVER = 2
CAPTIVE = 4


@dataclass
class Footing:
    """One combatant's place, as its own deeds change it."""

    area: str
    cover: bool
    dragging: str | None
    steps: int = 0  # areas entered
    let_go: bool = False
    hauled_to: str | None = None

    @classmethod
    def of(cls, combatant: Combatant) -> "Footing":
        return cls(combatant.area, combatant.cover, combatant.dragging)

    def take(self, deed: Deed, battle: BattleState) -> None:
        if deed.do is Do.COVER:
            self.cover = True
        elif deed.do is Do.RELEASE:
            self.let_go, self.dragging = True, None
        # A step can lead nowhere, once the GM has struck out the one before it.
        elif deed.do in (Do.MOVE, Do.DRAG) and deed.area in battle.neighbours(self.area):
            self.cover = False
            if deed.do is Do.DRAG and self.dragging != deed.area:
                self.dragging = deed.area
                return
            self.area, self.dragging = deed.area, None
            self.steps += 1
            if deed.do is Do.DRAG:
                self.hauled_to = deed.area
            else:
                self.let_go = True


class Stances:
    def __init__(
        self,
        roster: Roster,
        deeds: Iterable[Deed],
        *,
        still: Collection[str] = (),
        forced: Collection[int] = (),
    ) -> None:
        """`still` names those whose own moves don't count. `forced` entries reach anyone."""
        self.roster, self.deeds, self.forced = roster, list(deeds), forced
        self.footing = {each: Footing.of(roster[each]) for each in roster.sheets}
        self.origin: dict[int, str] = {}  # where each deed is done from, by its entry
        for deed in self.deeds:
            footing = self.footing[deed.character]
            self.origin[deed.entry] = footing.area
            footing.take(deed, roster.battle)
        self.footing |= {each: Footing.of(roster[each]) for each in still}
        self.ends = {each: footing.area for each, footing in self.footing.items()}
        self._carry_along()

        self.team_ups: Counter[str] = Counter()
        self.protectors: dict[str, list[Fighter]] = defaultdict(list)
        self.guarded: Counter[str] = Counter()
        self.guards: dict[str, Deed] = {}
        for deed in self.deeds:
            if deed.do in HELPFUL and self.reaches(deed, deed.targets[0]):
                self._lend(deed, deed.targets[0])
        for grappler, captives in roster.captives.items():
            for captive in () if self.footing[grappler].let_go else captives:
                self.void_guard(captive.id)

    @classmethod
    def as_seen(cls, roster: Roster, planned: Deed | None = None) -> "Stances":
        """Going by what the actor can see, and with a deed that is not yet declared."""
        actor, planner = roster.play.actor, planned and planned.character
        known = [
            deed
            for deed in roster.deeds
            if deed.character == planner
            or (
                deed.seen_by(actor)
                and not deed.asleep
                and roster.sheets[deed.character].sight(actor)
            )
        ]
        return cls(roster, [*known, planned] if planned else known)

    def _carry_along(self) -> None:
        """Captives go where they are dragged, and the Allured follow the caster."""
        roster = self.roster
        for sheet in roster.sheets.values():
            own = self.footing[sheet.id]
            for allure in () if sheet.rooted or not sheet.active else sheet.held(Ailment.ALLURED):
                caster = roster.source_of(sheet, allure)
                if caster and own.area == roster[caster.id].area:
                    self.ends[sheet.id] = self.footing[caster.id].area
            for holder in sheet.holders:
                if holder in roster.sheets:
                    self.ends[sheet.id] = self.footing[holder].hauled_to or own.area

    def _lend(self, deed: Deed, target: str) -> None:
        if deed.do is Do.TEAM_UP:
            self.team_ups[target] += 1
        elif deed.do is Do.PROTECT:
            self.protectors[target].append(self.roster.sheets[deed.character])
        else:
            self.guards[deed.character] = deed
            self.guarded[target] += deed.guard

    def protector_of(self, ward: str) -> Fighter | None:
        """The toughest. `max` keeps the first name of a tie."""
        return max(self.protectors[ward], key=lambda sheet: sheet.toughness, default=None)

    def void_guard(self, captive: str) -> None:
        if deed := self.guards.pop(captive, None):
            self.guarded[deed.targets[0]] -= deed.guard

    def reaches(self, deed: Deed, target: str) -> bool:
        """Up close, the target must have begun or ended the round where the deed is done."""
        if target not in self.roster.sheets:
            return False
        if deed.from_afar or target == deed.character or deed.entry in self.forced:
            return True
        return self.close_enough(self.origin[deed.entry], deed.do, target)

    def close_enough(self, origin: str, do: Do, target: str) -> bool:
        beside = self.roster.battle.neighbours(origin) if do is Do.PROTECT else []
        return not {origin, *beside}.isdisjoint({self.roster[target].area, self.ends[target]})

    def guards_known(self, ward: Fighter) -> bool:
        """Whether the actor may know its Toughness, with all that guards add to it."""
        guards = (self.roster.sheets[g] for g, d in self.guards.items() if ward.id in d.targets)
        return all(sheet.numbers_seen_by(self.roster.play.actor) for sheet in (ward, *guards))

    def in_cover(self, character: str) -> bool:
        footing = self.footing[character]
        return footing.cover and footing.area == self.ends[character]

    def defence(self, deed: Deed, target: Fighter, *, less: int = 0) -> list[Modifier]:
        """What is added to the number that this attack must reach, `less` some guard."""
        assert deed.attack is not None
        guarded = deed.against is Defence.TOUGHNESS and not deed.attack.grapple
        when = [RANGED if deed.from_afar else MELEE]
        return modifiers(
            [
                (_("guard"), self.guarded[target.id] - less if guarded else 0),
                (_("cover"), COVER if deed.from_afar and self.in_cover(target.id) else 0),
                (_("held"), -CAPTIVE if target.has(Ailment.GRAPPLED) else 0),
            ]
        ) + target.terms(str(deed.against), when=when, always=False)

    def targets(self, deed: Deed) -> list[Fighter]:
        """Whom a deed is aimed at. An area attack may take in allies."""
        roster, actor = self.roster, deed.character
        if not (deed.area and (deed.attack or deed.spell)):
            return [roster.sheets[each] for each in deed.targets if each in roster.sheets]
        if deed.attack is None:
            friends = (s for s in roster.by_area[deed.area] if not roster.opposed(actor, s.id))
            return [sheet for sheet in friends if not sheet.dead]
        there = [s for s in roster.by_area[deed.area] if s.id != actor and not s.dead]
        foes = {sheet.id for sheet in there if roster.opposed(actor, sheet.id)}
        return [
            sheet
            for sheet in there
            if sheet.id in foes or deed.attack.wild or not foes.isdisjoint(sheet.holders)
        ]
