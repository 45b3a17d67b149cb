"""Dice notation, formulas, rolling and exact odds."""

from importlib.resources import files

from rules.dice.formulas import Formula, Named, Names, bound, parse_formula
from rules.dice.notation import Amount, Notation, parse
from rules.dice.odds import Distribution, chance_of, distribution, success_chance, totals_of
from rules.dice.rolling import Dice, Die, Roll
from rules.dice.syntax import Expression, written

MANUAL = (files(__name__) / "notation.md").read_text(encoding="utf-8")

__all__ = [
    "MANUAL",
    "Amount",
    "Dice",
    "Die",
    "Distribution",
    "Expression",
    "Formula",
    "Named",
    "Names",
    "Notation",
    "Roll",
    "bound",
    "chance_of",
    "distribution",
    "parse",
    "parse_formula",
    "success_chance",
    "totals_of",
    "written",
]
