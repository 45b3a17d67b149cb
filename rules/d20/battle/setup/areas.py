"""The map of a battle: its areas, and which of them touch."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.setup import form_options
from rules.d20.battle.setup.combatants import refuse_secrecy
from rules.d20.battle.state.battle import (
    MOST_AREAS,
    Area,
    BattleId,
    BattleState,
    find_area,
    open_battle,
)
from rules.d20.sheet.fighter import Fighter
from rules.errors import Invalid, Refusal
from rules.fields import Mark, Name, Options
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MOST_CAUSES_NAMED = 6


class NewArea(Area):
    name: Annotated[Name, Mark.ROW_NAME] = Field(title=_("Name"))
    adjacent: list[Annotated[Name, Options(form_options.other_areas)]] = Field(
        [], max_length=MOST_AREAS, title=_("Next to")
    )


def check_distinct(names: list[str], field: str) -> None:
    folded = [name.casefold() for name in names]
    for index, name in enumerate(folded):
        if name in folded[:index]:
            raise Invalid(_("Two of these have the same name."), field=f"{field}.{index}.name")


def linked(given: list[NewArea]) -> list[Area]:
    """Adjacent both ways, with each area's neighbours in the order that the areas were given."""
    check_distinct([area.name for area in given], "areas")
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


def gap_in_map(battle: BattleState) -> str:
    """A chasm is allowed, but it is more often a slip."""
    first = battle.areas[0].name
    reached = battle.distances(first)
    cut_off = listed(area.name for area in battle.areas if area.name not in reached)
    return cut_off and _("No way leads from {first} to {areas}.", first=first, areas=cut_off)


def point_out_gaps(play: Play, battle: BattleState) -> None:
    if gap := gap_in_map(battle):
        play.explain(_("{gap} Tick “Next to” where areas touch.", gap=gap))
        play.remark(gap)


class EditAreas(Params):
    battle: BattleId = Field(title=_("Battle"))
    areas: list[NewArea] = Field(min_length=1, max_length=MOST_AREAS, title=_("Areas"))


class AreasEdited(Result):
    name: str = Field("", description="The battle's.")
    areas: list[str] = []

    def sentence(self) -> str:
        return _("The areas of {name} are now {areas}.", name=self.name, areas=listed(self.areas))


@action("d20/edit-areas", _("Edit the areas"), role=Role.GM, button=_("Save"))
def edit_areas(play: Play, params: EditAreas) -> AreasEdited:
    """Replace a battle's map. A new name in the place of one that is gone renames that area."""
    battle = open_battle(play, params.battle)
    refuse_secrecy(play, battle)
    old, battle.areas = [area.name for area in battle.areas], linked(params.areas)
    new = [area.name for area in battle.areas]
    renamed = {
        was: now for was, now in zip(old, new, strict=False) if was not in new and now not in old
    }
    for each in battle.placed:
        if each.area in renamed:
            each.area = renamed[each.area]
    for stance in battle.combatants.values():
        stance.dragging = renamed.get(stance.dragging or "", stance.dragging)
    if lost := battle.lost_areas:
        message = _("You can't remove {areas} yet.", areas=listed(lost))
        causes = islice(_in_the_way(play, battle, lost), MOST_CAUSES_NAMED)
        raise Refusal(" ".join([message, *causes]), field="areas")
    point_out_gaps(play, battle)
    return AreasEdited(name=battle.name, areas=new)


def _in_the_way(play: Play, battle: BattleState, areas: list[str]) -> Iterator[str]:
    for character, stance in battle.combatants.items():
        sheet = play.find(Fighter, character)
        name = sheet.name if sheet else _("A deleted character")
        if stance.area in areas:
            yield _("{name} is in {area}.", name=name, area=stance.area)
        for deed in battle.declared_by(character):
            if deed.area in areas and deed.area != stance.area:
                yield _("{name} has an action aimed at {area}.", name=name, area=deed.area)
    for dropped in battle.ground:
        if dropped.area in areas:
            yield _("{item} lies in {area}.", item=dropped.item.name, area=dropped.area)
