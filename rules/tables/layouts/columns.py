"""A table as a spreadsheet saves it."""

import re
from collections import Counter

from rules.common.text_files import Cells
from rules.tables.layouts.found import (
    BETWEEN_COLUMNS,
    DATE,
    MOST_TITLES,
    SPAN,
    TEXT_NAMES,
    Found,
    Layout,
    no_number,
    plain,
    span_of,
)
from rules.text import _

# Spreadsheets add ".0" to numbers, and people guard a range from them with ' or ="…".
SPAN_CELL = re.compile(rf"""(?:'|=")?{SPAN}(?:[.,]0+|[.):"])?""", re.IGNORECASE)

LOW_NAMES = {"low", "lo", "min", "minimum", "from", "start"}
HIGH_NAMES = {"high", "hi", "max", "maximum", "to", "end"}
SPAN_NAMES = {"roll", "range", "dice", "die"}
NAMES = LOW_NAMES | HIGH_NAMES | SPAN_NAMES | TEXT_NAMES


def is_span(cell: str) -> bool:
    return SPAN_CELL.fullmatch(cell.strip()) is not None


def is_row(row: Cells) -> bool:
    filled = [cell for cell in row.cells if cell.strip()]
    return len(row.cells) > 1 and any(map(is_span, filled[:1] + filled[-1:]))


def _cell(row: Cells, column: int) -> str:
    return row.cells[column].strip() if column < len(row.cells) else ""


def in_columns(grid: list[Cells], separator: str) -> Layout:
    grid = [row for row in grid if not re.fullmatch(r"[-=_:+\s]*|sep=", "".join(row.cells))]
    numeric = _numeric_columns(grid)
    first = _first_row(grid, numeric[0])
    layout, names = Layout(), []
    for row in grid[:first]:
        if layout.header:
            layout.titles.append(layout.header)
        layout.header = Found(row.line, " ".join(plain(row.cells).split(BETWEEN_COLUMNS)))
        names = [cell.strip().casefold() for cell in row.cells]
    if layout.header and sum(map(bool, names)) < 2:
        layout.titles.append(layout.header)
        layout.header, names = None, []

    body = [
        row
        for row in grid[first:]
        if [cell.strip().casefold() for cell in row.cells] != names
        and not row.cells[0].startswith("# ")
    ]
    for part in _side_by_side(body, numeric):
        layout.rows += _rows(part, names, numeric, separator)
    typed = sum(cell.count(BETWEEN_COLUMNS) for row in body for cell in row.cells)
    if sum(row.text.count(BETWEEN_COLUMNS) for row in layout.rows) > typed:
        layout.notes.append(_("There are several columns of text, so each row joins them."))
    return layout


def _numeric_columns(grid: list[Cells]) -> list[int]:
    cells = (each for row in grid if is_row(row) for each in enumerate(row.cells))
    counts = Counter(column for column, cell in cells if is_span(cell))
    most = max(counts.values(), default=0)
    return sorted(column for column, count in counts.items() if count * 2 >= most) or [0]


def _first_row(grid: list[Cells], column: int) -> int:
    """Below a header that we know, even a row with a bad number is a row."""
    for index, row in enumerate(grid[:MOST_TITLES]):
        if names_columns(row):
            return index + 1
    cells = enumerate(_cell(row, column) for row in grid)
    return next((index for index, cell in cells if is_span(cell) or DATE.fullmatch(cell)), 0)


def names_columns(row: Cells) -> bool:
    names = {cell.strip().casefold() for cell in row.cells}
    return bool(names & (LOW_NAMES | SPAN_NAMES)) and len(names & NAMES) > 1


def _side_by_side(body: list[Cells], numeric: list[int]) -> list[list[Cells]]:
    """Books save room by printing 1 to 6 on the left, and 7 to 12 on the right."""
    width = numeric[1] - numeric[0] if body and len(numeric) > 1 else 0
    if width < 2 or numeric[0] != 0:
        return [body]
    left, right = (SPAN_CELL.fullmatch(c) for c in (_cell(body[-1], 0), _cell(body[0], width)))
    if not (left and right and _cell(body[0], width + 1)):
        return [body]
    if not 0 < span_of(right[1], right[2])[0] - span_of(left[1], left[2])[1] <= 5:  # 36, then 41
        return [body]
    starts = range(0, max(len(row.cells) for row in body), width)
    parts = ([Cells(row.line, row.cells[at : at + width]) for row in body] for at in starts)
    return [[row for row in part if plain(row.cells)] for part in parts]


def _rows(body: list[Cells], names: list[str], numeric: list[int], separator: str) -> list[Found]:
    def named(words: set[str], otherwise: int) -> int:
        return next((column for column, name in enumerate(names) if name in words), otherwise)

    low = named(LOW_NAMES, named(SPAN_NAMES, numeric[0]))
    high = named(HIGH_NAMES, low + 1 if _holds_highs(body, low + 1) else low)
    width = len(names) or min((len(row.cells) for row in body), default=0)
    # An unnamed column of numbers is the row count that some programs add.
    skipped = {low, high, *(column for column in numeric if names[column : column + 1] == [""])}
    rows = []
    for row in body:
        start = SPAN_CELL.fullmatch(_cell(row, low))
        end = SPAN_CELL.fullmatch(_cell(row, high) or _cell(row, low))
        if not (start and end):
            no_number(row.line, _cell(row, high if start else low) or plain(row.cells))
        text = ""
        for column, cell in enumerate(row.cells):
            if column not in skipped and cell.strip():
                # A comma in an unquoted text splits it, and is put back.
                stray = separator in ",;" and (column >= width or (cell[0] == " " and not names))
                text += (separator + cell if stray else BETWEEN_COLUMNS + cell) if text else cell
        rows.append(Found(row.line, text.strip(), span_of(start[1], end[2] or end[1])))
    return rows


def _holds_highs(body: list[Cells], column: int) -> bool:
    """Whether a column with no name is the high end of each range, and not the start of a text."""
    cells = [_cell(row, column) for row in body]
    ranged = any(
        (found := SPAN_CELL.fullmatch(_cell(row, column - 1))) and found[2] for row in body
    )
    has_text = any(plain(row.cells[column + 1 :] + row.cells[: column - 1]) for row in body)
    numbers = sum(1 for cell in cells if not cell or is_span(cell))
    return has_text and not ranged and numbers * 2 > len(cells)
