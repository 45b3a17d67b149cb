"""A battle together with its combatants' sheets."""

from collections import defaultdict
from functools import cached_property

from rules.campaign import Member
from rules.d20.battle.state.battle import BattleState, Combatant, Dropped
from rules.d20.battle.state.deeds import Deed, Do
from rules.d20.sheet.afflictions import Affliction, Ailment
from rules.d20.sheet.fighter import Fighter, by_name
from rules.errors import Refusal
from rules.people import Actor, Role
from rules.play import Play
from rules.text import _


def precedence(sheet: Fighter) -> tuple[bool, tuple[int, ...], str]:
    return sheet.hidden, *by_name(sheet)


class Roster:
    """Everything here is in order of name, so nothing depends on who posted first.

    The hidden come last, so nothing depends on their names either.
    """

    def __init__(self, play: Play, battle: BattleState) -> None:
        self.play, self.battle = play, battle
        # A combatant whose sheet was deleted is passed over, and comes back if that is undone.
        fighting = (each for each in play.all(Fighter) if each.id in battle.combatants)
        self.sheets = {sheet.id: sheet for sheet in sorted(fighting, key=precedence)}
        self.captives: dict[str, list[Fighter]] = defaultdict(list)
        for sheet in self.sheets.values():
            for holder in sheet.holders:
                if holder in self.sheets:
                    self.captives[holder].append(sheet)

    def __getitem__(self, character: str) -> Combatant:
        return self.battle.combatants[character]

    def fetch(self, character: str) -> Fighter:
        """A combatant whom a request names."""
        sheet = self.play.get(Fighter, character)
        if sheet.id not in self.sheets:
            raise Refusal(_("{name} is not in this battle.", name=sheet.name))
        return sheet

    @property
    def deeds(self) -> list[Deed]:
        """The declarations that the round's end has to work out. Passes are left out."""
        declared = (deed for each in self.sheets for deed in self.battle.declared_by(each))
        return [deed for deed in declared if deed.do is not Do.PASS]

    @cached_property
    def known(self) -> list[Fighter]:
        """The living whom the actor knows of."""
        return [s for s in self.sheets.values() if s.sight(self.play.actor) and not s.dead]

    def holds_someone(self, grappler: str) -> bool:
        """As far as the actor knows."""
        return any(each.sight(self.play.actor) for each in self.captives.get(grappler, ()))

    @cached_property
    def ground(self) -> list[Dropped]:
        """The items on the ground, less the belongings of those whom the actor doesn't know of."""
        owned = ((each, self.play.find(Fighter, each.owner)) for each in self.battle.ground)
        return [each for each, owner in owned if owner is None or owner.sight(self.play.actor)]

    @cached_property
    def by_area(self) -> dict[str, list[Fighter]]:
        """Who began the round in each area."""
        found: dict[str, list[Fighter]] = {area.name: [] for area in self.battle.areas}
        for sheet in self.sheets.values():
            found[self[sheet.id].area].append(sheet)
        return found

    @cached_property
    def played(self) -> set[str]:
        """The combatants who have a player. The rest are the GM's."""
        players = {member.id for member in self.play.all(Member) if member.role is Role.PLAYER}
        return {sheet.id for sheet in self.sheets.values() if sheet.owner in players}

    def allied(self, one: str, other: str) -> bool:
        return one != other and self[one].side == self[other].side

    def opposed(self, one: str, other: str) -> bool:
        return self[one].side != self[other].side

    def source_of(self, sheet: Fighter, affliction: Affliction) -> Fighter | None:
        """Whoever caused it, while they are in the fight and can be seen."""
        source = self.sheets.get(sheet.culprit(affliction))
        return source if source and source.active and not source.hidden else None

    def save_dc(self, sheet: Fighter, affliction: Affliction) -> int:
        source = self.play.find(Fighter, sheet.culprit(affliction))
        if affliction.dc is not None:
            return affliction.dc
        if source and (affliction.magical or affliction.name is Ailment.ALLURED):
            return source.effective_spell_power
        by_force = affliction.name in (Ailment.FRIGHTENED, Ailment.GRAPPLED)
        if source and by_force and source.id in self.sheets:
            last = self[source.id].last_total
            return sheet.rules.default_dc if last is None else last
        return sheet.rules.default_dc

    def dc_seen_by(self, sheet: Fighter, affliction: Affliction, reader: Actor) -> bool:
        source = self.play.find(Fighter, sheet.culprit(affliction))
        return affliction.dc is not None or source is None or source.numbers_seen_by(reader)
