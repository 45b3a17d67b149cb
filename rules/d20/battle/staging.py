"""The GM starts a battle, changes who is in it, and ends it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Said, action
from rules.d20.afflictions import Ailment
from rules.d20.battle.record import Battle
from rules.d20.battle.roster import Roster
from rules.d20.battle.state import (
    HIDE_DC,
    MOST_AREAS,
    Area,
    BattleId,
    BattleState,
    Combatant,
    find_area,
    free_captives,
    open_battle,
    refund,
)
from rules.d20.fighter import Fighter, PartyId, by_name
from rules.d20.gear import put_in
from rules.d20.party import Characters, Party, fetch_quietly
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Model, Name, Option, Options, Signed
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MOST_SIDES = 12

Values = Mapping[str, Any]


def _rows(values: Values, name: str) -> list[Values]:
    rows = values.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _names_in(field: str) -> Options:
    """The names typed so far in another list of the same form."""

    def find(play: Play, values: Values) -> Iterable[Option]:
        names = (str(row.get("name", "")).strip() for row in _rows(values, field))
        return [Option(name, name) for name in dict.fromkeys(names) if name]

    return Options(find)


def _other_areas(play: Play, values: Values) -> Iterable[Option]:
    return [o for o in _names_in("areas").find(play, values) if o.value != values.get("name")]


def _free(play: Play, values: Values) -> Iterable[Option]:
    fighting = {each for battle in play.waiting(BattleState) for each in battle.combatants}
    free = (each for each in play.visible(Fighter) if not (each.dead or each.id in fighting))
    return [Option(sheet.id, sheet.name) for sheet in sorted(free, key=by_name)]


def _chosen(play: Play, values: Values) -> Iterable[Option]:
    sides = _rows(values, "sides")
    lists = [side["characters"] for side in sides if isinstance(side.get("characters"), list)]
    parties = [side["party"] for side in sides if side.get("party")]
    return [
        Option(sheet.id, sheet.name)
        for sheet in sorted(play.visible(Fighter), key=by_name)
        if sheet.party in parties or any(sheet.id in each for each in lists)
    ]


def _of_battle(field: str) -> Options:
    def find(play: Play, values: Values) -> Iterable[Option]:
        battle = play.find(BattleState, str(values.get("battle")))
        things = getattr(battle, field, [])
        return [Option(name, name) for name in (getattr(each, "name", each) for each in things)]

    return Options(find)


Recruits = Annotated[list[Annotated[CharacterId, Options(_free)]], Field(max_length=200)]


class Side(Model):
    name: Name = Field(title=_("Name of the side"))
    party: PartyId | None = Field(None, title=_("A whole party"))
    characters: Recruits = Field([], title=_("Characters"))


class NewArea(Area):
    adjacent: list[Annotated[Name, Options(_other_areas)]] = Field(
        [], max_length=MOST_AREAS, title=_("Next to")
    )


class StartBattle(Params):
    name: Name | None = Field(None, title=_("Name of the battle"))
    sides: list[Side] = Field(min_length=2, max_length=MOST_SIDES, title=_("Sides"))
    areas: list[NewArea] = Field(
        [],
        max_length=MOST_AREAS,
        title=_("Areas"),
        description=_("With none, everyone fights in one place."),
    )
    positions: Annotated[
        dict[CharacterId, Annotated[Name, _names_in("areas")]], Options(_chosen)
    ] = Field({}, title=_("Who starts where"), description=_("The first area, unless you say."))
    ambush: Annotated[Name | None, _names_in("sides")] = Field(
        None,
        title=_("Ambush by"),
        description=_("That side starts hidden, and acts alone at first."),
    )


class BattleStarted(Said):
    battle: str


@action("d20/start-battle", _("Start a battle"), role=Role.GM, button=_("Start"))
def start_battle(play: Play, params: StartBattle) -> BattleStarted:
    """Draw up the sides and the areas, and open the first round."""
    sides = [side.name for side in params.sides]
    _check_distinct(sides, "sides")
    scene = play.scene
    battle = Battle(
        name=params.name or (scene.name if scene else _("The battle")),
        sides=sides,
        areas=_linked(params.areas or [NewArea(name=_("The field"))]),
    )
    if params.ambush:
        battle.ambush = _side_named(battle, params.ambush)
        if battle.ambush is None:
            raise Invalid(_("There is no side “{name}”.", name=params.ambush), field="ambush")
    said = []
    for index, side in enumerate(params.sides):
        sheets = _recruit(play, battle, side.characters, side.party)
        if not sheets:
            raise Invalid(_("A side needs someone on it."), field=f"sides.{index}.characters")
        for sheet in sheets:
            wanted = params.positions.get(sheet.id, battle.areas[0].name)
            _enter(battle, sheet, side.name, battle.area_named(wanted, "positions"))
        said.append(f"{side.name}: {_seen_names(sheets)}.")
    if not params.positions.keys() <= battle.combatants.keys():
        raise Invalid(_("One of these is on no side."), field="positions")
    play.add(battle)
    if battle.ambush:
        said.append(_("It is an ambush by {side}.", side=battle.ambush))
    opening = _("To battle: {name}.", name=battle.name)
    return BattleStarted(battle=battle.id, text=" ".join([opening, *said]))


def _check_distinct(names: list[str], field: str) -> None:
    if len({name.casefold() for name in names}) < len(names):
        raise Invalid(_("Two of these have the same name."), field=field)


def _linked(given: list[NewArea]) -> list[Area]:
    """Adjacent both ways, with each area's neighbours in the order that the areas were given."""
    _check_distinct([area.name for area in given], "areas")
    areas = [Area(name=area.name) for area in given]
    links = {
        frozenset({area.name, find_area(areas, other, f"areas.{index}.adjacent").name})
        for index, area in enumerate(given)
        for other in area.adjacent
    }
    for area in areas:
        others = (other.name for other in areas if other is not area)
        area.adjacent = [other for other in others if {area.name, other} in links]
    return areas


