"""The GM draws up the sides and the areas, and a battle begins."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, Said, action
from rules.d20.battle import staging_options
from rules.d20.battle.record import Battle
from rules.d20.battle.staging import Recruits, enter, recruit, seen_names
from rules.d20.battle.state import (
    MOST_AREAS,
    MOST_SIDES,
    Area,
    find_area,
)
from rules.d20.fighter import PartyId
from rules.errors import Invalid
from rules.fields import CharacterId, Model, Name, Options
from rules.people import Role
from rules.play import Play
from rules.text import _


class Side(Model):
    name: Name = Field(title=_("Name of the side"))
    party: PartyId | None = Field(None, title=_("A whole party"))
    characters: Recruits = Field([], title=_("Characters"))


class NewArea(Area):
    adjacent: list[Annotated[Name, Options(staging_options.other_areas)]] = Field(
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
        dict[CharacterId, Annotated[Name, staging_options.names_in("areas")]],
        Options(staging_options.chosen),
    ] = Field({}, title=_("Who starts where"), description=_("The first area, unless you say."))
    ambush: Annotated[Name | None, staging_options.names_in("sides")] = Field(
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
        battle.ambush = battle.side_named(params.ambush)
        if battle.ambush is None:
            raise Invalid(_("There is no side “{name}”.", name=params.ambush), field="ambush")
    said = []
    for index, side in enumerate(params.sides):
        sheets = recruit(play, battle, side.characters, side.party)
        if not sheets:
            raise Invalid(_("A side needs someone on it."), field=f"sides.{index}.characters")
        for sheet in sheets:
            wanted = params.positions.get(sheet.id, battle.areas[0].name)
            enter(battle, sheet, side.name, battle.area_named(wanted, "positions"))
        said.append(f"{side.name}: {seen_names(sheets)}.")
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
