"""Makes effects happen. None sets off another: what one afflicts with bites from the next round."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby

from pydantic import Field

from rules.dice import Expression, Named, Names, bound, parse_formula
from rules.errors import Invalid, Refusal
from rules.fields import Model
from rules.library.mechanics import Effect, EffectKind, Subject
from rules.library.sentences import formula_in_words
from rules.library.vocabulary import vocabulary_of
from rules.people import ANY_MEMBER, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.tables import roll_on, table_named
from rules.text import _, listed

OF_THE_TARGET = "target."


class Happened(Model):
    do: EffectKind
    character: str | None = Field(None, description="Whom it befell.")
    name: str = ""
    words: str


def happenings_in_words(happened: Iterable[Happened]) -> str:
    """Wolf: −3 Hp and Poisoned. The torches go out."""
    said = []
    for (character, name), run in groupby(happened, lambda each: (each.character, each.name)):
        words = [each.words for each in run]
        said += [_("{name}: {effects}.", name=name, effects=listed(words))] if character else words
    return " ".join(each if each.endswith((".", "!", "?", "”")) else f"{each}." for each in said)


class Casting:
    """One use of something that has effects."""

    def __init__(self, play: Play, source: Sheet, cause: str, more: Names | None = None) -> None:
        """`more` are names beside the sheet's, such as a move's rolls."""
        self.play, self.source, self.cause, self.more = play, source, cause, more or {}
        self.words = vocabulary_of(play)

    def run(self, effects: Sequence[Effect], targets: Sequence[Sheet]) -> list[Happened]:
        """Each target's in turn, and then the rest. That is the order of their dice."""
        if not targets and any(each.is_aimed and each.on is Subject.TARGET for each in effects):
            raise Invalid(_("{name} needs a target.", name=self.cause), field="targets")
        happened = [each for target in targets for each in self.on_target(effects, target)]
        happened += self.the_rest(effects, targets[0] if targets else None)
        for sheet in (*targets, self.source):
            self.words.settle(sheet)
        return happened

    def on_target(self, effects: Sequence[Effect], target: Sheet) -> list[Happened]:
        return [self.one(each, target, target) for each in effects if each.is_aimed]

    def the_rest(self, effects: Sequence[Effect], target: Sheet | None) -> list[Happened]:
        rest = (each for each in effects if not (target and each.is_aimed))
        return [self.one(each, self.source, target or self.source) for each in rest]

    def one(self, effect: Effect, subject: Sheet, target: Sheet) -> Happened:
        match effect.do:
            case EffectKind.SAY:
                return Happened(do=effect.do, words=str(effect.text))
            case EffectKind.TABLE:
                return Happened(do=effect.do, words=self.roll_table(str(effect.table)))
            case EffectKind.AFFLICT:
                words = self.afflict(subject, str(effect.name), effect.rounds)
            case EffectKind.CURE:
                words = self.cure(subject, str(effect.name))
            case EffectKind.CHANGE:
                words = self._change(effect, subject, target)
        return Happened(do=effect.do, character=subject.id, name=subject.name, words=words)

    def roll_table(self, name: str) -> str:
        table = table_named(self.play, name)
        if table is None or (table.hidden and self.source.owner in self.play.players):
            return _("The GM judges a roll on “{table}”.", table=name)
        return roll_on(self.play, table).text

    def _change(self, effect: Effect, subject: Sheet, target: Sheet) -> str:
        formula, field = parse_formula(str(effect.by)), str(effect.field)
        label = self.words.label(field)
        secrets = [name for name in formula.names if not self._is_open(name, target)]
        of_target = any(name.startswith(OF_THE_TARGET) for name in secrets)
        if of_target and subject is not target:  # The change itself would tell the number.
            return _("the GM judges the change to {number}", number=label)
        try:
            with self.in_secret() if secrets else nullcontext():
                amount = self.amount(self._bound(formula, target), f"{self.cause}: {label}")
        except Invalid as fault:
            # A refusal leaves no entry, so it would be a free way to test a secret number.
            return _("a change to {number}", number=label) if secrets else self.failed(fault)
        if amount is None:
            return f"{formula_in_words(self.words, formula.text)} {label}"
        words = self.change(subject, field, amount)
        return _("a change to {number}", number=label) if of_target else words

    def _whose(self, name: str, target: Sheet) -> tuple[Sheet, str]:
        sheet = target if name.startswith(OF_THE_TARGET) else self.source
        return sheet, name.removeprefix(OF_THE_TARGET)

    def _is_open(self, name: str, target: Sheet) -> bool:
        """To all who read the entry."""
        sheet, key = self._whose(name, target)
        own = sheet.hidden and self.play.has_named(sheet)
        sight = Sight.OWNER if own else sheet.sight(ANY_MEMBER)
        return name in self.more or sight >= sheet.sight_for_number(key)

    def _bound(self, formula: Expression, target: Sheet) -> Expression:
        """A number that the sheet lacks counts as 0."""
        names = {}
        for name in formula.names:
            sheet, key = self._whose(name, target)
            found = self.more.get(name) or self.numbers_of(sheet).get(key)
            names[name] = found or Named(self.words.label(key), 0)
        return bound(formula, names)

    # A round's end does these in its own way.

    def numbers_of(self, sheet: Sheet) -> Names:
        return sheet.named_numbers()

    def in_secret(self) -> AbstractContextManager[object]:
        return self.play.dice.off_the_log()

    def amount(self, formula: Expression, label: str) -> int | None:
        return self.play.dice.amount(formula, label)

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        return self.words.change(sheet, field, amount)

    def afflict(self, sheet: Sheet, name: str, rounds: int | None) -> str:
        return self.words.afflict(sheet, name, rounds, self.source)

    def cure(self, sheet: Sheet, name: str) -> str:
        return self.words.cure(sheet, name)

    def failed(self, fault: Invalid) -> str:
        raise Refusal(f"{self.cause}: {fault.detail}")


def change_in_words(label: str, amount: int) -> str:
    if amount == 0:
        return _("no change to {number}", number=label)
    return f"{'+' if amount > 0 else '−'}{abs(amount)} {label}"
