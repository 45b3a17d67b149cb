"""The three ways that people lay a table out: in columns, as numbered lines, or as a bare list."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NoReturn

from rules.common.tables.files import Cells, split
from rules.errors import Invalid
from rules.text import _

SEPARATORS = "\t;,|"
BETWEEN_COLUMNS = " — "

NUMBER = r"[-−]?\d{1,7}"
SPAN = rf"({NUMBER})(?: *(?:[-‐‑‒–—−~～]|--|\.\.\.?|…|to) *({NUMBER}))?"
# Spreadsheets add ".0" to numbers, and people guard a range from them with ' or ="…".
SPAN_CELL = re.compile(rf"""(?:'|=")?{SPAN}(?:[.,]0+|[.):"])?""", re.IGNORECASE)
MARKED_LINE = re.compile(rf"\s*[(\[]?{SPAN}(?:[)\]）：．]|[.:](?!\d))\s*(.*)", re.IGNORECASE)
SPACED_LINE = re.compile(rf"\s*{SPAN}(?:\s+(?:[-–—=] +)?|$)(.*)", re.IGNORECASE)
BULLET = re.compile(r"^\s*[-*•◦▪–]\s+")
RULED = re.compile(r"[-=_:|+\s]*|sep=.|#.*")
DATE = re.compile(r"\d+[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[- ]\d+|\d+([-/.])\d+\1\d+.*|\d+/\d+")

LOW_NAMES = {"low", "lo", "min", "minimum", "from", "start"}
HIGH_NAMES = {"high", "hi", "max", "maximum", "to", "end"}
SPAN_NAMES = {"roll", "range", "dice", "die"}
TEXT_NAMES = {"text", "result", "results", "entry", "name", "description"}
NAMES = LOW_NAMES | HIGH_NAMES | SPAN_NAMES | TEXT_NAMES
MOST_TITLES = 6


@dataclass
class Found:
    line: int
    text: str
    span: tuple[int, int] | None = None


@dataclass
class Layout:
    rows: list[Found] = field(default_factory=list)
    titles: list[Found] = field(default_factory=list)
    header: Found | None = None
    notes: list[str] = field(default_factory=list)


def lay_out(text: str) -> Layout:
    lines = text.split("\n")
    filled = sum(1 for line in lines if not RULED.fullmatch(line.strip(f"{SEPARATORS} ")))
    grids = {separator: split(text, separator) for separator in SEPARATORS if separator in text}
    for separator, grid in grids.items():
        if any(map(_names_columns, grid[:MOST_TITLES])):
            return _columns(grid, separator)
    scores = {separator: sum(map(_is_row, grid)) for separator, grid in grids.items()}
    in_columns = max(scores.values(), default=0)
    marked = sum(1 for line in lines if MARKED_LINE.match(line))
    numbered = sum(1 for line in lines if _numbered(line))
    # A list may well have a line or two that begin with a number, such as "3 blind mice".
    if max(in_columns, marked) * 4 < filled and numbered * 2 < filled and marked < 2:
        return bare_list(text)
    run_on = sum(1 for line in lines if _numbered(line) and not _is_span(_first_cell(line)))
    if in_columns > run_on:
        separator = max(scores, key=lambda each: scores[each])
        return _columns(grids[separator], separator)
    return _numbered_lines(lines) if numbered else bare_list(text)


def fail(line: int, cause: str) -> NoReturn:
    raise Invalid(_("Line {line}: {cause}", line=line, cause=cause))


def _span(low: str, high: str | None) -> tuple[int, int]:
    # On percentile dice, 00 is 100.
    first, last = (100 if n == "00" else int(n.replace("−", "-")) for n in (low, high or low))
    return (0, last) if low == "00" and last < 100 else (first, last)


def _no_number(line: int, text: str) -> NoReturn:
    start = text.strip()[:40]
    if DATE.fullmatch(start):
        cause = _(
            "“{text}” looks like a range that a spreadsheet turned into a date. "
            "Format that column as text, or give low and high a column each."
        )
    else:
        cause = _("“{text}” is not a number, or a range such as 11-13, as the other rows have.")
    fail(line, cause.format(text=start))


# A bare list.


def bare_list(text: str, *, headed: bool = True) -> Layout:
    if all(line.rstrip().endswith((",", ";")) for line in text.split("\n") if line.strip()):
        text = re.sub(r"(?m)(?<![,;])[,;]+ *$", "", text)
    header = _list_header(text) if headed else None
    separator = next((each for each in ";," if header and each in header.text), "\t")
    rows = [Found(line, _plain(cells)) for line, cells in split(text, separator)]
    rows = [row for row in rows if row.text.strip("-=_*|;, ") and row.text[:4] != "sep="]
    if header:
        above = [row for row in rows if row.line < header.line]
        return Layout([row for row in rows if row.line > header.line], above, header)
    if len(rows) > 1 and all(BULLET.match(row.text) for row in rows[1:]):
        titled = not BULLET.match(rows[0].text)
        rows = [Found(row.line, BULLET.sub("", row.text)) for row in rows]
    else:
        titled = _opens_with_a_title(rows)
    return Layout(rows[1:], rows[:1]) if headed and titled else Layout(rows)


def _list_header(text: str) -> Found | None:
    for number, line in enumerate(text.split("\n")[:MOST_TITLES], start=1):
        if _first_cell(line).strip('" ').casefold() in TEXT_NAMES:
            return Found(number, line.strip())
    return None


def _plain(cells: list[str]) -> str:
    return BETWEEN_COLUMNS.join(filter(None, map(str.strip, cells)))


def _opens_with_a_title(rows: list[Found]) -> bool:
    if len(rows) < 3:
        return False
    first, second, third = rows[:3]
    set_apart = second.line - first.line > third.line - second.line + first.text.count("\n")
    return set_apart or first.text.startswith("# ") or first.text.endswith(":")


# Numbered lines.


def _numbered(line: str) -> re.Match[str] | None:
    line = BULLET.sub("", line)
    return MARKED_LINE.match(line) or SPACED_LINE.match(line)


def _numbered_lines(lines: list[str]) -> Layout:
    layout = Layout()
    marked = sum(1 for line in lines if MARKED_LINE.match(line))
    # Where numbers have a mark after them, a line that opens with a bare one is only text.
    only_marked = marked * 2 > sum(1 for line in lines if _numbered(line))
    margin = min(_indent(line) for line in lines if _numbered(line))
    previous = 0
    for number, line in enumerate(lines, start=1):
        found = _numbered(line)
        if layout.rows and only_marked and _indent(line) >= margin + 4:
            layout.rows[-1].text += f"\n{line.strip()}"
        elif found and (found.re is MARKED_LINE or layout.rows or not only_marked):
            layout.rows.append(Found(number, found[3].strip(), _span(found[1], found[2])))
        elif RULED.fullmatch(line.strip()) and (layout.rows or "#" not in line):
            continue
        elif not layout.rows:
            layout.titles.append(Found(number, line.strip()))
        elif number == previous + 1 and not line.lstrip()[0].isdecimal():
            layout.rows[-1].text += f" {line.strip()}"
            layout.notes.append(
                _("Line {line} has no number, so it is joined to the row above.", line=number)
            )
        else:
            _no_number(number, line)
        previous = number
    return layout


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


# Columns.


def _is_span(cell: str) -> bool:
    return SPAN_CELL.fullmatch(cell.strip()) is not None


def _first_cell(line: str) -> str:
    return re.split(f"[{SEPARATORS}]", line.lstrip())[0]


def _is_row(row: Cells) -> bool:
    filled = [cell for cell in row.cells if cell.strip()]
    return len(row.cells) > 1 and any(map(_is_span, filled[:1] + filled[-1:]))


def _cell(row: Cells, column: int) -> str:
    return row.cells[column].strip() if column < len(row.cells) else ""


def _columns(grid: list[Cells], separator: str) -> Layout:
    grid = [row for row in grid if not re.fullmatch(r"[-=_:+\s]*|sep=", "".join(row.cells))]
    numeric = _numeric_columns(grid)
    first = _first_row(grid, numeric[0])
    layout, names = Layout(), []
    for row in grid[:first]:
        if layout.header:
            layout.titles.append(layout.header)
        layout.header = Found(row.line, " ".join(_plain(row.cells).split(BETWEEN_COLUMNS)))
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
    cells = (each for row in grid if _is_row(row) for each in enumerate(row.cells))
    counts = Counter(column for column, cell in cells if _is_span(cell))
    most = max(counts.values(), default=0)
    return sorted(column for column, count in counts.items() if count * 2 >= most) or [0]


def _first_row(grid: list[Cells], column: int) -> int:
    """Below a header that we know, even a row with a bad number is a row."""
    for index, row in enumerate(grid[:MOST_TITLES]):
        if _names_columns(row):
            return index + 1
    cells = enumerate(_cell(row, column) for row in grid)
    return next((index for index, cell in cells if _is_span(cell) or DATE.fullmatch(cell)), 0)


def _names_columns(row: Cells) -> bool:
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
    if not 0 < _span(right[1], right[2])[0] - _span(left[1], left[2])[1] <= 5:  # 36, then 41
        return [body]
    starts = range(0, max(len(row.cells) for row in body), width)
    parts = ([Cells(row.line, row.cells[at : at + width]) for row in body] for at in starts)
    return [[row for row in part if _plain(row.cells)] for part in parts]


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
            _no_number(row.line, _cell(row, high if start else low) or _plain(row.cells))
        text = ""
        for column, cell in enumerate(row.cells):
            if column not in skipped and cell.strip():
                # A comma in an unquoted text splits it, and is put back.
                stray = separator in ",;" and (column >= width or (cell[0] == " " and not names))
                text += (separator + cell if stray else BETWEEN_COLUMNS + cell) if text else cell
        rows.append(Found(row.line, text.strip(), _span(start[1], end[2] or end[1])))
    return rows


def _holds_highs(body: list[Cells], column: int) -> bool:
    """Whether a column with no name is the high end of each range, and not the start of a text."""
    cells = [_cell(row, column) for row in body]
    ranged = any(
        (found := SPAN_CELL.fullmatch(_cell(row, column - 1))) and found[2] for row in body
    )
    has_text = any(_plain(row.cells[column + 1 :] + row.cells[: column - 1]) for row in body)
    numbers = sum(1 for cell in cells if not cell or _is_span(cell))
    return has_text and not ranged and numbers * 2 > len(cells)
