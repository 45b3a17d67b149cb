"""Dice notation, rolling and exact odds."""

from importlib.resources import files

from rules.dice.notation import Amount, Notation, parse
from rules.dice.odds import Distribution, distribution, success_chance
from rules.dice.rolling import Dice, Die, Roll

MANUAL = (files(__name__) / "notation.md").read_text(encoding="utf-8")

__all__ = [
    "MANUAL",
    "Amount",
    "Dice",
    "Die",
    "Distribution",
    "Notation",
    "Roll",
    "distribution",
    "parse",
    "success_chance",
]
