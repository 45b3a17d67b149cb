"""What every layout finds, and the marks that they all look for."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from rules.errors import Invalid
from rules.text import _

SEPARATORS = "\t;,|"
BETWEEN_COLUMNS = " — "
MOST_TITLES = 6
TEXT_NAMES = {"text", "result", "results", "entry", "name", "description"}

NUMBER = r"[-−]?\d{1,7}"
SPAN = rf"({NUMBER})(?: *(?:[-‐‑‒–—−~～]|--|\.\.\.?|…|to) *({NUMBER}))?"
BULLET = re.compile(r"^\s*[-*•◦▪–]\s+")
DATE = re.compile(r"\d+[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[- ]\d+|\d+([-/.])\d+\1\d+.*|\d+/\d+")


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


def fail(line: int, cause: str) -> NoReturn:
    raise Invalid(_("Line {line}: {cause}", line=line, cause=cause))


def span_of(low: str, high: str | None) -> tuple[int, int]:
    # On percentile dice, 00 is 100.
    first, last = (100 if n == "00" else int(n.replace("−", "-")) for n in (low, high or low))
    return (0, last) if low == "00" and last < 100 else (first, last)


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


def plain(cells: list[str]) -> str:
    return BETWEEN_COLUMNS.join(filter(None, map(str.strip, cells)))


def first_cell(line: str) -> str:
    return re.split(f"[{SEPARATORS}]", line.lstrip())[0]
