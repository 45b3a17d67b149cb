"""Exact odds, as whole-number weights. A question is sized before any work is done."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import comb, log2
from operator import add
from typing import NamedTuple

from rules.dice.notation import parse
from rules.dice.syntax import (
    ARITHMETIC,
    COMPARISONS,
    Brackets,
    Digits,
    Expression,
    Labelled,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
)
from rules.errors import Invalid
from rules.text import _

# Steps of about one dictionary update each. This many stay under 200 ms on a slow machine.
MOST_STEPS = 600_000
STEPS_TO_REPORT_AN_OUTCOME = 20


@dataclass(frozen=True)
class Distribution:
    """Each outcome, with the number of ways that it can happen."""

    weights: dict[int, int]

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls({value: 1})

    def map(self, rule: Callable[[int], int]) -> "Distribution":
        weights: Counter[int] = Counter()
        for value, weight in self.weights.items():
            weights[rule(value)] += weight
        return Distribution(weights)

    def combine(self, other: "Distribution", rule: Callable[[int, int], int]) -> "Distribution":
        """The outcomes of a rule over this and another, independent, roll."""
        _refuse_over_limit(len(self.weights) * len(other.weights))
        weights: dict[int, int] = {}
        for a, a_weight in self.weights.items():
            for b, b_weight in other.weights.items():
                value = rule(a, b)
                weights[value] = weights.get(value, 0) + a_weight * b_weight
        return Distribution(weights)

    def __add__(self, other: "Distribution") -> "Distribution":
        return self.combine(other, add)

    def chance(self, test: Callable[[int], object]) -> Fraction:
        ways = sum(weight for value, weight in self.weights.items() if test(value))
        return Fraction(ways, sum(self.weights.values()))

    def outcomes(self) -> Iterator[tuple[int, Fraction]]:
        total = sum(self.weights.values())
        return ((value, Fraction(self.weights[value], total)) for value in sorted(self.weights))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(v * w for v, w in self.weights.items()), sum(self.weights.values()))


@lru_cache(maxsize=8)  # One question may ask it again for each of a large cast.
def distribution(notation: str) -> Distribution:
    """The totals that an expression can come to."""
    expression = parse(notation)
    _check_size(expression)
    return _distribution(expression.root)


def success_chance(notation: str) -> Fraction | None:
    """The chance of passing the expression's test, if it has one."""
    expression = parse(notation)
    if expression.test is None:
        return None
    _check_size(expression)
    comparison, against = expression.test
    totals = _distribution(expression.root)
    return totals.combine(_distribution(against), COMPARISONS[comparison]).chance(bool)


def _distribution(node: Node) -> Distribution:
    match node:
        case Number(value):
            return Distribution.certain(value)
        case Pool() if node.drop_low or node.drop_high:
            return _trimmed_pool(node)
        case Pool(count, sides) if node.counting:
            hits = sum(node.score(face) for face in range(1, sides + 1))
            ways = [
                comb(count, k) * hits**k * (sides - hits) ** (count - k) for k in range(count + 1)
            ]
            return Distribution({k: weight for k, weight in enumerate(ways) if weight})
        case Pool(count, sides):
            return _sum_of_dice(count, sides)
        case Digits(count, places):
            numbers = (int("".join(faces)) for faces in product("123456", repeat=places))
            return sum([Distribution(dict.fromkeys(numbers, 1))] * count, Distribution.certain(0))
        case Negative(inner):
            return _distribution(inner).map(lambda value: -value)
        case Brackets(inner) | Labelled(inner):
            return _distribution(inner)
        case Operation(symbol, left, right):
            return _distribution(left).combine(_distribution(right), ARITHMETIC[symbol])


def _sum_of_dice(count: int, sides: int) -> Distribution:
    ways = [1]
    for _die in range(count):
        # Each new total is a window of `sides` old ones: a difference of running sums.
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for high, low in zip(running, [0] * sides + running, strict=False)]
    return Distribution(dict(enumerate(ways, start=count)))


