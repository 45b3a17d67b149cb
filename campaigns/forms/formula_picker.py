"""A formula as a few pickers. Each picker's value is its own piece of the formula."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.dice.formulas import Picked

Pieces = dict[str, str]  # by picker
Choices = dict[str, str]  # labels, by piece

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
SIDES = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
NAME = r"@[\w.]+"
TERMS = {
    "dice": r"\+(\d+d\d+)",
    "plus": rf"\+({NAME})",
    "more": rf"\+({NAME})",
    "minus": rf"-({NAME})",
    "amount": r"\+?(-?\d+)",
}


class Picker(NamedTuple):
    name: str
    label: str
    choices: Choices | None = None  # with none, it is a box for a number


class Sums:
    """A number, some dice and some numbers from a sheet, added up."""

    def __init__(self, picked: Picked) -> None:
        self.terms: tuple[str, ...] = (
            ("dice", "plus", "amount") if picked.dice else ("amount", "plus", "more", "minus")
        )

    def pickers(self, numbers: Choices) -> list[Picker]:
        names = {"": "—"} | numbers
        terms = [
            Picker("amount", _("Amount")),
            Picker("dice", _("Plus dice"), {"": "—"} | dict(zip(DICE, DICE, strict=True))),
            Picker("plus", _("Plus"), names),
            Picker("more", _("And plus"), names),
            Picker("minus", _("Minus"), names),
        ]
        return [each for each in terms if each.name in self.terms]

    def read(self, plain: str) -> Pieces | None:
        """Nothing, for a formula that these pickers can't build."""
        found: Pieces = {}
        for term in re.findall(r"[+-][^+-]*", plain if plain[:1] in "+-" else f"+{plain}"):
            fits = ((name, re.fullmatch(TERMS[name], term)) for name in self.terms)
            name, match = next(
                (each for each in fits if each[1] and each[0] not in found), ("", None)
            )
            if match is None:
                return None
            found[name] = match[1]
        return found

    def write(self, pieces: Mapping[str, str]) -> str:
        terms = (
            f"{'-' * (name == 'minus')}{pieces[name]}" for name in self.terms if pieces.get(name)
        )
        return " + ".join(terms).replace("+ -", "- ")


class Changes(Sums):
    """Such a sum, gained or lost."""

    def pickers(self, numbers: Choices) -> list[Picker]:
        way = Picker("loses", _("Up or down"), {"": _("Gains"), "-": _("Loses")})
        return [way, *super().pickers(numbers)]

    def read(self, plain: str) -> Pieces | None:
        loss = re.fullmatch(r"-\((.+)\)|-([^+-]+)", plain)
        found = super().read(loss[1] or loss[2] if loss else plain)
        return found and found | {"loses": "-" if loss else ""}

    def write(self, pieces: Mapping[str, str]) -> str:
        written = super().write(pieces)
        if not (written and pieces.get("loses")):
            return written
        return f"-({written})" if re.search("[ -]", written) else f"-{written}"


class Rolls(Sums):
    """Some dice, how they are read, and what is added."""

    HEAD = re.compile(
        rf"\(?(?:(?P<count>\d+)|\((?P<stat>\d+|{NAME})(?:\+(?P<extra>{NAME}))?\))"
        r"(?P<die>d\d+|dF)(?P<way>kh|kl|!|>=\d+)?\)?"
    )

    def __init__(self, picked: Picked) -> None:
        self.terms = ("plus", "more", "minus", "amount")

    def pickers(self, numbers: Choices) -> list[Picker]:
        counts = {str(n): str(n) for n in range(1, 11)} | numbers
        dice = {"": "—"} | dict(zip(SIDES, SIDES, strict=True)) | {"dF": _("Fate dice")}
        ways = {"": _("Add them up"), "kh": _("Keep the highest"), "kl": _("Keep the lowest")}
        ways |= {"!": _("Add, exploding")}
        ways |= {f">={n}": _("Count those of %d or more") % n for n in range(2, 11)}
        amount, *names = super().pickers(numbers)
        return [
            Picker("count", _("How many dice"), counts),
            Picker("extra", _("And as many as"), {"": "—"} | numbers),
            Picker("die", _("Which dice"), dice),
            Picker("way", _("And then"), ways),
            *names,
            amount._replace(label=_("Plus an amount")),
        ]

    def read(self, plain: str) -> Pieces | None:
        if (head := self.HEAD.match(plain)) is None:
            return None
        pieces = {name: piece or "" for name, piece in head.groupdict().items()}
        pieces["count"] += pieces.pop("stat")
        rest = plain[head.end() :]
        added = super().read(rest) if rest[:1] in "+-" else None
        same = self.write(pieces).replace(" ", "") == head[0]
        return pieces | added if same and added is not None else None

    def write(self, pieces: Mapping[str, str]) -> str:
        if not pieces.get("die"):
            return ""
        count = " + ".join(filter(None, [pieces.get("count") or "1", pieces.get("extra")]))
        dice = (
            f"{count if count.isdecimal() else f'({count})'}{pieces['die']}{pieces.get('way', '')}"
        )
        added = super().write(pieces)
        return " + ".join(filter(None, [f"({dice})" if ">" in dice else dice, added])).replace(
            "+ -", "- "
        )


class Conditions(Sums):
    """Something of a roll's or a sheet's, compared with a sum."""

    HEAD = re.compile(rf"(?P<what>{NAME}|\w+\({NAME}(?:,\d+)?\))(?P<how>[<>]=?|=)")

    def __init__(self, picked: Picked) -> None:
        self.terms = ("amount", "plus")

    def pickers(self, numbers: Choices) -> list[Picker]:
        ways = {">=": _("at least"), "<=": _("at most"), "=": _("exactly")}
        ways |= {">": _("more than"), "<": _("less than")}
        plain = {piece: label for piece, label in numbers.items() if piece.startswith("@")}
        return [
            Picker("what", _("If"), {"": "—"} | numbers),
            Picker("how", _("Is"), ways),
            *super().pickers(plain),
        ]

    def read(self, plain: str) -> Pieces | None:
        if (head := self.HEAD.match(plain)) is None:
            return None
        against = super().read(plain[head.end() :])
        return head.groupdict() | against if against else None

    def write(self, pieces: Mapping[str, str]) -> str:
        what, against = pieces.get("what"), super().write(pieces) or "0"
        return f"{what} {pieces.get('how') or '>='} {against}" if what else ""


def builder_for(picked: Picked) -> Sums:
    kind = (
        Conditions
        if picked.condition
        else Rolls
        if picked.roll
        else Changes
        if picked.signed
        else Sums
    )
    return kind(picked)


def pieces_of(picked: Picked, formula: str) -> Pieces | None:
    plain = formula.replace(" ", "").replace("−", "-")
    return builder_for(picked).read(plain) if plain else {}


class Written(str):
    """A formula that its writer chose to type, so the form goes on showing it as text."""


def read_formula(picked: Picked, data: QueryDict, name: str) -> str:
    """Whichever the form was showing: the text, or the pickers."""
    builder = builder_for(picked)
    pieces = {
        each.name: data.get(f"{name}.{each.name}", "").strip() for each in builder.pickers({})
    }
    formula = str(data[name]) if name in data else builder.write(pieces)
    return Written(formula) if f"{name}.written" in data else formula
