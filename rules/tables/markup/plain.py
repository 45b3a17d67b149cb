"""Plain text: a spreadsheet's columns, a book's numbered lines, or a list."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.imports.text_files import Cells, rearmed, split
from rules.tables.grid import Grid, fail, filled, number_of, numbered_grids
from rules.tables.headings import names_columns
from rules.tables.markup.lists import BULLET, list_grids, titled_lists
from rules.tables.numbers import SPAN, spans_in
from rules.text import _

LONGEST_LINE = 5000
SEPARATORS = "\t;,|"
RULED = re.compile(r"[-=_:|+*;,\s]*|sep=.?|&#x200B;|&nbsp;")
OPENING = rf"(?i)\s*[*_]{{0,3}}[(\[#]?(?P<span>{SPAN})[*_]{{0,3}}"
MARKED = re.compile(rf"{OPENING}\\?(?:[)\]）：．]|[.:](?!\d))(?:[*_]{{1,3}}(?=\s))?\s*(?P<text>.*)")
DASHED = re.compile(rf"{OPENING}\s+[-–—=]\s+(?P<text>.*)")
SPACED = re.compile(rf"{OPENING}(?:\s+|$)(?P<text>.*)")
AS_THE_EDITOR_WRITES = re.compile(r"(?:[-−\d– to]+: .*(?:\n    .*)*(?:\n|\Z))+")


def plain_grids(text: str) -> list[Grid]:
    lines = [Cells(number, [line]) for number, line in enumerate(text.split("\n"), start=1)]
    for line, (words,) in lines:
        if len(words) > LONGEST_LINE:
            fail(line, _("this is far too long for one row. Put each on a line of its own."))
    in_lines = _numbered_lines(lines)
    with_numbers = [row for row in in_lines if len(row.cells) > 1]
    if not AS_THE_EDITOR_WRITES.fullmatch(text):
        grids = {each: _in_columns(text, each) for each in SEPARATORS if each in text}
        scores = {each: _score(rows) for each, rows in grids.items()}
        best = max(scores, key=lambda each: scores[each], default="")
        # Tabs are spaces too, so such a line counts for both.
        rivals = sum(
            1 for row in with_numbers if best != "\t" or "\t" not in lines[row.line - 1][1][0]
        )
        if best and scores[best] > rivals and scores[best] * 4 >= len(in_lines):
            return numbered_grids(grids[best], comma=best if best in ",;" else "")
    if _is_numbered(with_numbers, lines) or len(with_numbers) * 2 >= len(in_lines) > 0:
        return [*_with_lists(numbered_grids(in_lines, wrapped=True))]
    return list_grids(text)


def _with_lists(grids: list[Grid]) -> Iterator[Grid]:
    """Among numbered tables, bullets under a heading of their own are another."""
    for grid in grids:
        starts = [n for n, row in enumerate(grid.titles) if row.cells[0].startswith("#")]
        if above := _bulleted(grid.titles[: starts[-1]] if starts else []):
            grid.titles = grid.titles[starts[-1] :]
        if below := _bulleted(grid.footer):
            grid.footer = []
        yield from (*above, grid, *below)


def _bulleted(lines: list[Cells]) -> list[Grid]:
    is_a_list = sum(bool(BULLET.match(row.cells[0])) for row in lines) > 1
    return titled_lists(lines) if is_a_list and lines[0].cells[0].startswith("#") else []


def _in_columns(text: str, separator: str) -> list[Cells]:
    rows = [Cells(line, [*map(rearmed, cells)]) for line, cells in split(text, separator)]
    rows = [row for row in rows if not RULED.fullmatch("".join(row.cells))]
    # One line among them may have had a space typed for its separator.
    return [(len(row.cells) == 1 and _apart(row, [MARKED, SPACED])) or row for row in rows]


def _score(rows: list[Cells]) -> int:
    """How many rows have a number at either end. A header that we know settles it."""
    if any(names_columns(row) for row in rows if len(row.cells) > 1):
        return LONGEST_LINE * len(rows)
    split_up = (cells for row in rows if row.cells[1:] and (cells := filled(row)))
    return sum(bool(spans_in(cells[0]) or spans_in(cells[-1])) for cells in split_up)


def _apart(row: Cells, shapes: list[re.Pattern[str]]) -> Cells | None:
    line = BULLET.sub("", row.cells[0])
    found = next(filter(None, (shape.match(line) for shape in shapes)), None)
    return found and Cells(row.line, [found["span"], found["text"].strip()])


def _numbered_lines(lines: list[Cells]) -> list[Cells]:
    """Each as its number and its text, or as it was if it has none."""
    dashed = (_apart(row, [DASHED]) for row in lines)
    # Beside "1 - A goose", "2 - 10 coins" is no range.
    has_dashes = any(row and not row.cells[1][:1].isdecimal() for row in dashed)
    shapes = [MARKED, DASHED, SPACED] if has_dashes else [MARKED, SPACED]
    numbered = [row for row in lines if _apart(row, shapes)]
    # Where numbers have a mark after them, a title may open with a bare one.
    has_marks = sum(bool(_apart(row, [MARKED])) for row in numbered) * 2 > len(numbered)
    margin = min(map(_indent, numbered), default=0)
    rows: list[Cells] = []
    has_begun = False
    for row in lines:
        if has_begun and has_marks and _indent(row) >= margin + 4:
            rows[-1].cells[-1] += f"\n{row.cells[0].strip()}"
        elif found := _apart(row, [MARKED] if has_marks and not has_begun else shapes):
            rows.append(found)
            has_begun = True
        elif not RULED.fullmatch(row.cells[0].strip()):
            rows.append(Cells(row.line, [row.cells[0].strip()]))
    return rows


def _is_numbered(with_numbers: list[Cells], lines: list[Cells]) -> bool:
    """A list may well have a line or two that open with a number, such as "3 blind mice"."""
    spans = filter(None, map(number_of, with_numbers))
    counts_on = any(first.high + 1 == second.low for first, second in pairwise(spans))
    return counts_on or sum(bool(MARKED.match(row.cells[0])) for row in lines) > 1


def _indent(row: Cells) -> int:
    return len(row.cells[0]) - len(row.cells[0].lstrip(" "))
