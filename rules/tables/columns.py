"""Reads a grid's rows. Every kind of file ends here."""

from dataclasses import dataclass
from typing import NoReturn

from rules.imports.text_files import Cells
from rules.tables.grid import Grid, fail, filled, text_of
from rules.tables.headings import Holds, named, words
from rules.tables.numbers import DATE, Span, spans_in
from rules.tables.rows import span
from rules.text import _

BETWEEN_COLUMNS = " — "
MOST_COLUMNS = 60
OPENS_A_PART = (Holds.ROLL, Holds.LOW)


@dataclass
class Found:
    line: int
    text: str
    span: Span | None = None
    weight: int | None = None


def cell(row: Cells | None, column: int) -> str:
    return row.cells[column].strip() if row and column < len(row.cells) else ""


def width_of(grid: Grid) -> int:
    rows = [*grid.rows, *filter(None, [grid.header])]
    ends = (place + 1 for row in rows for place, each in enumerate(row.cells) if each.strip())
    return max(ends, default=1)


def guess_columns(grid: Grid) -> list[Holds]:
    """By their headings, and failing that by where the numbers are."""
    width = min(width_of(grid), MOST_COLUMNS)
    by_name = [named(cell(grid.header, column)) for column in range(width)]
    numeric = [column for column in range(width) if _is_numeric(grid, column)]
    if not grid.numbered:
        return [Holds.TEXT] * width
    if Holds.LOW not in by_name:  # Alone, "To" and "Max" are as likely to head words.
        by_name = [None if each is Holds.HIGH else each for each in by_name]
    if not set(OPENS_A_PART) & set(by_name):
        unnamed = [column for column in numeric if by_name[column] is None]
        if (unnamed and Holds.WEIGHT not in by_name[:1]) or Holds.WEIGHT not in by_name:
            first = (unnamed or numeric or [0])[0]
            has_highs = _holds_highs(grid, first + 1)
            by_name[first : first + 1 + has_highs] = (
                [Holds.LOW, Holds.HIGH] if has_highs else [Holds.ROLL]
            )
    holds = [each or Holds.TEXT for each in by_name]
    for column in range(width):
        if holds[column] is Holds.WEIGHT and set(OPENS_A_PART) & set(holds):
            holds[column] = Holds.TEXT
        elif holds[column] is Holds.ROLL and column > holds.index(Holds.ROLL):
            holds[column] = Holds.ROLL if column in numeric else Holds.TEXT
        elif column in numeric and by_name[column] is None:
            holds[column] = _further_numbers(grid, holds, column)
    return holds


def _is_numeric(grid: Grid, column: int) -> bool:
    cells = [text for row in grid.rows if (text := cell(row, column))]
    return sum(bool(spans_in(each)) for each in cells) * 2 >= len(cells) > 0


def _holds_highs(grid: Grid, column: int) -> bool:
    """Whether a column with no name is the high end of each range, and not the start of a text."""
    lows = (span for row in grid.rows for span in spans_in(cell(row, column - 1)))
    has_text = any("".join(row.cells[column + 1 :] + row.cells[: column - 1]) for row in grid.rows)
    return has_text and _is_numeric(grid, column) and all(each.low == each.high for each in lows)


def _further_numbers(grid: Grid, holds: list[Holds], column: int) -> Holds:
    """Books save room by printing 1 to 6 on the left, and 7 to 12 on the right."""
    if grid.header and not cell(grid.header, column) and column == 0:
        return Holds.NOTHING  # the count of rows that some programs add
    left = max((place for place in range(column - 1) if holds[place] is Holds.ROLL), default=None)
    if left is None or not cell(grid.rows[0], column + 1):
        return Holds.TEXT
    ends = [span for row in grid.rows for span in spans_in(cell(row, left))]
    starts = spans_in(cell(grid.rows[0], column))
    down = ends and starts and 0 < starts[0].low - ends[-1].high <= 5  # 36, and then 41
    across = ends[1:] and starts and ends[0].high + 1 == starts[0].low < ends[1].low
    return Holds.ROLL if down or across else Holds.TEXT


