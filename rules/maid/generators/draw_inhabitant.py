"""Drawing one of the mansion's residents at random."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import CharacterId, Option, Options
from rules.maid.sheets.kinds import Inhabitant, residents
from rules.play import Play
from rules.text import _

S = TypeVar("S", bound=Inhabitant)


def _resident_options(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(sheet.id, sheet.name) for sheet in residents(play)]


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else [] if value is None else value


def draw_one(play: Play, sheets: Sequence[S], label: str = "") -> S:
    """An action's last die. A draw among one needs none, but takes a 1 if that was typed."""
    if len(sheets) == 1 and play.dice.typed_left:
        play.dice.roll("1d1", label)
    return play.dice.pick(sheets, label)


class DrawInhabitant(Params):
    leave_out: Annotated[
        list[Annotated[CharacterId, Options(_resident_options)]],
        Field(max_length=200),
        BeforeValidator(_one_or_many),
    ] = Field([], alias="except", title=_("Anyone but"))


class InhabitantDrawn(Result):
    character: str
    name: str
    place: int
    among: int

    def sentence(self) -> str:
        said = _("{name} comes by: number {place} of {among}, in order of name.")
        return said.format(name=self.name, place=self.place, among=self.among)


@action("maid/inhabitant", _("Draw an inhabitant"), rolls=True)
def inhabitant(play: Play, params: DrawInhabitant) -> InhabitantDrawn:
    """Roll one die over whoever lives in the mansion now, sorted by name."""
    left_out = {play.get(Inhabitant, each).id for each in params.leave_out}
    household = [sheet for sheet in residents(play) if sheet.id not in left_out]
    if not household:
        raise Refusal(
            _("That leaves nobody to draw.") if left_out else _("Nobody lives in the mansion yet.")
        )
    drawn = play.get(Inhabitant, draw_one(play, household).id)
    place = household.index(drawn) + 1
    return InhabitantDrawn(character=drawn.id, name=drawn.name, place=place, among=len(household))
