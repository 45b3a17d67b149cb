"""Free rolls that change nothing: the weather, and who happens to come by."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import CharacterId, Choice, Option, Options
from rules.maid.generators.starter_tables import needed_table
from rules.maid.pages.mansion import residents
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.tables import row_text
from rules.tables.rows import results_of
from rules.text import _

MOST_TRIES = 40

S = TypeVar("S", bound=Inhabitant)


class Severity(Choice):
    ORDINARY = "ordinary", _("Ordinary")
    SEVERE = "severe", _("Severe")


HALVES_OF_D66 = {Severity.ORDINARY: "1d3*10+1d6", Severity.SEVERE: "(1d3+3)*10+1d6"}


class Weather(Params):
    only: Severity | None = Field(None, title=_("Only"))


class Forecast(Result):
    total: int
    text: str
    severe: bool | None = Field(description="Null if the table has only one total.")

    def sentence(self) -> str:
        return _("The weather: {text}", text=self.text)


@action("maid/weather", _("Roll the weather"), rolls=True)
def weather(play: Play, params: Weather) -> Forecast:
    """The higher half of the table's totals is severe: 41 to 66. `only` rolls within one half."""
    table = needed_table(play, "Weather")
    totals = results_of(table.expression)
    severe = totals[(len(totals) + 1) // 2 :]
    if params.only is None:
        total = play.dice.roll(table.expression, _("Weather")).total
    elif totals == results_of("d66"):
        total = play.dice.roll(HALVES_OF_D66[params.only], _("Weather")).total
    else:
        wanted = severe if params.only is Severity.SEVERE else totals[: len(totals) - len(severe)]
        total = _roll_until(play, table.expression, wanted)
    text = row_text(play, table, table.row_for(total))
    return Forecast(total=total, text=text, severe=total in severe if severe else None)


def _roll_until(play: Play, dice: str, wanted: Sequence[int]) -> int:
    for _try in range(MOST_TRIES):
        if (total := play.dice.roll(dice, _("Weather")).total) in wanted:
            return total
    raise Refusal(_("The weather table's dice hardly ever fall in that half."), field="only")


def draw_one(play: Play, sheets: Sequence[S], label: str = "") -> S:
    """An action's last die. A draw among one needs none, but takes a 1 if that was typed."""
    rolled = sum(len(roll.dice) for roll in play.dice.rolls)
    if len(sheets) == 1 and len(play.dice.typed or ()) > rolled:
        play.dice.roll("1d1", label)
    return play.dice.pick(sheets, label)


def _resident_options(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(sheet.id, sheet.name) for sheet in residents(play)]


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else [] if value is None else value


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