def parts_of(holds: list[Holds]) -> list[range]:
    """The columns of each part, where several stand side by side."""
    starts = [0, *[place for place, each in enumerate(holds) if each in OPENS_A_PART][1:]]
    return [range(*ends) for ends in zip(starts, [*starts[1:], len(holds)], strict=True)]


def rows_in(grid: Grid, holds: list[Holds], part: range) -> list[Found]:
    where = {holds[column]: column for column in part}
    found = []
    for row in grid.rows:
        if not any(cell(row, column) for column in part):
            continue
        text = _text(grid, row, [column for column in part if holds[column] is Holds.TEXT])
        if Holds.LOW in where:
            low = _numbers(grid, row, where[Holds.LOW])[0]
            last = where.get(Holds.HIGH, where[Holds.LOW])
            high = _numbers(grid, row, last)[0] if cell(row, last) else low
            found.append(Found(row.line, text, Span(low.low, high.high, low.or_less, high.or_more)))
        elif Holds.ROLL in where:
            found += [
                Found(row.line, text, each) for each in _numbers(grid, row, where[Holds.ROLL])
            ]
        elif Holds.WEIGHT in where:
            weight = _numbers(grid, row, where[Holds.WEIGHT])[0]
            if not 0 < weight.low == weight.high:
                fail(row.line, _("a weight must be one whole number, above 0."))
            found.append(Found(row.line, text, weight=weight.low))
        else:
            found.append(Found(row.line, text))
        if not text:
            _no_text(grid, row, next((n for n in part if holds[n] is Holds.TEXT), None), found[-1])
    return found


def _numbers(grid: Grid, row: Cells, column: int) -> list[Span]:
    if not cell(row, column) and (grid.header or filled(row)[1:]):
        fail(row.line, _("{cell} is empty, and needs a number.", cell=_called(grid, column)))
    return spans_in(cell(row, column)) or no_number(row.line, cell(row, column) or text_of(row))


def no_number(line: int, text: str) -> NoReturn:
    start = text.strip()[:40]
    if DATE.fullmatch(start):
        cause = _(
            "“{text}” looks like a range that a spreadsheet turned into a date. "
            "Format that column as text, or give low and high a column each."
        )
    else:
        cause = _("“{text}” is not a number, or a range such as 11-13, as the other rows have.")
    fail(line, cause.format(text=start))


def _no_text(grid: Grid, row: Cells, column: int | None, found: Found) -> NoReturn:
    said = _("this row has no text.")
    if found.span:
        said = _("row {span} has no text.", span=span(found.span.low, found.span.high))
    if grid.header and grid.header.line and column is not None:
        said += " " + _("Fill in {cell}, which is empty.", cell=_called(grid, column))
    fail(row.line, said)


def _called(grid: Grid, column: int) -> str:
    if heading := words(cell(grid.header, column)):
        return _("the cell under “{heading}”", heading=heading[:40])
    return _("the cell in column {number}", number=column + 1)


def _text(grid: Grid, row: Cells, columns: list[int]) -> str:
    headings = [words(cell(grid.header, column)) for column in columns]
    # Where even the first is sometimes empty, only its heading says what a cell means.
    if all(headings) and columns[1:] and columns[0] in grid.columns_with_gaps:
        pairs = zip(headings, (cell(row, column) for column in columns), strict=True)
        return BETWEEN_COLUMNS.join(f"{heading}: {text}" for heading, text in pairs if text)
    text = ""
    for column in (each for each in columns if cell(row, each)):
        # A comma in an unquoted text splits it, and is put back.
        is_stray = column >= grid.usual_width or (not grid.header and row.cells[column][0] == " ")
        if text and grid.comma and is_stray:
            text += grid.comma + row.cells[column]
        else:
            text += (BETWEEN_COLUMNS if text else "") + cell(row, column)
    return text.strip()
