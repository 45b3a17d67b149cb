"""Judges how much work a question of odds would be, before any of it is done."""

from math import log2
from typing import NamedTuple

from rules.dice.pools import MOST_EXPLOSIONS, Pool
from rules.dice.syntax import (
    EXACTLY_OVER,
    LARGEST_TOTAL,
    Digits,
    Expression,
    Labelled,
    Node,
    Number,
    Operation,
    Repeat,
    SizedPool,
    Wrapped,
)
from rules.errors import Invalid
from rules.text import _

# Steps of about one dictionary update each. This many stay under 200 ms on a slow machine.
MOST_STEPS = 600_000
STEPS_TO_REPORT_AN_OUTCOME = 20
STEPS_FOR_A_FRACTION = 40


class TooManyOutcomes(Invalid):
    pass


class _Size(NamedTuple):
    """Upper bounds on a node's answer, and on the work to reach it."""

    outcomes: int
    low: int
    high: int
    bits: float  # of its weights: long numbers make each step dearer
    steps: float
    whole: bool = True  # or else it may be a fraction


def check_size(expression: Expression) -> None:
    size = _size(expression.root)
    steps = size.steps + size.outcomes * (STEPS_TO_REPORT_AN_OUTCOME + size.bits / 8)
    if expression.test:
        steps += _size(Operation("-", expression.root, expression.test[1])).steps
    refuse_over_limit(steps)


def refuse_over_limit(steps: float) -> None:
    if steps > MOST_STEPS:
        raise TooManyOutcomes(
            _("That has too many outcomes to work out exactly. Try fewer or smaller dice.")
        )


def _size(node: Node) -> _Size:
    match node:
        case Number(value):
            return _Size(1, value, value, 0, 0)
        case Pool():
            return _pool_size(node)
        case SizedPool(count, sides, like):
            return _mixture_size(_size(count), _size(sides), like)
        case Digits(count, places):
            ones = int("1" * places)
            return _sum_size(count, _Size(6**places, ones, 6 * ones, places * log2(6), 6**places))
        case Repeat(times, inner):
            return _sum_size(times, _size(inner))
        case Wrapped(inner=inner) | Labelled(inner=inner):
            size = _size(inner)
            low, high = sorted(map(node.apply, (size.low, size.high)))
            steps = size.steps + size.outcomes * (1 if size.whole else STEPS_FOR_A_FRACTION)
            if isinstance(node, Wrapped) and node.how in ("floor", "ceil"):
                size = size._replace(outcomes=min(size.outcomes, high - low + 1), whole=True)
            return size._replace(low=low, high=high, steps=steps)
        case Operation(symbol, left, right):
            return _operation_size(symbol, _size(left), _size(right))
    raise AssertionError(node)  # A name is bound first.


def _sum_size(count: int, one: _Size) -> _Size:
    total = _Size(1, 0, 0, 0, one.steps)
    for _each in range(count):
        total = _operation_size("+", total, one._replace(steps=0))
    return total


def _pool_size(pool: Pool) -> _Size:
    throws = MOST_EXPLOSIONS + 1 if pool.explodes else 1
    values, bits = pool.sides * throws, (throws + pool.once) * log2(pool.sides)
    least, most = (0, throws) if pool.counting else (pool.faces[0], pool.faces[-1] * throws)
    kept = pool.count - sum(pool.dropped)
    if kept == pool.count and (pool.counting or not pool.is_even):
        return _sum_size(pool.count, _Size(most - least + 1, least, most, bits, values * throws))
    outcomes, bits = kept * (most - least) + 1, pool.count * bits
    if kept < pool.count:
        # Until the dealing reaches the kept ranks there is only one total to carry.
        carried = (
            (pool.count - dealt)
            * (7 + outcomes * min(max(dealt - pool.dropped[0], 0), kept) / 2 / max(kept, 1))
            for dealt in range(pool.count)
        )
        steps = values * (throws + sum(carried))
    else:
        steps = pool.sides + pool.count * outcomes / 2
    return _Size(outcomes, kept * least, kept * most, bits, steps * (1 + bits / 1000))


def _mixture_size(count: _Size, sides: _Size, like: Pool) -> _Size:
    largest, cases = _pool_size(like.sized(count.high, sides.high)), count.outcomes * sides.outcomes
    if cases == 1:
        return largest._replace(steps=largest.steps + count.steps + sides.steps)
    low, bits = min(largest.low, 0), largest.bits * sides.outcomes + count.bits + sides.bits
    each = largest.steps + STEPS_FOR_A_FRACTION + largest.outcomes * (3 + bits / 200)
    return _Size(
        largest.high - low + 1, low, largest.high, bits, count.steps + sides.steps + cases * each
    )


def _operation_size(symbol: str, a: _Size, b: _Size) -> _Size:
    pairs, bits = a.outcomes * b.outcomes, a.bits + b.bits
    whole = a.whole and b.whole and symbol != EXACTLY_OVER
    steps = a.steps + b.steps + pairs * ((1.5 if whole else STEPS_FOR_A_FRACTION) + bits / 200)
    refuse_over_limit(steps)
    ends = _ends(symbol, a, b)
    low, high = min(ends), max(ends)
    outcomes = min(pairs, high - low + 1) if whole else pairs
    return _Size(outcomes, low, high, bits, steps, whole)


def _ends(symbol: str, a: _Size, b: _Size) -> list[int]:
    match symbol:
        case "+":
            return [a.low + b.low, a.high + b.high]
        case "-":
            return [a.low - b.high, a.high - b.low]
        case "*":
            return [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        case "min" | "max":
            pick = min if symbol == "min" else max
            return [pick(a.low, b.low), pick(a.high, b.high)]
    if not b.whole:
        return [-LARGEST_TOTAL, LARGEST_TOTAL]
    divisors = {b.low, b.high} | {d for d in (-1, 1) if b.low <= d <= b.high}
    ends = [x // y for x in (a.low, a.high) for y in divisors if y] or [0]
    return ends if symbol == "/" else [*ends, max(ends) + 1]