def _side_named(battle: BattleState, name: str) -> str | None:
    return next((side for side in battle.sides if side.casefold() == name.casefold()), None)


def _recruit(
    play: Play, battle: BattleState, characters: Characters, party: str | None
) -> list[Fighter]:
    members = play.get(Party, party).members(play) if party else []
    named = [fetch_quietly(play, each) for each in characters]
    sheets = {each.id: each for each in (*(m for m in members if not m.dead), *named)}
    fighting = {each for other in play.waiting(BattleState) for each in other.combatants}
    for sheet in sheets.values():
        if sheet.id in fighting:
            raise Refusal(_("{name} is already in a battle.", name=sheet.name))
        if sheet.id in battle.combatants:
            raise Invalid(_("{name} is on two sides.", name=sheet.name), field="sides")
        if sheet.dead:
            raise Refusal(_("{name} is dead.", name=sheet.name))
    return list(sheets.values())


def _enter(battle: BattleState, sheet: Fighter, side: str, area: str) -> None:
    lying_in_wait = battle.round == 1 and side == battle.ambush
    hiding = HIDE_DC if lying_in_wait else None
    battle.combatants[sheet.id] = Combatant(side=side, area=area, hiding=hiding)
    battle.this_round[sheet.id] = []


def _seen_names(sheets: Iterable[Fighter]) -> str:
    return listed(sheet.name for sheet in sheets if not sheet.hidden) or _("nobody in sight")


AreaName = Annotated[Name, _of_battle("areas")]


class AddCombatants(Params):
    battle: BattleId = Field(title=_("Battle"))
    characters: Recruits = Field(min_length=1, title=_("Who joins"))
    side: Annotated[Name, _of_battle("sides")] = Field(title=_("Side"))
    area: AreaName | None = Field(None, title=_("Area"))


