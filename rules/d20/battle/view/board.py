"""A battle as one reader may see it."""

from pydantic import Field

from rules.d20.battle.state.deeds import Deed, Do
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.turn import Turn
from rules.d20.sheet.gear import Slot
from rules.fields import Model
from rules.people import Actor, Sight
from rules.text import _


class SeenDeed(Model):
    """Of a secret one, only its slot is told."""

    slot: Slot
    entry: int | None = None
    do: Do | None = None
    text: str
    total: int | None = None


class Standing(Model):
    character: str
    name: str
    side: str
    area: str = Field(description="Where it began the round.")
    cover: bool
    hiding: bool
    yet_to_act: bool
    declared: list[SeenDeed]


class SeenArea(Model):
    name: str
    adjacent: list[str]
    dropped: list[str] = Field(description="The items that lie there.")


class Board(Model):
    round: int
    areas: list[SeenArea]
    combatants: list[Standing]


def draw_board(roster: Roster) -> Board:
    battle, reader = roster.battle, roster.play.actor
    areas = [
        SeenArea(
            name=area.name,
            adjacent=area.adjacent,
            dropped=[each.item.name for each in roster.ground if each.area == area.name],
        )
        for area in battle.areas
    ]
    turns = (Turn(roster, sheet) for sheet in roster.sheets.values() if sheet.sight(reader))
    return Board(
        round=battle.round, areas=areas, combatants=[standing_of(t, reader) for t in turns]
    )


def standing_of(turn: Turn, reader: Actor) -> Standing:
    slots = {deed.entry: slot for slot, deed in turn.slots.items()}
    known = turn.sheet.sight(reader) >= Sight.OPEN
    return Standing(
        character=turn.sheet.id,
        name=turn.sheet.name,
        side=turn.start.side,
        area=turn.start.area,
        cover=turn.start.cover,
        hiding=turn.start.hiding is not None,
        yet_to_act=(turn.yet_to_act if known else turn.seems_yet_to_act) and not turn.battle.ended,
        declared=[_seen(deed, slots.get(deed.entry, Slot.NONE), reader) for deed in turn.deeds],
    )


def _seen(deed: Deed, slot: Slot, reader: Actor) -> SeenDeed:
    if not deed.seen_by(reader):
        return SeenDeed(slot=slot, text=_("declared in secret"))
    text = deed.text_for_gm if reader.is_gm else deed.text
    return SeenDeed(slot=slot, entry=deed.entry, do=deed.do, text=text, total=deed.total)
