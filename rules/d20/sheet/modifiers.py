"""The named bonuses and penalties of a roll, and how their sum is written."""

from collections.abc import Iterable

from rules.fields import Model
from rules.text import number, signed


class Modifier(Model):
    name: str
    amount: int


def modifiers(amounts: Iterable[tuple[str, int]]) -> list[Modifier]:
    return [Modifier(name=name, amount=amount) for name, amount in amounts if amount]


def total_of(terms: Iterable[Modifier]) -> int:
    return sum(term.amount for term in terms)


def working(first: int | str, terms: Iterable[Modifier]) -> str:
    """11 + 3 Larceny − 2 Drunk"""
    start = number(first) if isinstance(first, int) else first
    return " ".join([start, *(f"{signed(term.amount)} {term.name}" for term in terms)])


def summed(first: int, terms: list[Modifier]) -> str:
    """11 + 3 Larceny = 14"""
    return f"{working(first, terms)} = {number(first + total_of(terms))}"
