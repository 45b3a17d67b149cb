"""Finds the tables in a document, of which a parser has made tables and lines of text."""

from itertools import groupby
from typing import NamedTuple

from rules.imports.text_files import Cells
from rules.tables.grid import Grid, filled, number_of, numbered_grids, text_of
from rules.tables.headings import Holds, dice_in, named, names_columns
from rules.tables.markup.lists import BULLET, titled_lists
from rules.tables.markup.plain import plain_grids


class Drawn(NamedTuple):
    """A table that the markup draws as one."""

    rows: list[Cells]
    headed: bool = False


Block = Drawn | Cells  # or a line of text


def document_grids(blocks: list[Block]) -> list[Grid]:
    if not any(isinstance(block, Drawn) for block in blocks):
        return _in_lines([block for block in blocks if isinstance(block, Cells)])
    grids: list[Grid] = []
    prose: list[Cells] = []
    for is_drawn, run in groupby(blocks, lambda block: isinstance(block, Drawn)):
        if not is_drawn:
            found, prose = _among_prose([line for line in run if isinstance(line, Cells)])
            grids += found
            continue
        for drawn in run:
            if isinstance(drawn, Drawn) and (found := drawn_grids(drawn)):
                found[0].titles[:0], prose = prose, []
                grids += found
    if grids:
        grids[-1].footer += prose
    return grids


def drawn_grids(drawn: Drawn) -> list[Grid]:
    rows = [row for row in drawn.rows if filled(row)]
    if not rows:
        return []
    if all(len(filled(row)) == 1 for row in rows) and not drawn.headed:
        return _in_lines([Cells(row.line, filled(row)) for row in rows])
    numbered = sum(bool(row.cells[1:] and number_of(row)) for row in rows)
    if numbered * 2 >= max(len(rows) - 1, 1) or any(map(names_columns, rows)):
        return numbered_grids(rows)
    first = rows[0]
    # With no numbers, several columns are of no use without a header.
    has_header = first is drawn.rows[0] if drawn.headed else bool(filled(first)[1:] and rows[1:])
    if has_header or named(filled(first)[0]) is Holds.TEXT:
        return [Grid(rows[1:], header=first, numbered=False)]
    return titled_lists(rows)


def _in_lines(lines: list[Cells]) -> list[Grid]:
    """Read as plain text, though each keeps the number of the line that it came from."""
    numbers = [line for line, cells in lines for _part in cells[0].split("\n")]
    grids = plain_grids("\n".join(line.cells[0] for line in lines))

    def restored(rows: list[Cells]) -> list[Cells]:
        return [Cells(numbers[row.line - 1], row.cells) for row in rows]

    for grid in grids:
        grid.rows, grid.titles, grid.footer = map(restored, (grid.rows, grid.titles, grid.footer))
        grid.header = restored([grid.header])[0] if grid.header else None
        grid.joined = [numbers[line - 1] for line in grid.joined]
    return grids


def _among_prose(lines: list[Cells]) -> tuple[list[Grid], list[Cells]]:
    """Between drawn tables, only a list that is numbered, or under dice, is another."""
    by_line = {row.line: text_of(row) for row in lines}
    grids = [
        grid
        for grid in _in_lines(lines)
        if grid.rows[1:]
        and (
            grid.numbered
            or (
                any(dice_in(text_of(title)) for title in grid.titles)
                and BULLET.match(by_line[grid.rows[0].line])
            )
        )
    ]
    if not grids:
        return [], [line for line in lines if filled(line)]
    last, grids[-1].footer = grids[-1], []
    used = max([last.rows[-1].line, *last.joined])
    return grids, [line for line in lines if line.line > used and filled(line)]
