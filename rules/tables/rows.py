"""A table's rows, and whether they fit its dice."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import StringConstraints, model_validator

from rules.common.posts import INLINE_ROLL
from rules.dice import distribution, parse
from rules.errors import Invalid
from rules.fields import Model, Signed
from rules.text import _, number
from rules.writing.syntax import starts_like_dice

MOST_ROWS = 1000
LONGEST_TEXT = 2000
MOST_FAULTS = 5
COMMON_SIDES = (4, 6, 8, 10, 12, 20)

OTHER_TABLE = re.compile(r"\s*table\s*:\s*(.*\S)\s*", re.IGNORECASE)

RowText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)
]


class TableRow(Model, frozen=True):
    low: Signed
    high: Signed
    text: RowText

    @model_validator(mode="before")
    @classmethod
    def _one_number_will_do(cls, data: Any) -> Any:
        if isinstance(data, dict) and "low" in data and data.get("high") is None:
            return data | {"high": data["low"]}
        return data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.low > self.high:
            raise Invalid(_("{span} runs backwards. Put the lower number first.", span=self.span))
        for found in INLINE_ROLL.finditer(self.text):
            if not (OTHER_TABLE.fullmatch(found[1]) or is_link(found[1])):
                _check_dice(found)
        return self

    @property
    def span(self) -> str:
        return span(self.low, self.high)

    @property
    def other_tables(self) -> list[str]:
        """The names of the tables that it rolls on."""
        calls = map(OTHER_TABLE.fullmatch, INLINE_ROLL.findall(self.text))
        return [call[1] for call in calls if call]


def is_link(inside: str) -> bool:
    """[[Boot room]] is kept as it stands. A slip such as [[2d]] is still refused."""
    if starts_like_dice(inside):
        return False
    try:
        parse(inside)
    except Invalid:
        return True
    return False


def _check_dice(found: re.Match[str]) -> None:
    try:
        parse(found[1])
    except Invalid as fault:
        hint = _("To roll on another table, write [[table: its name]].")
        raise Invalid(f"{found[0]}: {fault.detail}. {hint}") from None


def span(low: int, high: int) -> str:
    if low == high:
        return number(low)
    return f"{number(low)} to {number(high)}" if low < 0 else f"{low}–{number(high)}"


@lru_cache(maxsize=128)
def results_of(expression: str) -> tuple[int, ...]:
    """The totals that can really come up: for d66, 16 is followed by 21."""
    return tuple(sorted(distribution(expression).weights))


def one_die(sides: int) -> str:
    # The notation reads d66 and d666 as digits, so those two sizes take a pair of dice.
    return f"(1d6-1)*{sides // 6}+1d{sides // 6}" if sides in (66, 666) else f"1d{sides}"


def dice_for(rows: Sequence[TableRow]) -> str:
    """The dice that these numbers suggest. A gap is left for `misfits` to name."""
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    ends = "".join(f"{row.low}{row.high}" for row in rows)
    for digits, first in (("d66", 11), ("d666", 111)):
        if low >= first and high <= 6 * first and set(ends) <= set("123456"):
            return digits
    if 1 < low <= 10 and high % low == 0 and high // low in COMMON_SIDES:
        return f"{low}d{high // low}"
    if high - min(low, 1) >= MOST_ROWS:
        raise Invalid(_("No one die fits these numbers. Say which dice to roll."))
    return one_die(high) if low > 0 else f"{one_die(high - low + 1)}-{1 - low}"


def spread(count: int, expression: str) -> list[tuple[int, int]]:
    """The spans that share the dice's results evenly among so many rows."""
    results = results_of(expression)
    each, spare = divmod(len(results), count)
    if spare:
        message = _(
            "{dice} has {results} results, which {count} rows can't share evenly. "
            "Number the rows, or leave the dice empty.",
            dice=expression,
            results=len(results),
            count=count,
        )
        raise Invalid(message)
    return [(results[start], results[start + each - 1]) for start in range(0, len(results), each)]


def check_fit(rows: Sequence[TableRow], expression: str, places: Sequence[str] = ()) -> None:
    """Refuse gaps and overlaps. `places` says where each row was found, such as "line 4"."""
    faults = list(_misfits(rows, expression, places))
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [_("And {count} more.", count=len(faults) - MOST_FAULTS)]
    if faults:
        raise Invalid(" ".join(faults), field="rows")


def _misfits(rows: Sequence[TableRow], expression: str, places: Sequence[str]) -> Iterator[str]:
    results = results_of(expression)

    def name(index: int) -> str:
        return f"{rows[index].span} ({places[index]})" if places else rows[index].span

    def between(start: int, stop: int) -> str:
        return span(results[start], results[stop - 1])

    def gap(stop: int) -> str:
        missing = {"span": between(covered, stop), "dice": expression}
        if last is None:
            return _("There is a gap: no row for {span} on {dice}.", **missing)
        return _(
            "There is a gap after {row}: no row for {span} on {dice}.", row=name(last), **missing
        )

    covered, last = 0, None  # how many results have a row so far, and the row that reaches furthest
    for index in sorted(range(len(rows)), key=lambda index: rows[index].low):
        start, stop = bisect_left(results, rows[index].low), bisect_right(results, rows[index].high)
        if start == stop:
            yield _("{dice} can never roll {row}.", dice=expression, row=name(index))
            continue
        if start > covered:
            yield gap(start)
        elif start < covered and last is not None:
            yield _(
                "Rows {first} and {second} overlap on {span}.",
                first=name(last),
                second=name(index),
                span=between(start, min(stop, covered)),
            )
        if stop > covered:
            covered, last = stop, index
    if covered < len(results):
        yield gap(len(results))
