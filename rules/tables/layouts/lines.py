"""A table as a book or a forum prints it: "1-2 A goose"."""

import re

from rules.tables.layouts.found import (
    BULLET,
    SPAN,
    Found,
    Layout,
    no_number,
    span_of,
)
from rules.text import _

MARKED_LINE = re.compile(rf"\s*[(\[]?{SPAN}(?:[)\]）：．]|[.:](?!\d))\s*(.*)", re.IGNORECASE)
SPACED_LINE = re.compile(rf"\s*{SPAN}(?:\s+(?:[-–—=] +)?|$)(.*)", re.IGNORECASE)
RULED = re.compile(r"[-=_:|+\s]*|sep=.|#.*")


def numbered(line: str) -> re.Match[str] | None:
    line = BULLET.sub("", line)
    return MARKED_LINE.match(line) or SPACED_LINE.match(line)


def numbered_lines(lines: list[str]) -> Layout:
    layout = Layout()
    marked = sum(1 for line in lines if MARKED_LINE.match(line))
    # Where numbers have a mark after them, a line that opens with a bare one is only text.
    only_marked = marked * 2 > sum(1 for line in lines if numbered(line))
    margin = min(_indent(line) for line in lines if numbered(line))
    previous = 0
    for number, line in enumerate(lines, start=1):
        found = numbered(line)
        if layout.rows and only_marked and _indent(line) >= margin + 4:
            layout.rows[-1].text += f"\n{line.strip()}"
        elif found and (found.re is MARKED_LINE or layout.rows or not only_marked):
            layout.rows.append(Found(number, found[3].strip(), span_of(found[1], found[2])))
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
            no_number(number, line)
        previous = number
    return layout


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
