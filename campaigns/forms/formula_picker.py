"""A formula as a few pickers: a number, some dice, and a number from a sheet, gained or lost."""

import re
from typing import NamedTuple, Self

from django.http import QueryDict

DICE = (
    "1d2",
    "1d3",
    "1d4",
    "1d6",
    "1d8",
    "1d10",
    "1d12",
    "1d20",
    "2d4",
    "2d6",
    "2d8",
    "3d6",
    "4d6",
)
LOSS = re.compile(r"-(?:\((.*)\)|([^+]*))")
TERMS = re.compile(r"(?:(\d+d\d+)(?:\+|$))?(?:@([\w.]+)(?:\+|$))?(\d*)")


class Pickers(NamedTuple):
    dice: str = ""
    number: str = ""  # the name of one on a sheet
    amount: str = ""
    loses: bool = False

    @classmethod
    def posted(cls, data: QueryDict, name: str) -> Self:
        dice, number, amount, way = (data.get(f"{name}.{part}", "").strip() for part in cls._fields)
        return cls(dice, number, amount, bool(way))

    @classmethod
    def showing(cls, formula: str) -> Self | None:
        """Nothing, for a formula that pickers can't build."""
        plain = formula.replace(" ", "").replace("−", "-")
        loss = LOSS.fullmatch(plain)
        terms = TERMS.fullmatch(loss[1] or loss[2] or "" if loss else plain)
        if terms is None or plain.endswith(("+", "-")):
            return None
        return cls(terms[1] or "", terms[2] or "", terms[3], bool(loss))

    @property
    def formula(self) -> str:
        terms = [
            each for each in (self.dice, self.number and f"@{self.number}", self.amount) if each
        ]
        written = " + ".join(terms)
        if not (self.loses and terms):
            return written
        return f"-({written})" if len(terms) > 1 else f"-{written}"


class Written(str):
    """A formula that its writer chose to type, so the form goes on showing it as text."""


def read_formula(data: QueryDict, name: str) -> str:
    """Whichever the form was showing: the text, or the pickers."""
    formula = data[name] if name in data else Pickers.posted(data, name).formula
    return Written(formula) if f"{name}.written" in data else str(formula)
