"""Reads the rules that a row states in words: "Sly (+1 Cunning, −1 Will)", "the highest Luck"."""

import re
from typing import NamedTuple

from rules.maid.sheets.attributes import Attribute

ATTRIBUTE = "|".join(Attribute)
LONGEST_NAME, LONGEST_LINE = 100, 500

PARTS = re.compile(r"(.+?)(?: *\(([^()]*)\))?(?: *(?::\s|\s[—–-]\s)(.*))?", re.DOTALL)
SHIFT = re.compile(rf"([-+−–]) ?([0-9]{{0,2}}) ?({ATTRIBUTE})", re.IGNORECASE | re.ASCII)
AIM = re.compile(rf"\b(highest|lowest) ({ATTRIBUTE})\b", re.IGNORECASE | re.ASCII)

Shifts = dict[Attribute, int]


class Parts(NamedTuple):
    """Name (term, term): text"""

    name: str
    terms: list[str]
    text: str


def parts_of(row: str) -> Parts:
    found = PARTS.fullmatch(row.strip())
    assert found is not None  # No row is empty.
    name, terms, text = (group.strip() for group in found.groups(""))
    return Parts(name, [term.strip() for term in re.split("[,;]", terms) if term.strip()], text)


def amount(sign: str, digits: str) -> int:
    return int(digits or 1) * (1 if sign == "+" else -1)


def shifts_in(terms: list[str]) -> Shifts:
    found = filter(None, map(SHIFT.fullmatch, terms))
    return {Attribute(each[3].lower()): amount(each[1], each[2]) for each in found}


class Aim(NamedTuple):
    attribute: Attribute
    highest: bool


def aim_of(row: str) -> Aim | None:
    found = AIM.search(row)
    return Aim(Attribute(found[2].lower()), found[1].lower() == "highest") if found else None


def clipped(text: str, limit: int = LONGEST_LINE) -> str:
    """A row can be longer than the place on a sheet that it goes to."""
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"
