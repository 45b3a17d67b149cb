"""A parsed dice expression."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Invalid
from rules.text import _

LARGEST_TOTAL = 10**15  # whole numbers stay exact in any JSON reader


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Invalid(_("This divides by zero."))
    return left // right


def _multiply(left: int, right: int) -> int:
    if abs(left * right) > LARGEST_TOTAL:
        raise Invalid(_("This comes to more than {limit:,}.", limit=LARGEST_TOTAL))
    return left * right


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Pool:
    """Like dice, summed or counted. Any chain of keeps and drops trims the two ends."""

    count: int
    sides: int
    drop_low: int = 0
    drop_high: int = 0
    counting: tuple[str, int] | None = None

    def score(self, face: int) -> int:
        """What one kept die adds to the total."""
        if self.counting is None:
            return face
        comparison, threshold = self.counting
        return int(COMPARISONS[comparison](face, threshold))


@dataclass(frozen=True)
class Digits:
    """d66 or d666, rolled `count` times."""

    count: int
    places: int


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    label: str


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Node"
    right: "Node"


Node = Number | Pool | Digits | Negative | Brackets | Labelled | Operation


@dataclass(frozen=True)
class Expression:
    text: str  # as typed, less any command or comment
    root: Node
    test: tuple[str, Node] | None
    comment: str
