"""Formulas and conditions that a GM writes, and the numbers that their @names stand for."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, StringConstraints, WithJsonSchema

from rules.dice.grammar import Grammar
from rules.dice.notation import as_text, check_length
from rules.dice.scanner import fault_at
from rules.dice.syntax import (
    OPERATIONS,
    Expression,
    Labelled,
    Node,
    Number,
    Operation,
    Reading,
    Reference,
    Wrapped,
    rebuilt,
)
from rules.errors import Invalid
from rules.text import _, listed

MOST_SUGGESTED = 12


class Named(NamedTuple):
    label: str
    amount: int


Names = Mapping[str, Named]


@lru_cache(maxsize=4096)
def name_for(label: str) -> str:
    """As a formula writes it: "Time travel" is @time_travel."""
    return re.sub(r"\W+", "_", label.casefold()).strip("_")


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Expression:
    """A sum, with no test and no comment."""
    return _to_the_end(Grammar(text))


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Expression:
    return _to_the_end(_Condition(text))


def _to_the_end(grammar: Grammar) -> Expression:
    check_length(grammar.typed)
    root = grammar.whole()
    if grammar.rest:
        grammar.expected(_("an operator such as + or the end"))
    return Expression(grammar.typed.strip(), root, typed=grammar.typed)


class _Condition(Grammar):
    def whole(self) -> Node:
        node = self.all_of()
        while self.take(r"or\b"):
            node = Operation("or", node, self.all_of())
        return node

    def all_of(self) -> Node:
        node = self.comparison()
        while self.take(r"and\b"):
            node = Operation("and", node, self.comparison())
        return node

    def comparison(self) -> Node:
        if self.take(r"not\b"):
            return Wrapped("not", self.comparison())
        node = self.sum()
        if symbol := self.take(r">=|<=|!=|==|[<>=≥≤≠]"):
            usual = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!="}.get(symbol[0], symbol[0])
            return Operation(usual, node, self.sum())
        return node

    def term(self) -> Node:
        called = self.take(r"(highest|lowest|count)\s*\(")
        return self.inside(lambda: self.reading(called[1])) if called else super().term()

    def reading(self, how: str) -> Reading:
        roll = self.reference()
        if how != "count":
            return Reading(how, roll)
        self.take(",") or self.expected(_("a comma, and the face to count"))
        low = self.whole_number(self.sum())
        return Reading(
            how, roll, (low, self.whole_number(self.sum())) if self.take(",") else (low,)
        )

    def pool(self, count: Node, *, counts: bool) -> Node:
        self.at -= 1
        self.fail(_("A condition rolls no dice. Give the move a roll, and use its name here."))


def check_names(expression: Expression, known: Collection[str]) -> None:
    for each in expression.references:
        if each.name not in known:
            message = _("There is no number named @{name} here.", name=each.name)
            if some := [f"@{name}" for name in known if "." not in name][:MOST_SUGGESTED]:
                message += " " + _("It could be {names}.", names=listed(some))
            raise fault_at(expression.typed, each.at, message)


def bound(expression: Expression, names: Names) -> Expression:
    """With its number and its label in the place of each @name."""
    if not expression.references:
        return expression
    check_names(expression, names)

    def swap(node: Node) -> Node | None:
        if not isinstance(node, Reference):
            return None
        return Labelled(Number(names[node.name].amount), names[node.name].label)

    test = expression.test and (expression.test[0], rebuilt(expression.test[1], swap))
    return replace(expression, root=rebuilt(expression.root, swap), test=test)


def value_of(
    node: Node, number: Callable[[str], int], read: Callable[[Reading], int] | None = None
) -> int:
    """Of a formula with no dice, or of a condition."""
    match node:
        case Number(value):
            return value
        case Reference(name):
            return number(name)
        case Operation(symbol, left, right):
            first = value_of(left, number, read)
            if (symbol, bool(first)) in (("and", False), ("or", True)):
                return bool(first)  # So that "@n != 0 and 6 / @n > 1" divides by no zero.
            return OPERATIONS[symbol](first, value_of(right, number, read))
        case Wrapped(inner=inner) | Labelled(inner=inner):
            return node.apply(value_of(inner, number, read))
        case Reading() if read:
            return read(node)
    raise Invalid(_("This can't roll dice."))


def read_faces(how: str, bounds: Sequence[int], faces: Sequence[int]) -> int:
    if how == "count":
        return sum(bounds[0] <= face <= bounds[-1] for face in faces)
    return (max if how == "highest" else min)(faces, default=0)


def renamed(text: str, names: Mapping[str, str], parse: Callable[[str], Expression]) -> str:
    """With these @names in place of the old ones, a target's included."""
    for each in reversed(parse(text).references):
        whose, dot, name = each.name.rpartition(".")
        if name in names:
            after = re.sub(r"^\w+(\.\w+)?", "", text[each.at + 1 :])
            text = f"{text[: each.at]}@{whose}{dot}{names[name]}{after}"
    return text


@dataclass(frozen=True)
class Picked:
    """A form builds this text from pickers."""

    dice: bool = True
    condition: bool = False
    signed: bool = False  # it is a gain or a loss
    of_a_target: bool = False  # it may read a target's numbers
    roll: bool = False  # it is a move's dice
    more: Callable[[Mapping[str, Any]], dict[str, str]] | None = None  # names, from the form


def _formula(text: str) -> str:
    parse_formula(text)
    return text


def _without_dice(text: str) -> str:
    if parse_formula(text).has_dice:
        raise Invalid(_("This is worked out from the sheet, so it can't roll dice."))
    return text


def _condition(text: str) -> str:
    parse_condition(text)
    return text


_Text = Annotated[str, StringConstraints(strip_whitespace=True)]
# One schema for both ways, or each model that holds one would be two in OpenAPI, with new names.
_OR_A_NUMBER = WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "integer"}]})
_Typed = Annotated[_Text, BeforeValidator(as_text), _OR_A_NUMBER]
Formula = Annotated[_Typed, AfterValidator(_formula), Picked()]
Sum = Annotated[_Typed, AfterValidator(_without_dice), Picked(dice=False)]
Condition = Annotated[_Text, AfterValidator(_condition), Picked(dice=False, condition=True)]
