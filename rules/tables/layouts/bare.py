"""A table with no numbers: one row on each line."""

import re

from rules.common.text_files import split
from rules.tables.layouts.found import (
    BULLET,
    MOST_TITLES,
    TEXT_NAMES,
    Found,
    Layout,
    first_cell,
    plain,
)


def bare_list(text: str, *, headed: bool = True) -> Layout:
    if all(line.rstrip().endswith((",", ";")) for line in text.split("\n") if line.strip()):
        text = re.sub(r"(?m)(?<![,;])[,;]+ *$", "", text)
    header = _list_header(text) if headed else None
    separator = next((each for each in ";," if header and each in header.text), "\t")
    rows = [Found(line, plain(cells)) for line, cells in split(text, separator)]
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
        if first_cell(line).strip('" ').casefold() in TEXT_NAMES:
            return Found(number, line.strip())
    return None


def _opens_with_a_title(rows: list[Found]) -> bool:
    if len(rows) < 3:
        return False
    first, second, third = rows[:3]
    set_apart = second.line - first.line > third.line - second.line + first.text.count("\n")
    return set_apart or first.text.startswith("# ") or first.text.endswith(":")
