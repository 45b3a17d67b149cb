"""One character's try at a move: what its @names stand for, and who may know that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.checking import stats_for
from rules.custom.definition.moves import Ask, AskType, Move, Outcome
from rules.custom.sheets import AnySheet
from rules.dice import Expression, Named, bound, parse_formula
from rules.dice.formulas import parse_condition, value_of
from rules.dice.syntax import Reading
from rules.errors import Invalid, Refusal
from rules.library.effects import OF_THE_TARGET
from rules.library.vocabulary import key_in
from rules.people import Actor
from rules.text import _, listed

Answers = Mapping[str, int | str]


@dataclass(frozen=True)
class Attempt:
    move: Move
    names: dict[str, Named]
    sources: dict[str, tuple[AnySheet, str]]  # for each name that is a field: whose, and which

    @classmethod
    def of(
        cls,
        move: Move,
        blueprint: Blueprint,
        sheet: AnySheet,
        asks: Answers,
        target: AnySheet | None,
    ) -> Self:
        answers = checked_answers(move, blueprint, asks)
        names = {a.key: Named(a.label, n) for a in move.asks if type(n := answers[a.key]) is int}
        sources = {key: (sheet, each) for key, each in answers.items() if isinstance(each, str)}
        named = {name for each in move.deciding for name in each.names}
        for name in named - answers.keys() - move.rolls.keys():
            key = name.removeprefix(OF_THE_TARGET)
            sources[name] = (target if target and key != name else sheet, key)
        numbers = {each.id: each.named_numbers() for each in (sheet, *filter(None, [target]))}
        for name, (whose, key) in sources.items():
            if found := numbers[whose.id].get(key):
                is_theirs = name.startswith(OF_THE_TARGET)
                label = _("the target's {number}", number=found.label) if is_theirs else found.label
                names[name] = found._replace(label=label)
        return cls(move, names, sources)

    def may_read(self, reader: Actor, formulas: list[Expression]) -> bool:
        """Whether these would show them no number that they can't read on its sheet."""
        used = (self.sources.get(name) for each in formulas for name in each.names)
        return all(s.sight(reader) >= s.sight_for_number(key) for s, key in filter(None, used))

    @property
    def rolls(self) -> list[Expression]:
        return [parse_formula(each) for each in self.move.rolls.values()]

    def check_numbers(self) -> None:
        for name in sorted(self.sources.keys() - self.names.keys()):
            raise Refusal(
                _("@{name} can't be worked out on that sheet.", name=self.sources[name][1])
            )

    def roll(self, name: str, totals: Mapping[str, int]) -> Expression:
        earlier = {key: Named(key, total) for key, total in totals.items()}
        return bound(parse_formula(self.move.rolls[name]), self.names | earlier)

    def outcome(self, totals: Mapping[str, int], read: Callable[[Reading], int]) -> Outcome:
        def number(name: str) -> int:
            return totals[name] if name in totals else self.names[name].amount

        for each in self.move.outcomes:
            if not each.when or value_of(parse_condition(each.when).root, number, read):
                return each
        raise AssertionError("The last has no condition.")


def checked_answers(move: Move, blueprint: Blueprint, given: Answers) -> dict[str, int | str]:
    for key in sorted(given.keys() - {each.key for each in move.asks}):
        message = _("{move} doesn't ask for “{key}”.", move=move.label, key=key)
        raise Invalid(message, field=f"asks.{key}")
    return {a.key: checked_answer(a, blueprint, given.get(a.key, a.default)) for a in move.asks}


def checked_answer(ask: Ask, blueprint: Blueprint, given: int | str | None) -> int | str:
    place = f"asks.{ask.key}"
    if ask.type is AskType.NUMBER:
        if isinstance(given, str):
            raise Invalid(_("This must be a whole number."), field=place)
        return given or 0
    stats = {each.key: each.label for each in stats_for(ask, blueprint)}
    if (key := key_in(stats, str(given or ""))) is None:
        raise Invalid(_("Choose one of these: {names}.", names=listed(stats.values())), field=place)
    return key
