"""What the form for a declaration offers, given what is filled in so far."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.alphabet import alphabetical
from rules.d20.battle.declare.menu import Menu
from rules.d20.battle.state.battle import BattleState
from rules.d20.battle.state.deeds import REMEDIES, Do, Harm
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.stances import Stances
from rules.d20.battle.state.turn import Turn
from rules.d20.sheet.afflictions import Ailment, Weakness, label_of
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Kind, Slot, carried, named
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.fields import Option, Options
from rules.play import Play
from rules.text import _

Values = Mapping[str, Any]


@dataclass(frozen=True)
class DeedOption(Option):
    heading: str = ""
    may_charge: bool = False
    may_sneak: bool = False


@dataclass(frozen=True)
class PersonOption(Option):
    out_of_reach: bool = False


def from_menu(find: Callable[[Menu, Values], Iterable[Option]]) -> Options:
    def options(play: Play, values: Values) -> Iterable[Option]:
        battle = play.find(BattleState, str(values.get("battle")))
        sheet = play.find(Fighter, str(values.get("character")))
        if not (battle and sheet and sheet.id in battle.combatants and sheet.may_edit(play.actor)):
            return []
        if not battle.sight(play.actor):
            return []
        roster = Roster(play, battle)
        return find(Menu(Turn(roster, sheet), Stances.as_seen(roster)), values)

    return Options(options)


def harms(play: Play, values: Values) -> Iterable[Option]:
    yield from (Option(each.value, each.label) for each in Harm)
    own = sorted((each.name for each in play.visible(AfflictionEntry)), key=alphabetical)
    yield from (Option(name, name) for name in own)


def _do(values: Values) -> Do | None:
    return next((do for do in Do if do == values.get("do")), None)


def _patient(menu: Menu, values: Values) -> Fighter:
    return next((each for each in menu.roster.known if each.id == values.get("target")), menu.sheet)


def _people(menu: Menu, sheets: Iterable[Fighter], do: Do | None) -> list[Option]:
    """Oneself first, then those in reach, and the fallen last. With no deed, all are in reach."""

    def far(sheet: Fighter) -> bool:
        return do is not None and not menu.is_close(do, sheet)

    def where(sheet: Fighter) -> str:
        start, end = menu.roster[sheet.id].area, menu.stances.ends[sheet.id]
        place = start if start == end else f"{start} → {end}"
        return place if sheet.active else sheet.status.label

    ranked = sorted(sheets, key=lambda s: (s is not menu.sheet, not s.active, far(s)))
    return [PersonOption(s.id, s.name, where(s), out_of_reach=far(s)) for s in ranked]


def _friends_first(menu: Menu, do: Do | None) -> list[Option]:
    foes = [s for s in menu.roster.known if menu.roster.opposed(menu.sheet.id, s.id)]
    return [*_people(menu, [menu.sheet, *menu.turn.allies], do), *_people(menu, foes, do)]


@from_menu
def this_round(menu: Menu, values: Values) -> Iterable[Option]:
    return [Option(menu.turn.battle.round, _("Round {round}", round=menu.turn.battle.round))]


@from_menu
def deeds(menu: Menu, values: Values) -> Iterable[Option]:
    turn = menu.turn
    spare = _("Minor actions, using your major") if turn.slots else _("Minor actions")
    headings = {Slot.MAJOR: _("Major actions"), Slot.MINOR: spare, Slot.NONE: _("No action")}
    return [
        DeedOption(
            do.value,
            do.label,
            do.hint,
            heading=heading,
            may_charge=menu.sheet.mounted and bool(turn.done(Do.MOVE)),
            may_sneak=menu.may_sneak,
        )
        for slot, heading in headings.items()
        for do in Do
        if menu.listed_under(do) is slot and (do is _do(values) or not menu.obstacle(do))
    ]


def _strikes_an_area(menu: Menu, values: Values) -> bool:
    ability = named(menu.sheet.abilities, str(values.get("ability", "")))
    return bool(ability and ability.area and ability.effects)


def _foes_in(menu: Menu, area: str) -> str:
    return ", ".join(each.name for each in menu.foes if menu.roster[each.id].area == area)


@from_menu
def areas(menu: Menu, values: Values) -> Iterable[Option]:
    if _do(values) is Do.ABILITY:
        struck = menu.turn.battle.areas if _strikes_an_area(menu, values) else ()
        return [Option(area.name, area.name, _foes_in(menu, area.name)) for area in struck]
    if _do(values) is not Do.ATTACK:
        return [Option(area, area) for area, barred in menu.ways_out.items() if not barred]
    sweeping = [
        menu.roster.play.actor.is_gm,
        *(item.area and item.in_use for item in menu.turn.gear),
        *(ability.area and not ability.effects for ability in menu.sheet.abilities),
    ]
    return [Option(area.name, area.name) for area in menu.turn.battle.areas if any(sweeping)]


@from_menu
def targets(menu: Menu, values: Values) -> Iterable[Option]:
    if _do(values) is not Do.ATTACK:
        return [] if _strikes_an_area(menu, values) else _friends_first(menu, None)
    if values.get("area"):
        return []
    weapon = named(menu.turn.gear, str(values.get("weapon", ""))) or menu.weapon
    ranged = weapon and weapon.ranged and not (values.get("charge") or values.get("grapple"))
    sleepers = [
        Option(ally.id, ally.name, _("An ally, to wake"))
        for ally in menu.turn.allies
        if menu.roster[ally.id].hiding is None
        and ally.numbers_seen_by(menu.roster.play.actor)
        and ally.has(*REMEDIES[Do.SHAKE])
    ]
    return [*_people(menu, menu.foes, None if ranged else Do.ATTACK), *sleepers]


@from_menu
def target(menu: Menu, values: Values) -> Iterable[Option]:
    """Where oneself is the default, it is the choice with no value."""
    do, me = _do(values), menu.sheet
    if do is Do.SAVE or do in REMEDIES:
        people = _people(menu, menu.patients(do), do)
    elif do is Do.USE_ITEM:
        people = _friends_first(menu, do)
    else:
        people = _people(menu, [me, *menu.turn.allies] if do is Do.GUARD else menu.turn.allies, do)
    return [
        Option("", each.label, _("Yourself")) if each.value == me.id else each for each in people
    ]


@from_menu
def allies(menu: Menu, values: Values) -> Iterable[Option]:
    return _people(menu, menu.turn.allies, None)


@from_menu
def afflictions(menu: Menu, values: Values) -> Iterable[Option]:
    patient = _patient(menu, values)
    if _do(values) is Do.SAVE:
        return [Option(str(name), label_of(name)) for name in menu.turn.might_save(patient)]
    item = named(menu.sheet.items, str(values.get("item", "")))
    names = (Ailment.BLEED, Ailment.FRACTURE) if item and item.kind is Kind.TRAUMA_KIT else ()
    return [Option(each.value, each.label) for each in names if menu.turn.might_have(patient, each)]


@from_menu
def weakenings(menu: Menu, values: Values) -> Iterable[Option]:
    patient = _patient(menu, values)
    known = patient.numbers_seen_by(menu.roster.play.actor)
    return [
        Option(each.value, each.label) for each in Weakness if known and patient.weakening(each)
    ]


@from_menu
def wieldable(menu: Menu, values: Values) -> Iterable[Option]:
    for item in menu.turn.gear:
        if item.kind is not Kind.ARMOR:
            yield Option(
                item.name, item.name, _("Put away") if item.equipped else _("Take in hand")
            )
    yield from (Option(item.name, item.name, _("Pick up")) for item in menu.turn.underfoot)


@from_menu
def weapons(menu: Menu, values: Values) -> Iterable[Option]:
    return [Option(i.name, i.name) for i in menu.turn.gear if i.in_use and i.kind is Kind.WEAPON]


@from_menu
def items(menu: Menu, values: Values) -> Iterable[Option]:
    if _do(values) is Do.ATTACK:
        return [Option(kind.value, kind.label) for kind in (Kind.WEAPON, Kind.SHIELD, Kind.OTHER)]
    likeliest = sorted(carried(menu.sheet.items), key=lambda item: not item.consumable)
    return [Option(item.name, item.name, f"× {item.quantity}") for item in likeliest]


@from_menu
def abilities(menu: Menu, values: Values) -> Iterable[Option]:
    return [
        Option(each.name, each.name, _("{slot}, {mp} Mp", slot=each.slot.label, mp=each.mp))
        for each in menu.abilities
        if (each.area and not each.effects) or _do(values) is not Do.ATTACK
    ]
