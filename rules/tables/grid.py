"""A table with its markup off, and where one table ends and the next begins."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NoReturn

from rules.errors import Invalid
from rules.imports.text_files import Cells
from rules.tables.headings import Holds, dice_in, named, names_columns, words
from rules.tables.numbers import DATE, Span, spans_in
from rules.text import _


@dataclass
class Grid:
    rows: list[Cells] = field(default_factory=list)
    titles: list[Cells] = field(default_factory=list)
    header: Cells | None = None
    footer: list[Cells] = field(default_factory=list)
    name: str = ""  # This and the next are for a file that has a place for them.
    dice: str = ""
    numbered: bool = True
    comma: str = ""  # what its cells were split at, if that also turns up in sentences
    joined: list[int] = field(default_factory=list)  # lines that ran on from the row above

    @cached_property
    def usual_width(self) -> int:
        return min(len(row.cells) for row in ([self.header] if self.header else self.rows))

    @cached_property
    def columns_with_gaps(self) -> set[int]:
        """Those that are empty in a row which goes on after them."""
        return {
            column
            for _line, cells in self.rows
            for column, (this, following) in enumerate(pairwise(cells))
            if following.strip() and not this.strip()
        }


def fail(line: int, cause: str) -> NoReturn:
    raise Invalid(_("Line {line}: {cause}", line=line, cause=cause))


def filled(row: Cells) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def text_of(row: Cells) -> str:
    return " ".join(filled(row))


def number_of(row: Cells) -> Span | None:
    """Its first, in whichever column. A header may have numbers too, after its dice."""
    cells = filled(row)
    if cells and named(cells[0]) is Holds.ROLL:
        return None
    return next((found[0] for cell in cells if (found := spans_in(cell))), None)


def numbered_grids(rows: list[Cells], *, wrapped: bool = False, comma: str = "") -> list[Grid]:
    """A new table begins where, after a heading, the numbers start again.

    With `wrapped`, these were lines of text, so a row may run on to the next.
    """
    grids: list[Grid] = []
    between: list[Cells] = []
    lowest = highest = 0
    for row in rows:
        span = number_of(row)
        if span is None:
            between.append(row)
            continue
        has_dice = any(dice_in(text_of(each)) for each in between)
        if not grids or (between and span.low <= (highest if has_dice else lowest)):
            if grids and wrapped:
                between = _run_on(grids[-1], between[:-1]) + between[-1:]
            grids.append(_under(between, comma))
            lowest, highest = span.low, span.high
        else:
            _carry_on(grids[-1], between, wrapped=wrapped)
        grids[-1].rows.append(row)
        between, lowest, highest = [], min(lowest, span.low), max(highest, span.high)
    if not grids:
        return [_under(between, comma)]
    last = grids[-1]
    last.footer = _run_on(last, between) if wrapped else between
    while last.footer and (len(filled(last.footer[0])) > 1 or _follows(last, last.footer[0])):
        _carry_on(last, [last.footer.pop(0)], wrapped=wrapped)
    return grids


def _under(heading: list[Cells], comma: str) -> Grid:
    """Below a header that we know, even a row with a bad number is a row."""
    known = [place for place, row in enumerate(heading) if names_columns(row)]
    dates = [place for place, row in enumerate(heading) if DATE.fullmatch(row.cells[0].strip())]
    end = known[-1] + 1 if known else next((n for n in dates if filled(heading[n])[1:]), None)
    grid = Grid(heading[end:] if end is not None else [], heading[:end], comma=comma)
    if grid.titles and len(filled(grid.titles[-1])) > 1:
        grid.header = grid.titles.pop()
    return grid


def _carry_on(grid: Grid, between: list[Cells], *, wrapped: bool) -> None:
    """Among the rows, a subheading or the header again is nothing. Anything else is kept."""
    header = [words(cell) for cell in filled(grid.header)] if grid.header else None
    for row in between:
        if row.cells[0].startswith("#") or [words(cell) for cell in filled(row)] == header:
            continue
        if wrapped and not _has_bad_number(row):
            _join(grid, row)
        else:
            grid.rows.append(row)


def _run_on(grid: Grid, lines: list[Cells]) -> list[Cells]:
    """Joins those that carry its last row on, and gives the rest."""
    reached, used = grid.rows[-1].line, {*grid.joined, *(row.line for row in grid.rows)}
    has_paragraphs = any(line - 1 not in used for line in grid.joined)
    for place, row in enumerate(lines):
        is_apart = row.line > reached + 1 and grid.rows[-1].cells[-1] and not has_paragraphs
        if is_apart or row.cells[0].startswith("#") or _has_bad_number(row):
            return lines[place:]
        _join(grid, row)
        reached = row.line
    return []


def _follows(grid: Grid, row: Cells) -> bool:
    is_a_footnote = text_of(row).startswith(("* ", "†"))
    return row.line == grid.rows[-1].line + 1 and not is_a_footnote


def _has_bad_number(row: Cells) -> bool:
    return bool(re.match(r"\d+[^\w\s,]", text_of(row)))


def _join(grid: Grid, row: Cells) -> None:
    cells = grid.rows[-1].cells
    if cells[-1]:
        grid.joined.append(row.line)
    cells[-1] = f"{cells[-1]} {text_of(row)}".strip()
