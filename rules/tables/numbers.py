"""A row's numbers, as people write them: 11-13, 91-00%, 10+, "2 or less"."""

import re
from typing import NamedTuple

NUMBER = r"[-−]?\d{1,7}"
LESS = r"[≤<]=? ?|up to "
MORE = r"[≥>]=? ?"
OR_LESS = r"[-–−](?![^\s:*_])| (?:or|and) (?:less|lower|fewer|below|under)\b"
OR_MORE = r"\+| (?:or|and) (?:more|higher|greater|above|over|up)\b"
SPAN = (
    rf"(?:(?P<less>{LESS})|(?P<more>{MORE}))?(?P<low>{NUMBER})"
    rf"(?:%? *(?:[-‐‑‒–—−~～〜]|--|\.\.\.?|…|to) *(?P<high>{NUMBER}))?"
    rf"(?:(?P<or_less>{OR_LESS})|(?P<or_more>{OR_MORE})|(?P<percent> ?%))?"
)
# Spreadsheets add ".0" to numbers, and people guard a range from them with ' or ="…".
SPAN_CELL = re.compile(rf"""(?:'|="|[(\[#])?{SPAN}(?:[.,]0+|[.):"\]])?""", re.IGNORECASE)
DIGIT_PAIR = re.compile(r"([1-6])(?:[-–]([1-6]))? ?; ?([1-6])(?:[-–]([1-6]))?")
SHARE = re.compile(r"0\.([1-9][0-9]?|0[1-9])")  # A workbook keeps 50% as 0.5.
DATE = re.compile(r"\d+[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[- ]\d+|\d+([-/.])\d+\1\d+.*|\d+/\d+")
EMPHASIS = "*_` \n"


class Span(NamedTuple):
    low: int
    high: int
    or_less: bool = False
    or_more: bool = False
    percent: bool = False


def spans_in(cell: str) -> list[Span]:
    """Empty if it holds anything else. "1, 3" is two, and so is "1-2;6" on a d66."""
    cell = cell.strip(EMPHASIS)
    cell = re.sub(r"(^|to |[-–] ?)\+(?=\d)", r"\1", cell)
    if share := SHARE.fullmatch(cell):
        percent = int(share[1].ljust(2, "0"))
        return [Span(percent, percent, percent=True)]
    if pair := DIGIT_PAIR.fullmatch(cell):
        first, last, low, high = (int(pair[n] or pair[n - 1]) for n in (1, 2, 3, 4))
        if (low, high) == (1, 6):
            return [Span(first * 10 + 1, last * 10 + 6)]
        return [Span(ten * 10 + low, ten * 10 + high) for ten in range(first, last + 1)]
    parts = [SPAN_CELL.fullmatch(each) for each in re.split(r", | or (?=\d)", cell, maxsplit=20)]
    return [_span(each) for each in parts if each] if all(parts) else []


def _span(found: re.Match[str]) -> Span:
    written = [found["low"], found["high"] or found["low"]]
    low, high = (int(each.replace("−", "-")) for each in written)
    if high == 0 and (low > 0 or written[1] in ("00", "000")):  # A die's noughts are its top face.
        high = 10 ** len(written[1])
        low = low or high
    step = {"<": -1, ">": 1}.get((found["less"] or found["more"] or "").strip(), 0)
    return Span(
        low + step,
        high + step,
        or_less=bool(found["less"] or found["or_less"]),
        or_more=bool(found["more"] or found["or_more"]),
        percent=bool(found["percent"]),
    )
