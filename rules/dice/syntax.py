"""A parsed formula. One tree gives its value, its working and its odds."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.dice.pools import COMPARISONS, Pool
from rules.errors import Invalid
from rules.text import _, number

LARGEST_TOTAL = 10**15  # whole numbers stay exact in any JSON reader
EXACTLY_OVER = "÷"  # inside floor() and ceil(), which round once, at the end
SYMBOLS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", "!=": "≠"}


def _checked(value: Any) -> Any:
    if abs(value) > LARGEST_TOTAL:
        raise Invalid(_("This comes to more than {limit:,}.", limit=LARGEST_TOTAL))
    return value


def _divisor(value: Any) -> Any:
    if value == 0:
        raise Invalid(_("This divides by zero."))
    return value


OPERATIONS: dict[str, Callable[[Any, Any], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: _checked(left * right),
    "/": lambda left, right: left // _divisor(right),
    EXACTLY_OVER: lambda left, right: _checked(Fraction(left) / _divisor(right)),
    "min": min,
    "max": max,
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
    **COMPARISONS,
}
WRAPPINGS: dict[str, tuple[Callable[[Any], int], str]] = {
    "-": (operator.neg, "−{}"),
    "(": (operator.pos, "({})"),
    "floor": (math.floor, "floor({})"),
    "ceil": (math.ceil, "ceil({})"),
    "not": (operator.not_, "not {}"),
}


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Reference:
    """@skill, or @target.toughness."""

    name: str
    at: int  # its place in the text


@dataclass(frozen=True)
class SizedPool:
    """Dice whose count or size is worked out."""

    count: "Node"
    sides: "Node"
    like: Pool


@dataclass(frozen=True)
class Digits:
    """d66 or d666, rolled `count` times."""

    count: int
    places: int


@dataclass(frozen=True)
class Wrapped:
    how: str  # a key of WRAPPINGS
    inner: "Node"

    def apply(self, value: int) -> int:
        return WRAPPINGS[self.how][0](value)

    def around(self, inner: str) -> str:
        return WRAPPINGS[self.how][1].format(inner)


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    label: str

    def apply(self, value: int) -> int:
        return value

    def around(self, inner: str) -> str:
        return f"{inner} {self.label}"


@dataclass(frozen=True)
class Operation:
    symbol: str  # a key of OPERATIONS
    left: "Node"
    right: "Node"

    def between(self, left: str, right: str) -> str:
        if self.symbol in ("min", "max"):
            return f"{self.symbol}({left}, {right})"
        if self.symbol == "+" and right.startswith("−") and isinstance(self.right, Labelled):
            return f"{left} − {right[1:]}"
        return f"{left} {SYMBOLS.get(self.symbol, self.symbol)} {right}"


@dataclass(frozen=True)
class Repeat:
    """3#1d20. It is only ever the root."""

    times: int
    inner: "Node"


@dataclass(frozen=True)
class Reading:
    """highest(@r), lowest(@r) or count(@r, 4, 6), of a roll's kept dice."""

    how: str
    roll: Reference
    bounds: tuple["Node", ...] = ()  # of the faces to count


Node = (
    Number
    | Reference
    | Pool
    | SizedPool
    | Digits
    | Wrapped
    | Labelled
    | Operation
    | Repeat
    | Reading
)


def nodes(node: Node) -> Iterator[Node]:
    """Itself, and all that is inside it."""
    found = [node]
    for each in found:  # It grows as it is read.
        match each:
            case Wrapped(inner=inner) | Labelled(inner=inner) | Repeat(inner=inner):
                found.append(inner)
            case Operation(_, one, other) | SizedPool(one, other):
                found += [one, other]
            case Reading(_, roll, bounds):
                found += [roll, *bounds]
    return iter(found)


def rebuilt(node: Node, swap: Callable[[Node], Node | None]) -> Node:
    """With whatever `swap` gives for a node in its place."""
    if swapped := swap(node):
        return swapped
    match node:
        case Wrapped(inner=inner) | Labelled(inner=inner) | Repeat(inner=inner):
            return replace(node, inner=rebuilt(inner, swap))
        case Operation(symbol, left, right):
            return Operation(symbol, rebuilt(left, swap), rebuilt(right, swap))
        case SizedPool(count, sides, like):
            return SizedPool(rebuilt(count, swap), rebuilt(sides, swap), like)
        case Reading(how, roll, bounds):
            return Reading(how, roll, tuple(rebuilt(each, swap) for each in bounds))
    return node


def written(node: Node) -> str:
    """Before any die is thrown: "2d6 + 1 Nerve"."""
    match node:
        case Number(value):
            return number(value)
        case Reference(name):
            return f"@{name}"
        case Pool(count, sides):
            return f"{count}d{'F' if node.fate else sides}{node.manner}"
        case SizedPool(count, sides, like):
            return f"{written(count)}d{'F' if like.fate else written(sides)}{like.manner}"
        case Digits(count, places):
            return f"{count}d{'6' * places}"
        case Wrapped(inner=inner) | Labelled(inner=inner):
            return node.around(written(inner))
        case Operation(_, left, right):
            return node.between(written(left), written(right))
        case Repeat(times, inner):
            return f"{times}#{written(inner)}"
        case Reading(how, roll, bounds):
            return f"{how}({', '.join(map(written, (roll, *bounds)))})"


@dataclass(frozen=True)
class Expression:
    text: str  # as typed, less any command or comment
    root: Node
    test: tuple[str, Node] | None = None
    comment: str = ""
    typed: str = ""  # all of it

    @cached_property
    def nodes(self) -> list[Node]:
        return [*nodes(self.root), *(nodes(self.test[1]) if self.test else ())]

    @cached_property
    def references(self) -> list[Reference]:
        found = (each for each in self.nodes if isinstance(each, Reference))
        return sorted(found, key=lambda each: each.at)

    @property
    def names(self) -> set[str]:
        return {each.name for each in self.references}

    @property
    def has_dice(self) -> bool:
        return any(isinstance(each, Pool | SizedPool | Digits) for each in self.nodes)
