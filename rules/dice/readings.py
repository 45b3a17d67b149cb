"""The joint odds of a roll's total and of what conditions read from its dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from operator import add
from typing import NamedTuple

from rules.dice.formulas import read_faces
from rules.dice.odds import deals, totals_of
from rules.dice.pools import Pool
from rules.dice.sizing import refuse_over_limit
from rules.dice.syntax import (
    OPERATIONS,
    Digits,
    Expression,
    Labelled,
    Node,
    Number,
    Operation,
    SizedPool,
    Wrapped,
)
from rules.errors import Invalid
from rules.text import _

STEPS_TO_JOIN = 8  # two outcomes


class Probe(NamedTuple):
    """A `Reading`, with its bounds worked out."""

    how: str
    bounds: tuple[int, ...] = ()


Readings = tuple[int | None, ...]  # one for each probe; None until there is a die to read
Joint = dict[tuple[int, Readings], int]  # by total and readings, the number of ways


class Work:
    """The steps of one question so far. It is refused before the part that would be too many."""

    def __init__(self, questions: int = 1) -> None:
        """A page may share one among several questions."""
        self.steps, self.questions = 0, questions

    def add(self, steps: int) -> None:
        self.steps += steps
        refuse_over_limit(max(steps, self.steps / self.questions))


def joint_odds(
    expression: Expression, probes: Sequence[Probe], work: Work, *, total: bool
) -> Joint:
    """Unless its `total` is wanted, that is always 0, which makes for far fewer outcomes."""
    if probes:
        return _Reader(probes, work, total).of(expression.root)
    if not total:
        return {(0, ()): 1}
    weights = totals_of(expression).weights
    work.add(len(weights) * STEPS_TO_JOIN)
    return {(value, ()): ways for value, ways in weights.items()}


class _Reader:
    def __init__(self, probes: Sequence[Probe], work: Work, total: bool) -> None:
        self.probes, self.work, self.total = probes, work, total
        self.nothing: Readings = (None,) * len(probes)
        self.rules = [{"count": add, "highest": max, "lowest": min}[each.how] for each in probes]

    def of(self, node: Node) -> Joint:
        match node:
            case Number(value):
                return {(value * self.total, self.nothing): 1}
            case Pool():
                return self.pool(node)
            case SizedPool(count, sides, like):
                return self.pool(like.sized(_certain(count), _certain(sides)))
            case Digits(count, places):
                one = (
                    {
                        (int("".join(map(str, faces))) * self.total, self.read(faces)): 1
                        for faces in product(range(1, 7), repeat=places)
                    }
                    if self.total
                    else self.pool(Pool(places, 6))
                )
                found = self.of(Number(0))
                for _each in range(count):
                    found = self.combined(found, one, add)
                return found
            case Wrapped(inner=inner) | Labelled(inner=inner):
                return self.combined(self.of(inner), self.of(Number(0)), lambda a, b: node.apply(a))
            case Operation(symbol, left, right):
                rule = OPERATIONS[symbol] if self.total else add
                return self.combined(self.of(left), self.of(right), rule)
        raise AssertionError(node)  # A formula has no repeat, and its names are bound first.

    def read(self, faces: Sequence[int]) -> Readings:
        return tuple(read_faces(*each, faces) for each in self.probes) if faces else self.nothing

    def joined(self, one: Readings, other: Readings) -> Readings:
        if one[0] is None or other[0] is None:
            return other if one[0] is None else one
        return tuple([rule(a, b) for rule, a, b in zip(self.rules, one, other, strict=True)])  # type: ignore[operator]

    def combined(self, one: Joint, other: Joint, rule: Callable[[int, int], int]) -> Joint:
        self.work.add(len(one) * len(other) * STEPS_TO_JOIN)
        found: Joint = Counter()
        for ((a, first), a_ways), ((b, second), b_ways) in product(one.items(), other.items()):
            found[rule(a, b), self.joined(first, second)] += a_ways * b_ways
        return found

    def pool(self, pool: Pool) -> Joint:
        """As `_trimmed_pool` deals them."""
        weights = pool.weights()
        self.work.add(len(weights) * pool.count**2 * STEPS_TO_JOIN)
        by_dealt: list[Joint] = [self.of(Number(0))] + [Counter() for _die in range(pool.count)]
        for value, weight in weights.items():
            score, faces = pool.score(value) * self.total, pool.faces_of(value)
            read = [self.read(faces * kept) for kept in range(pool.count + 1)]
            for dealt, upto, kept, ways in deals(pool, weight):
                self.work.add(len(by_dealt[dealt]) * STEPS_TO_JOIN)
                for (total, so_far), earlier in by_dealt[dealt].items():
                    by_dealt[upto][total + score * kept, self.joined(so_far, read[kept])] += (
                        earlier * ways
                    )
        return by_dealt[pool.count]


def _certain(node: Node) -> int:
    expression = Expression("", node)
    if expression.has_dice:
        raise Invalid(_("The faces of a rolled number of dice have no exact odds here."))
    [value] = totals_of(expression).weights
    return value