def _trimmed_pool(pool: Pool) -> Distribution:
    """Deal the dice out face by face, lowest first, scoring those that land in the kept ranks."""
    first, last = pool.drop_low, pool.count - pool.drop_high
    totals_by_dealt: list[dict[int, int]] = [{0: 1}] + [{} for _die in range(pool.count)]
    for face in range(1, pool.sides + 1):
        score = pool.score(face)
        for dealt in reversed(range(pool.count)):
            for upto in range(dealt + 1, pool.count + 1):
                ways = comb(pool.count - dealt, upto - dealt)
                gain = score * max(0, min(upto, last) - max(dealt, first))
                into = totals_by_dealt[upto]
                for total, weight in totals_by_dealt[dealt].items():
                    into[total + gain] = into.get(total + gain, 0) + weight * ways
    return Distribution(totals_by_dealt[pool.count])


class _Size(NamedTuple):
    """Upper bounds on a node's answer, and on the work to reach it."""

    outcomes: int
    low: int
    high: int
    bits: float  # of its weights: long numbers make each step dearer
    steps: float


def _check_size(expression: Expression) -> None:
    size = _size(expression.root)
    steps = size.steps + size.outcomes * (STEPS_TO_REPORT_AN_OUTCOME + size.bits / 8)
    if expression.test:
        steps += _size(Operation("-", expression.root, expression.test[1])).steps
    _refuse_over_limit(steps)


def _refuse_over_limit(steps: float) -> None:
    if steps > MOST_STEPS:
        raise Invalid(
            _("That has too many outcomes to work out exactly. Try fewer or smaller dice.")
        )


def _size(node: Node) -> _Size:
    match node:
        case Number(value):
            return _Size(1, value, value, 0, 0)
        case Pool():
            return _pool_size(node)
        case Digits(count, places):
            ones = int("1" * places)
            outcomes = min(6 ** (places * count), 5 * ones * count + 1)
            steps = outcomes * 6**places * (count - 1) / 2 + outcomes
            return _Size(outcomes, ones * count, 6 * ones * count, count * places * log2(6), steps)
        case Negative(inner):
            size = _size(inner)
            return size._replace(low=-size.high, high=-size.low, steps=size.steps + size.outcomes)
        case Brackets(inner) | Labelled(inner):
            return _size(inner)
        case Operation(symbol, left, right):
            return _operation_size(symbol, _size(left), _size(right))


def _pool_size(pool: Pool) -> _Size:
    kept = pool.count - pool.drop_low - pool.drop_high
    low, high = (0, kept) if pool.counting else (kept, kept * pool.sides)
    outcomes, bits = high - low + 1, pool.count * log2(pool.sides)
    if kept < pool.count:
        # Until the dealing reaches the kept ranks there is only one total to carry.
        carried = (
            (pool.count - dealt)
            * (5 + outcomes * min(max(dealt - pool.drop_low, 0), kept) / 2 / max(kept, 1))
            for dealt in range(pool.count)
        )
        steps = pool.sides * sum(carried)
    else:
        steps = pool.sides + pool.count * outcomes / 2
    return _Size(outcomes, low, high, bits, steps * (1 + bits / 1000))


def _operation_size(symbol: str, a: _Size, b: _Size) -> _Size:
    if symbol == "+":
        ends = [a.low + b.low, a.high + b.high]
    elif symbol == "-":
        ends = [a.low - b.high, a.high - b.low]
    elif symbol == "*":
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    else:
        divisors = {b.low, b.high} | {d for d in (-1, 1) if b.low <= d <= b.high}
        ends = [x // y for x in (a.low, a.high) for y in divisors if y] or [0]
    pairs, bits = a.outcomes * b.outcomes, a.bits + b.bits
    steps = a.steps + b.steps + pairs * (1.5 + bits / 200)
    _refuse_over_limit(steps)
    return _Size(min(pairs, max(ends) - min(ends) + 1), min(ends), max(ends), bits, steps)