@action("d20/add-combatants", _("Add combatants"), role=Role.GM, button=_("Add"))
def add_combatants(play: Play, params: AddCombatants) -> Said:
    """Bring more into a battle, on a side old or new. They can act at once."""
    battle = open_battle(play, params.battle)
    area = battle.area_named(params.area) if params.area else battle.areas[0].name
    side = _side_named(battle, params.side) or params.side
    if side not in battle.sides:
        if len(battle.sides) >= MOST_SIDES:
            raise Refusal(_("A battle has {limit} sides at most.", limit=MOST_SIDES))
        battle.sides.append(side)
    sheets = _recruit(play, battle, params.characters, None)
    for sheet in sheets:
        _enter(battle, sheet, side, area)
    names = _seen_names(sheets)
    if all(sheet.hidden for sheet in sheets):
        names = listed(play.get(Fighter, sheet.id).name for sheet in sheets)
    return Said(text=_("Joining {side} in {area}: {names}.", side=side, area=area, names=names))


class OneCombatant(Params):
    battle: BattleId = Field(title=_("Battle"))
    character: CharacterId = Field(title=_("Who"))


class Place(OneCombatant):
    area: AreaName = Field(title=_("Area"))
    cover: bool = Field(False, title=_("In cover"))
    hiding: Signed | None = Field(
        None, title=_("DC to find"), description=_("Leave it empty for someone in plain sight.")
    )


@action("d20/place", _("Place a combatant"), role=Role.GM, button=_("Place"))
def place(play: Play, params: Place) -> Said:
    """Overrule where and how a combatant began this round."""
    roster = Roster(play, open_battle(play, params.battle))
    sheet, area = roster.fetch(params.character), roster.battle.area_named(params.area)
    stance = roster[sheet.id]
    if area != stance.area:
        stance.area, stance.dragging = area, None
        sheet.cure(Ailment.GRAPPLED)
        free_captives(play, sheet)
    stance.hid_in_secret |= params.hiding != stance.hiding  # The log doesn't tell this DC.
    stance.cover, stance.hiding = params.cover, params.hiding
    return Said(text=_("The GM places {name} in {area}.", name=sheet.name, area=area))


@action("d20/remove-combatant", _("Take out of the battle"), role=Role.GM)
def remove_combatant(play: Play, params: OneCombatant) -> Said:
    """Someone flees or gives up. What they declared this round is dropped."""
    battle = open_battle(play, params.battle)
    sheet = Roster(play, battle).fetch(params.character)
    _stand_down(battle, sheet)
    free_captives(play, sheet)
    del battle.combatants[sheet.id]
    battle.this_round.pop(sheet.id, None)
    return Said(text=_("{name} leaves the battle.", name=sheet.name))


class EndBattle(Params):
    battle: BattleId = Field(title=_("Battle"))


class BattleEnded(Said):
    battle: str


@action("d20/end-battle", _("End the battle"), role=Role.GM)
def end_battle(play: Play, params: EndBattle) -> BattleEnded:
    """End a battle. An unfinished round is dropped, and what it spent comes back."""
    battle = open_battle(play, params.battle)
    roster = Roster(play, battle)
    if roster.deeds:
        play.remark(_("What was declared in round {round} is dropped.", round=battle.round))
    for sheet in roster.sheets.values():
        _stand_down(battle, sheet)
    for dropped in battle.ground:
        if owner := play.find(Fighter, dropped.owner):
            put_in(owner.items, dropped.item)
    battle.ended, battle.declared, battle.ground = True, {}, []
    return BattleEnded(battle=battle.id, text=_("The battle is over: {name}.", name=battle.name))


def _stand_down(battle: BattleState, sheet: Fighter) -> None:
    """Holds are let go, and whatever lasts only some rounds runs out."""
    for deed in battle.declared_by(sheet.id):
        refund(sheet, deed)
    sheet.shed([each for each in sheet.afflictions if each.rounds or each.name is Ailment.GRAPPLED])
    for affliction in sheet.afflictions:
        affliction.just_caught = affliction.failed_in_sight = False
