"""What the form for a declaration offers, given what is filled in so far."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules.d20.afflictions import SAVEABLE, Ailment
from rules.d20.battle.deeds import REMEDIES, Do
from rules.d20.battle.roster import Roster
from rules.d20.battle.state import BattleState
from rules.d20.battle.turn import Turn
from rules.d20.fighter import Fighter
from rules.d20.gear import Kind, carried
from rules.errors import Refusal
from rules.fields import Option, Options
from rules.play import Play
from rules.text import _

Values = Mapping[str, Any]


def for_turn(find: Callable[[Turn, Values], Iterable[Option]]) -> Options:
    def options(play: Play, values: Values) -> Iterable[Option]:
        battle = play.find(BattleState, str(values.get("battle")))
        sheet = play.find(Fighter, str(values.get("character")))
        if not (battle and sheet and sheet.id in battle.combatants and sheet.may_edit(play.actor)):
            return []
        return find(Turn(Roster(play, battle), sheet), values)

    return Options(options)


def _people(turn: Turn, sheets: Iterable[Fighter]) -> list[Option]:
    """The nearest first, and the fallen last."""
    here, roster = turn.footing.area, turn.roster
    return [
        Option(s.id, s.name, roster[s.id].area if s.active else s.status.label)
        for s in sorted(sheets, key=lambda s: (not s.active, roster[s.id].area != here))
    ]


@for_turn
def deeds(turn: Turn, values: Values) -> Iterable[Option]:
    offered = (do for do in Do if do == values.get("do") or not turn.obstacle(do))
    return [Option(do.value, do.label) for do in offered]


@for_turn
def areas(turn: Turn, values: Values) -> Iterable[Option]:
    sweeping = [
        *(item.area and item.in_use for item in turn.gear),
        *(a.area for a in turn.sheet.abilities),
    ]
    if values.get("do") == Do.ATTACK and not (any(sweeping) or turn.roster.play.actor.is_gm):
        return
    for area in turn.battle.areas:
        try:
            if values.get("do") != Do.ATTACK:
                turn.check_may_enter(area.name)
        except Refusal:
            continue
        yield Option(area.name, area.name)


@for_turn
def targets(turn: Turn, values: Values) -> Iterable[Option]:
    roster, me = turn.roster, turn.sheet.id
    if values.get("do") != Do.ATTACK:
        return _people(turn, roster.known)
    exposed = [s for s in roster.known if s.id != me and roster[s.id].hiding is None]
    return _people(turn, (s for s in exposed if roster.opposed(me, s.id))) + [
        Option(s.id, s.name, _("An ally, to wake"))
        for s in exposed
        if roster.allied(me, s.id)
        and s.numbers_seen_by(roster.play.actor)
        and s.has(*REMEDIES[Do.SHAKE])
    ]


@for_turn
def target(turn: Turn, values: Values) -> Iterable[Option]:
    do = values.get("do")
    if do in (Do.SAVE, *REMEDIES):
        return _people(turn, turn.patients(Do(do)))
    if do == Do.USE_ITEM:
        return _people(turn, turn.roster.known)
    return _people(turn, [turn.sheet, *turn.allies] if do == Do.GUARD else turn.allies)


@for_turn
def allies(turn: Turn, values: Values) -> Iterable[Option]:
    return _people(turn, turn.allies)


@for_turn
def afflictions(turn: Turn, values: Values) -> Iterable[Option]:
    patient = turn.roster.sheets.get(str(values.get("target")), turn.sheet)
    names = SAVEABLE if values.get("do") == Do.SAVE else (Ailment.BLEED, Ailment.FRACTURE)
    return [Option(each.value, each.label) for each in names if turn.might_have(patient, each)]


@for_turn
def wieldable(turn: Turn, values: Values) -> Iterable[Option]:
    for item in turn.gear:
        if item.kind is not Kind.ARMOR:
            yield Option(
                item.name, item.name, _("Put away") if item.equipped else _("Take in hand")
            )
    yield from (Option(item.name, item.name, _("Pick up")) for item in turn.underfoot)


@for_turn
def weapons(turn: Turn, values: Values) -> Iterable[Option]:
    return [Option(i.name, i.name) for i in turn.gear if i.in_use and i.kind is Kind.WEAPON]


@for_turn
def items(turn: Turn, values: Values) -> Iterable[Option]:
    if values.get("do") == Do.ATTACK:
        return [Option(kind.value, kind.label) for kind in (Kind.WEAPON, Kind.SHIELD, Kind.OTHER)]
    return [
        Option(item.name, item.name, f"× {item.quantity}") for item in carried(turn.sheet.items)
    ]


@for_turn
def abilities(turn: Turn, values: Values) -> Iterable[Option]:
    return [
        Option(each.name, each.name, _("{slot}, {mp} Mp", slot=each.slot.label, mp=each.mp))
        for each in turn.sheet.abilities
        if each.area or values.get("do") != Do.ATTACK
    ]
