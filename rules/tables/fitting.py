"""Settles a table's dice, and gives every row its numbers on them."""

import re
from itertools import accumulate, combinations_with_replacement

from rules.errors import Invalid
from rules.tables.columns import Found
from rules.tables.grid import fail
from rules.tables.numbers import Span
from rules.tables.rows import (
    TableRow,
    check_fit,
    dice_for,
    one_die,
    results_of,
    spread,
)
from rules.text import _
from rules.validation import parse

LOW_DIE_FIRST = {10 * a + b for a, b in combinations_with_replacement(range(1, 7), 2)}
OPENS_WITH_A_NUMBER = re.compile(r"[^\w\[]*\d(?!\d*d\d)")
HAS_A_CHANCE = re.compile(r"\d ?[-–] ?\d|\d ?%|[x×^][\d.]+\W*$")


def fitted(found: list[Found], dice: str, notes: list[str]) -> tuple[str, list[TableRow]]:
    """`dice` is empty if nothing names them. What is worked out is added to `notes`."""
    spans = [each.span for each in found if each.span]
    if spans[1:] and all(each == Span(1, 1) for each in spans):  # Markdown counts for its writer.
        spans = []
    weights = [each.weight for each in found if each.weight]
    if all(each.percent and each.low == each.high for each in spans):
        shares = [each.low for each in spans]
        weights = shares if sum(shares) == 100 and all(shares) else weights
    if weights:
        dice = dice or one_die(sum(weights))
        ends = _weighed(weights, dice)
        notes.append(_("Each row gets as many of the dice's results as its weight."))
    elif spans:
        ends = _closed(found, dice)
    else:
        dice = dice or one_die(len(found))
        ends = spread(len(found), dice)
        notes.append(_("The lines have no numbers, so they share the dice's results evenly."))
    rows = [_row(each, *span) for each, span in zip(found, ends, strict=True)]
    if {row.low for row in rows} == {row.high for row in rows} == LOW_DIE_FIRST:
        message = _(
            "This is a d66 that is read with the low die first, which a table can't roll. "
            "Give each row its mirror too, as “12, 21”, and it has the same chances on d66."
        )
        raise Invalid(message)
    if not dice:
        dice = dice_for(rows)
        notes.append(_("The dice, {dice}, are worked out from the numbers.", dice=dice))
        _check_ends_are_known(found, dice)
    check_fit(rows, dice, [_("line {line}", line=each.line) for each in found])
    return dice, sorted(rows, key=lambda row: row.low)


def check_has_no_numbers(found: list[Found]) -> None:
    """Read as a plain list, a table whose numbers we can't make out would get the wrong chances."""
    opening = [each for each in found if OPENS_WITH_A_NUMBER.match(each.text)]
    holding = [each for each in found if re.search(r"\d", each.text)]
    chances = [each for each in holding if HAS_A_CHANCE.search(each.text)]
    unclear = opening if len(opening) * 3 >= len(found) * 2 else []
    if not found[1:] and re.search(r"\b1[.)] .*\b2[.)] ", found[0].text):
        unclear = found
    if unclear := unclear or (chances if len(holding) * 3 >= len(found) * 2 else []):
        cause = _(
            "the rows seem to have numbers, but “{text}” can't be read. Put each row on a line, "
            "with its numbers first, as in “1-2 A goose”. Or say that it is a plain list."
        )
        fail(unclear[0].line, cause.format(text=unclear[0].text[:40]))


def _weighed(weights: list[int], dice: str) -> list[tuple[int, int]]:
    results = results_of(dice)
    if len(results) != sum(weights):
        message = _("The weights add up to {total}, but {dice} has {results} results.")
        raise Invalid(message.format(total=sum(weights), dice=dice, results=len(results)))
    stops = zip(weights, accumulate(weights), strict=True)
    return [(results[stop - weight], results[stop - 1]) for weight, stop in stops]


def _closed(found: list[Found], dice: str) -> list[tuple[int, int]]:
    """ "10+" goes as far as the dice do."""
    spans = [each.span for each in found if each.span]
    if sum(each.or_less for each in spans) > 1:  # as in "1- Rain", where it is only a dash
        for each in found:
            each.span = each.span and each.span._replace(or_less=False)
        return _closed(found, dice)
    results = results_of(dice) if dice else ()
    ends = [
        (
            min((each.low, *results[:1])) if each.or_less else each.low,
            max((each.high, *results[-1:])) if each.or_more else each.high,
        )
        for each in spans
    ]
    if ends[1:] and ends[-1] == (0, 0) and ends[-2][1] == 9:  # the 0 on a d10
        ends[-1] = (10, 10)
    return ends


def _check_ends_are_known(found: list[Found], dice: str) -> None:
    """From 2 to 12 is surely 2d6. From "6 or less" to "10 or more" could be anything."""
    open_ends = [each for each in found if each.span and (each.span.or_less or each.span.or_more)]
    lowest = min(each.span.low for each in found if each.span) if open_ends else 0
    is_sure = not dice.startswith("1d") or dice in ("1d20", "1d100")
    if open_ends and not (is_sure and lowest == results_of(dice)[0]):
        fail(open_ends[0].line, _("this row's range is open-ended. Say which dice to roll."))


def _row(found: Found, low: int, high: int) -> TableRow:
    try:
        return parse(TableRow, {"low": low, "high": high, "text": found.text})
    except Invalid as fault:
        fail(found.line, fault.detail)
