"""The weather."""

from collections.abc import Sequence

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import Choice
from rules.maid.generators.starter_tables import needed_table
from rules.play import Play
from rules.tables import row_text
from rules.tables.rows import results_of
from rules.text import _

MOST_TRIES = 40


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
