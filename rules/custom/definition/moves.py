"""A move: what it asks, what it rolls, and what can come of that."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AliasChoices, Field, model_validator

from rules.custom.definition.fields import EITHER, MOST_OPTIONS, Key, Text, optional
from rules.dice import Expression, Formula, parse_formula
from rules.dice.formulas import Condition, parse_condition
from rules.errors import Invalid
from rules.fields import Choice, Line, Model, Name, Positive, Signed
from rules.library.effects import OF_THE_TARGET
from rules.library.mechanics import Effects, Subject
from rules.text import _

MOST_ASKS = 6
MOST_ROLLS = 4
MOST_OUTCOMES = 12
SECRET = "?"  # for a player, in place of a formula that names a field of the GM's


class AskType(Choice):
    NUMBER = "number", _("A number")
    STAT = "stat", _("Which stat")


class Ask(Model):
    key: Key
    label: Name = Field(title=_("Question"))
    type: AskType = Field(AskType.NUMBER, title=_("The answer is"))
    default: Annotated[Signed | Key | None, EITHER] = optional(
        _("Usually"), "A number, or a field's key."
    )
    options: list[Key] = Field(
        [],
        max_length=MOST_OPTIONS,
        validation_alias=AliasChoices("options", "fields"),
        description="For a stat: the keys of the fields to choose from. By default, any number.",
    )

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.options or isinstance(self.default, str):
            self.type = AskType.STAT
        if self.type is AskType.STAT and isinstance(self.default, int):
            raise Invalid(_("This must name one of the sheet's numbers."), field="default")
        return self


class Outcome(Model):
    label: Name = Field(title=_("Name"))
    when: Condition | None = optional(_("When"), "The last outcome has none.")
    success: bool = Field(False, title=_("Counts as a success"))
    text: Line = Field("", title=_("What it means"))
    effects: Effects = []


class Cost(Model):
    field: Key = Field(description="A number or a meter that its player can see.")
    amount: Positive = 1


class Move(Model):
    key: Key
    label: Name = Field(title=_("Name"))
    text: Text = Field("", title=_("When to make it"))
    cost: Cost | None = optional(_("It costs"), "Paid whatever the outcome.")
    asks: list[Ask] = Field([], max_length=MOST_ASKS)
    rolls: dict[Key, Formula] = Field({}, max_length=MOST_ROLLS, description="Made in this order.")
    outcomes: list[Outcome] = Field(min_length=1, max_length=MOST_OUTCOMES)

    @model_validator(mode="after")
    def _has_one_outcome_for_any_roll(self) -> Self:
        *others, last = self.outcomes
        for place, outcome in enumerate(others):
            if not outcome.when:
                message = _("Say when “{name}” happens. Only the last outcome needs nothing.")
                raise Invalid(message.format(name=outcome.label), field=f"outcomes.{place}.when")
            if any(each.label == outcome.label for each in self.outcomes[place + 1 :]):
                message = _("“{name}” is there twice.", name=outcome.label)
                raise Invalid(message, field=f"outcomes.{place}.label")
        if last.when:
            message = _("The last outcome is what happens otherwise, so it can have no condition.")
            raise Invalid(message, field=f"outcomes.{len(others)}.when")
        return self

    @property
    def deciding(self) -> Iterator[Expression]:
        """Its rolls and its conditions."""
        yield from (parse_formula(each) for each in self.rolls.values() if each != SECRET)
        conditions = (each.when for each in self.outcomes)
        yield from (parse_condition(each) for each in conditions if each and each != SECRET)

    def uses(self, key: str) -> bool:
        named = {name.removeprefix(OF_THE_TARGET) for each in self.deciding for name in each.names}
        changed = {effect.field for outcome in self.outcomes for effect in outcome.effects}
        changed |= {self.cost.field} if self.cost else set()
        return key in {*named, *changed, *(each for ask in self.asks for each in ask.options)}

    @property
    def reads_a_target(self) -> bool:
        return any(name.startswith(OF_THE_TARGET) for each in self.deciding for name in each.names)

    @property
    def needs_a_target(self) -> bool:
        effects = (effect for outcome in self.outcomes for effect in outcome.effects)
        aimed = (
            each.on is Subject.TARGET or f"@{OF_THE_TARGET}" in str(each.by) for each in effects
        )
        return self.reads_a_target or any(aimed)
