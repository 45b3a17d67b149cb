"""Lists with no numbers: one row on each line, under their titles."""

import re

from rules.imports.text_files import Cells, split
from rules.tables.grid import Grid, filled, text_of
from rules.tables.headings import DICE, Holds, dice_in, named

BULLET = re.compile(r"^\s*[-*•◦▪–]\s+")
MOST_TITLES = 6
# "d20 hats" and "Hats (1d20)" are titles. "1d4 rats" is as likely a row.
TITLE_WITH_DICE = re.compile(
    r"(?i:^\W*(?:d\d|roll\b)|\([^()]*d\d+\)\W*$)|^\W*\d+d\d+\W*(?:[A-Z]|$)"
)


def as_list(text: str, separator: str = "\t") -> list[Cells]:
    if all(line.rstrip().endswith((",", ";")) for line in text.split("\n") if line.strip()):
        text = re.sub(r"(?m)(?<![,;])[,;]+ *$", "", text)
    rows = split(text, separator)
    return [row for row in rows if text_of(row).strip("-=_*|;, ") and text_of(row)[:4] != "sep="]


def unbulleted(rows: list[Cells]) -> list[Cells]:
    if not all(BULLET.match(row.cells[0]) for row in rows):
        return rows
    return [Cells(line, [BULLET.sub("", cells[0]), *cells[1:]]) for line, cells in rows]


def list_grids(text: str) -> list[Grid]:
    for number, line in enumerate(text.split("\n")[:MOST_TITLES], start=1):
        if named(re.split("[\t;,|]", line.lstrip())[0].strip('" ')) is Holds.TEXT:
            rows = as_list(text, next((each for each in ";,|" if each in line), "\t"))
            above = [row for row in rows if row.line <= number]
            return [Grid(rows[len(above) :], above[:-1], above[-1], numbered=False)]
    return titled_lists(as_list(text))


def titled_lists(rows: list[Cells]) -> list[Grid]:
    grids = [Grid(numbered=False)]
    for place, row in enumerate(rows):
        if not _is_title(rows, place, opens=not grids[-1].rows):
            grids[-1].rows.append(row)
        elif grids[-1].rows:
            grids.append(Grid(titles=[row], numbered=False))
        else:
            grids[-1].titles.append(row)
    for grid in grids:
        grid.rows = unbulleted(grid.rows)
    return grids


def _is_title(rows: list[Cells], place: int, *, opens: bool) -> bool:
    """`opens` is whether no row has come yet in this table."""
    row, below = rows[place], rows[place + 1 : place + 3]
    text = text_of(row)
    if not below or BULLET.match(text) or filled(row)[1:]:
        return False
    if re.match("#+ ", text) or (BULLET.match(text_of(below[0])) and len(below) > 1):
        return True
    if opens and row.cells[0][:1] != " " and all(each.cells[0][:1] == " " for each in below):
        return True
    if len(below) < 2 or not (opens or row.line > rows[place - 1].line + 1):
        return False
    if dice_in(text) and not all(DICE.search(text_of(each)) for each in below):
        is_its_size = dice_in(text).removeprefix("1") == f"d{len(rows) - place - 1}"
        return is_its_size or bool(TITLE_WITH_DICE.search(text))
    set_apart = below[0].line - row.line > below[1].line - below[0].line + text.count("\n")
    return text.endswith(":") or (set_apart and place == 0)
