"""Exact odds, as whole-number weights."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import comb, lcm
from operator import add

from rules.dice.formulas import bound
from rules.dice.notation import parse
from rules.dice.pools import Pool
from rules.dice.sizing import check_size, refuse_over_limit
from rules.dice.syntax import (
    OPERATIONS,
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


@dataclass(frozen=True)
class Distribution:
    """Each outcome, with the number of ways that it can happen."""

    weights: dict[int, int]

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls({value: 1})

    @classmethod
    def mixed(cls, parts: list[tuple["Distribution", int]]) -> "Distribution":
        """One of several, each with the number of ways that it is the one."""
        totals = [sum(part.weights.values()) for part, _ways in parts]
        common, weights = lcm(*totals), Counter[int]()
        for (part, ways), total in zip(parts, totals, strict=True):
            for value, weight in part.weights.items():
                weights[value] += weight * ways * (common // total)
        return cls(weights)

    def map(self, rule: Callable[[int], int]) -> "Distribution":
        weights: Counter[int] = Counter()
        for value, weight in self.weights.items():
            weights[rule(value)] += weight
        return Distribution(weights)

    def combine(self, other: "Distribution", rule: Callable[[int, int], int]) -> "Distribution":
        """The outcomes of a rule over this and another, independent, roll."""
        refuse_over_limit(len(self.weights) * len(other.weights))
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
    return totals_of(bound(parse(notation), {}))


def totals_of(expression: Expression) -> Distribution:
    check_size(expression)
    return _distribution(expression.root)


def success_chance(notation: str) -> Fraction | None:
    """The chance of passing the expression's test, if it has one."""
    return chance_of(bound(parse(notation), {}))


def chance_of(expression: Expression) -> Fraction | None:
    if expression.test is None:
        return None
    comparison, against = expression.test
    totals = totals_of(expression)
    return totals.combine(_distribution(against), OPERATIONS[comparison]).chance(bool)


def _distribution(node: Node) -> Distribution:
    match node:
        case Number(value):
            return Distribution.certain(value)
        case Pool():
            return _trimmed_pool(node) if any(node.dropped) else _whole_pool(node)
        case SizedPool(count, sides, like):
            sizes = product(*(_distribution(each).weights.items() for each in (count, sides)))
            return Distribution.mixed(
                [(_distribution(like.sized(n, s)), a * b) for (n, a), (s, b) in sizes]
            )
        case Digits(count, places):
            numbers = (int("".join(faces)) for faces in product("123456", repeat=places))
            return _sum_of(count, Distribution(dict.fromkeys(numbers, 1)))
        case Repeat(times, inner):
            return _sum_of(times, _distribution(inner))
        case Wrapped(inner=inner) | Labelled(inner=inner):
            return _distribution(inner).map(node.apply)
        case Operation(symbol, left, right):
            return _distribution(left).combine(_distribution(right), OPERATIONS[symbol])
    raise AssertionError(node)  # A name is bound first.


def _sum_of(count: int, one: Distribution) -> Distribution:
    return sum([one] * count, Distribution.certain(0))


def _whole_pool(pool: Pool) -> Distribution:
    if pool.counting or not pool.is_even:
        return _sum_of(pool.count, Distribution(pool.weights()).map(pool.score))
    ways = [1]
    for _die in range(pool.count):
        # Each new total is a window of `sides` old ones: a difference of running sums.
        running = list(accumulate(ways + [0] * (pool.sides - 1)))
        ways = [high - low for high, low in zip(running, [0] * pool.sides + running, strict=False)]
    return Distribution(dict(enumerate(ways, start=pool.count * pool.faces[0])))


def _trimmed_pool(pool: Pool) -> Distribution:
    """Deal the dice out value by value, lowest first, scoring those in the kept ranks."""
    totals_by_dealt: list[dict[int, int]] = [{0: 1}] + [{} for _die in range(pool.count)]
    for value, weight in pool.weights().items():
        score = pool.score(value)
        for dealt, upto, kept, ways in deals(pool, weight):
            into, gain = totals_by_dealt[upto], score * kept
            for total, so_far in totals_by_dealt[dealt].items():
                into[total + gain] = into.get(total + gain, 0) + so_far * ways
    return Distribution(totals_by_dealt[pool.count])


def deals(pool: Pool, weight: int) -> Iterator[tuple[int, int, int, int]]:
    """Giving the next dice one value: how many were dealt, are then, and are kept; and the ways."""
    first, last = pool.dropped[0], pool.count - pool.dropped[1]
    for dealt in reversed(range(pool.count)):
        for upto in range(dealt + 1, pool.count + 1):
            ways = comb(pool.count - dealt, upto - dealt) * weight ** (upto - dealt)
            yield dealt, upto, max(0, min(upto, last) - max(dealt, first)), ways
