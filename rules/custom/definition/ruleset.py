"""The whole definition, and the record that keeps it."""

from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.fields import SheetField, Value
from rules.custom.definition.moves import Move
from rules.dice import parse_formula
from rules.fields import Line, Model, Prose
from rules.people import Sight
from rules.play import Play
from rules.records import Record
from rules.text import _

MOST_FIELDS = 100
MOST_MOVES = 60


class Definition(Model):
    name: Line = Field("", max_length=100, title=_("The game's name"))
    about: Prose = Field("", title=_("Its rules, in your words"))
    fields: list[SheetField] = Field([], max_length=MOST_FIELDS)
    moves: list[Move] = Field([], max_length=MOST_MOVES)

    def users_of(self, key: str) -> list[str]:
        """The labels of the fields and moves that can't do without this field."""
        fields = (
            f
            for f in self.fields
            for text in (f.formula, f.max)
            if isinstance(text, str) and key in parse_formula(text).names
        )
        return [*(each.label for each in fields), *(m.label for m in self.moves if m.uses(key))]


class Slot(Model):
    """Where sheets keep a field's values, whatever its key becomes."""

    id: str
    start: Value | None = None  # for the sheets that were there before it
    secrecy: Sight = Sight.OPEN  # of the values that it holds


class Ruleset(Record):
    """It holds the GM's fields, so players get it only through `as_read_by`."""

    stored_as = "ruleset"
    noun = _("definition")
    single = True
    public = False
    narrated = False

    definition: Definition = Definition()
    slots: dict[str, Slot] = {}  # by key, those of removed fields too
    roll_order: dict[str, list[str]] = {}  # by move, since PostgreSQL sorts a mapping's keys

    @model_validator(mode="after")
    def _put_rolls_in_order(self) -> Self:
        for move in self.definition.moves:
            names = (*self.roll_order.get(move.key, ()), *move.rolls)
            move.rolls = {name: move.rolls[name] for name in names if name in move.rolls}
        return self

    @cached_property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.definition.fields)


def ruleset_of(play: Play) -> Ruleset:
    return play.one(Ruleset)


def definition_of(play: Play) -> Definition:
    return ruleset_of(play).definition
