"""A table as a campaign keeps it."""

import re
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from rules.common.posts import INLINE_ROLL
from rules.dice import distribution
from rules.errors import Invalid
from rules.fields import Line, Mark, Name, Prose
from rules.log import Audience
from rules.play import Play
from rules.records import Record
from rules.tables.reading import read_table
from rules.tables.rows import (
    MOST_ROWS,
    OTHER_TABLE,
    RowText,
    TableRow,
    check_fit,
    dice_for,
    one_die,
    results_of,
    spread,
)
from rules.text import _

Rows = Annotated[list[TableRow], Field(min_length=1, max_length=MOST_ROWS)]
# The table itself numbers a bare list, as that takes its dice too. This only tells OpenAPI.
OR_A_BARE_LIST = BeforeValidator(lambda rows: rows, json_schema_input_type=Rows | list[RowText])


class Table(Record):
    stored_as = "table"
    noun = _("table")
    route = "tables"

    name: Name = Field(title=_("Name"))
    expression: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        "", title=_("Dice"), description=_("Leave it empty, and it is worked out from the rows.")
    )
    rows: Annotated[Rows, OR_A_BARE_LIST] = Field(title=_("Rows"))
    description: Prose = Field("", title=_("Description"))
    folder: Line = Field("", title=_("Folder"))
    hidden: bool = Field(
        False,
        title=_("Hidden"),
        description=_("Players can't read it or roll on it. They still see what it gives in play."),
    )
    starter: Annotated[Line, Mark.BY_PLAY, Mark.QUIET] = Field(
        "", description="The game's own table that this began as. A new name leaves it in use."
    )

    @model_validator(mode="before")
    @classmethod
    def _take_looser_forms(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = dict(data)
        dice = data.pop("dice", data.get("expression"))
        data["expression"] = dice = "" if dice is None else dice
        rows = data.get("rows")
        if not isinstance(dice, str):
            return data
        if dice := dice.strip():
            check_dice(dice)
        if isinstance(rows, list) and all(_is_unnumbered(row) for row in rows):
            rows = [row["text"] for row in rows]
        if isinstance(rows, str):
            reading = read_table(rows, dice)
            data |= {"expression": reading.expression, "rows": reading.rows}
        elif isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows):
            data |= _even_table(rows, dice, editing=bool(data.get("id")))
        return data

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        self.rows.sort(key=lambda row: row.low)
        self.expression = self.expression or dice_for(self.rows)
        check_fit(self.rows, self.expression)
        return self

    def row_for(self, total: int) -> TableRow:
        return next(row for row in self.rows if row.low <= total <= row.high)

    @property
    def chances(self) -> list[tuple[TableRow, Fraction]]:
        return with_chances(self.rows, self.expression)

    def on_named(self, play: Play) -> None:
        """A roll on a hidden table is secret, unless the GM says that everyone sees it."""
        if play.draft.asked is not Audience.EVERYONE:
            super().on_named(play)

    def on_edit(self, play: Play, before: Self | None) -> None:
        if before and table_named(play, before.name) is None:
            for table in play.all(Table):
                table._follow_rename(before.name, self.name)

    def _follow_rename(self, old: str, new: str) -> None:
        def renamed(found: re.Match[str]) -> str:
            call = OTHER_TABLE.fullmatch(found[1])
            return f"[[table: {new}]]" if call and same_name(call[1], old) else found[0]

        self.rows = [
            row.model_copy(update={"text": INLINE_ROLL.sub(renamed, row.text)}) for row in self.rows
        ]


def check_dice(expression: str) -> None:
    try:
        results_of(expression)
    except Invalid as fault:
        raise Invalid(fault.detail, field="expression") from None


def _is_unnumbered(row: object) -> bool:
    return isinstance(row, dict) and row.keys() == {"text"}


def _even_table(texts: list[str], dice: str, *, editing: bool) -> dict[str, Any]:
    if len(texts) > MOST_ROWS:
        raise Invalid(_("A table has {limit:,} rows at most.", limit=MOST_ROWS), field="rows")
    # In an edit, dice that don't fit the new list are just those of the old one.
    if not dice or (editing and len(results_of(dice)) % len(texts)):
        dice = one_die(len(texts))
    spans = zip(spread(len(texts), dice), texts, strict=True)
    rows = [{"low": low, "high": high, "text": text} for (low, high), text in spans]
    return {"expression": dice, "rows": rows}


def with_chances(rows: list[TableRow], expression: str) -> list[tuple[TableRow, Fraction]]:
    """Each row, with its chance. The rows are in order, and fit the dice."""
    weights, ways, index = distribution(expression).weights, [0] * len(rows), 0
    for total in sorted(weights):
        while total > rows[index].high:
            index += 1
        ways[index] += weights[total]
    every = sum(ways)
    return [(row, Fraction(each, every)) for row, each in zip(rows, ways, strict=True)]


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def table_named(play: Play, name: str) -> Table | None:
    """Of two tables with one name, the newer."""
    return next((each for each in reversed(play.all(Table)) if same_name(each.name, name)), None)
