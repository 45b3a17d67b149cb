"""Reads tables as people paste or save them. A fault names its line; a guess leaves a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from rules.errors import Invalid, TooLarge
from rules.fields import Model
from rules.imports.text_files import LARGEST_FILE, tidy
from rules.tables.columns import (
    BETWEEN_COLUMNS,
    MOST_COLUMNS,
    Found,
    cell,
    guess_columns,
    no_number,
    parts_of,
    rows_in,
    width_of,
)
from rules.tables.fitting import check_has_no_numbers, fitted
from rules.tables.grid import Grid, fail, text_of
from rules.tables.headings import LONGEST_NAME, Holds, dice_in, is_prose, name_in, named, words
from rules.tables.markup import grids_in, lists
from rules.tables.rows import MOST_ROWS, TableRow, results_of
from rules.tables.writing import write_rows
from rules.text import _

__all__ = ["Column", "Offered", "TableReading", "grids_of", "offers", "read_table", "write_rows"]

MOST_TABLES = 200
MOST_LINES = 20_000
MOST_NOTED = 10  # lines above or below a table


class Column(Model):
    heading: str = Field(description="Or, with none, its first cell.")
    holds: Holds


class TableReading(Model):
    name: str = Field(description="The title above the rows, if there is one.")
    expression: str
    rows: list[TableRow]
    notes: list[str] = Field(description="What was left out, joined or worked out.")
    encoding: str | None = Field(None, description="What a file was read in.")


class Offered(Model):
    """One of the tables in a text. It has a `reading` or a `fault`."""

    name: str
    line: int
    columns: list[Column]
    reading: TableReading | None = None
    fault: str | None = None


def read_table(text: str, expression: str = "", *, as_list: bool = False) -> TableReading:
    """With `as_list`, each line is a row as it stands, even one that opens with a number."""
    first, *more = offers(grids_of(text, as_list=as_list), expression, as_list=as_list)
    if more:
        fail(more[0].line, _("another table begins here. Give one at a time."))
    if first.reading is None:
        raise Invalid(first.fault or "")
    return first.reading


def grids_of(text: str, *, as_list: bool = False) -> list[Grid]:
    if len(text) > LARGEST_FILE:
        raise TooLarge(_("A table can be {limit:,} characters at most.", limit=LARGEST_FILE))
    text = tidy(text)
    if text.rstrip().count("\n") >= MOST_LINES:
        fail(MOST_LINES + 1, _("one file can have {limit:,} lines at most.", limit=MOST_LINES))
    if as_list:
        return [Grid(lists.unbulleted(lists.as_list(text)), numbered=False)]
    return grids_in(text)


def offers(
    grids: list[Grid], expression: str = "", columns: Sequence[Holds] = (), *, as_list: bool = False
) -> list[Offered]:
    """`columns` is for each table that has that many."""
    grids = [grid for grid in grids if grid.rows]
    if not grids:
        raise Invalid(_("There are no rows here. Write one on each line."))
    if columns and all(len(columns) != width_of(grid) for grid in grids):
        message = _("The table has {count} columns.", count=width_of(grids[0]))
        raise Invalid(message, field="columns")
    offered: list[Offered] = []
    for grid in grids:
        is_told = len(columns) == width_of(grid)
        holds = list(columns) if is_told else guess_columns(grid)
        for parts in _tables_in(grid, holds):
            if len(offered) == MOST_TABLES:
                cause = _("one file can hold {limit} tables at most.", limit=MOST_TABLES)
                fail(grid.rows[0].line, cause)
            table = _Table(grid, holds, parts, is_told or as_list, is_alone=len(grids) == 1)
            offered.append(table.offer(expression))
    return offered


def _tables_in(grid: Grid, holds: list[Holds]) -> list[list[range]]:
    """Parts that stand side by side are one table, unless their numbers start again."""
    tables: list[list[range]] = []
    first_numbers = set()
    for part in parts_of(holds):
        number = words(cell(grid.rows[0], part[0]))
        if not tables or number in first_numbers:
            tables.append([])
        tables[-1].append(part)
        first_numbers.add(number)
    return tables


@dataclass
class _Table:
    grid: Grid
    holds: list[Holds]
    parts: list[range]
    is_told: bool  # The GM has said what its columns hold.
    is_alone: bool

    def offer(self, expression: str) -> Offered:
        grid = self.grid
        headings = (cell(grid.header, n) or cell(grid.rows[0], n) for n in range(len(self.holds)))
        offered = Offered(
            name=self._name(),
            line=grid.rows[0].line,
            columns=[
                Column(heading=words(heading)[:40], holds=holds)
                for heading, holds in zip(headings, self.holds, strict=True)
            ],
        )
        try:
            offered.reading = self._read(expression)
        except Invalid as fault:
            offered.fault = fault.detail
        return offered

    def _read(self, expression: str) -> TableReading:
        grid = self.grid
        if len(grid.rows) > MOST_ROWS:
            fail(
                grid.rows[MOST_ROWS].line, _("a table has {limit:,} rows at most.", limit=MOST_ROWS)
            )
        if width_of(grid) > MOST_COLUMNS:
            cause = _("a table has {limit} columns at most.", limit=MOST_COLUMNS)
            fail(grid.rows[0].line, cause)
        found = [each for part in self.parts for each in rows_in(grid, self.holds, part)]
        if len(found) > MOST_ROWS:
            fail(found[MOST_ROWS].line, _("a table has {limit:,} rows at most.", limit=MOST_ROWS))
        if not found:
            raise Invalid(_("There are no rows here. Write one on each line."))
        if not (self.is_told or found[0].span or found[0].weight):
            check_has_no_numbers(found)
        choices = [expression] if expression else self._dice_named()
        if grid.footer and self.is_alone and not (choices or grid.header):
            no_number(grid.footer[0].line, text_of(grid.footer[0]))  # It may be the last row.
        faults = []
        for dice in choices or [""]:
            notes = self._notes(found, has_dice=bool(dice))
            try:
                dice, rows = fitted(found, dice, notes)
                return TableReading(
                    name=self._name(), expression=dice, rows=rows, notes=[*dict.fromkeys(notes)]
                )
            except Invalid as fault:
                faults.append(fault)
        raise faults[0]

    def _dice_named(self) -> list[str]:
        """The nearest to the rows first. Only dice that a heading names are ever tried."""
        grid = self.grid
        said = [(title.line, text_of(title)) for title in reversed(grid.titles[-MOST_NOTED:])]
        if grid.header:
            # A heading such as "Damage (1d6)" is about its own column.
            own = (n for n in self.parts[0] if self.holds[n] is not Holds.TEXT or not grid.numbered)
            said[:0] = [(grid.header.line, cell(grid.header, column)) for column in own]
        found = {
            dice_in(text): line
            for line, text in said
            if dice_in(text) and (not is_prose(text) or "roll" in text.lower())
        }
        found = {grid.dice: grid.rows[0].line} if grid.dice else found
        for dice, line in list(found.items())[:1]:
            try:
                results_of(dice)
            except Invalid as fault:
                fail(line, fault.detail)
        return list(found)

    def _name(self) -> str:
        """Among others, a table with no title goes by the heading of its results."""
        title = self.grid.name or name_in([text_of(each) for each in self.grid.titles])
        texts = [column for column in self.parts[0] if self.holds[column] is Holds.TEXT]
        heading = cell(self.grid.header, texts[0]) if texts else ""
        heading = "" if named(heading) else name_in([heading])
        stands_beside = sum(map(len, self.parts)) < len(self.holds)
        if stands_beside:
            return heading or title[:LONGEST_NAME]
        return title[:LONGEST_NAME] or ("" if self.is_alone else heading)

    def _notes(self, found: list[Found], *, has_dice: bool) -> list[str]:
        grid = self.grid
        headings = [*grid.titles[:MOST_NOTED], *filter(None, [grid.header])]
        notes = [
            said.format(line=row.line, text=text_of(row)[:LONGEST_NAME])
            for said, rows in (
                (_("Line {line} is read as a heading, not a row: “{text}”"), headings),
                (
                    _("Line {line} is below the table, and left out: “{text}”"),
                    grid.footer[:MOST_NOTED],
                ),
            )
            for row in rows
            if row.line
        ]
        joined = _("Line {line} has no number, so it is joined to the row above.")
        notes += [joined.format(line=line) for line in grid.joined]
        typed = sum(text_of(row).count(BETWEEN_COLUMNS) for row in grid.rows)
        if sum(each.text.count(BETWEEN_COLUMNS) for each in found) > typed:
            notes.append(_("There are several columns of text, so each row joins them."))
        following = found[-1].span.high + 1 if found[-1].span and not has_dice else None
        if following and re.search(rf"\s{following}[-–.):\s]", found[0].text):
            said = _("Line {line} may hold row {number} too. Each row needs a line of its own.")
            notes.append(said.format(line=found[0].line, number=following))
        return notes
