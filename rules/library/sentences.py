"""Reads a modifier or an effect back as a sentence."""

import re
from collections.abc import Iterable

from rules.dice.formulas import parse_formula
from rules.dice.syntax import Operation, Wrapped, written
from rules.library.mechanics import Effect, EffectKind, Modifier, Subject
from rules.library.vocabulary import Vocabulary
from rules.text import _, number

NAME = re.compile(r"@(target\.)?(\w+)")


def in_words(words: Vocabulary, notation: str) -> str:
    """With labels in the place of @names."""

    def label(found: re.Match[str]) -> str:
        said = _("the target's {number}") if found[1] else "{number}"
        return said.format(number=words.label(found[2]))

    return NAME.sub(label, notation)


def formula_in_words(words: Vocabulary, formula: str) -> str:
    return in_words(words, written(parse_formula(formula).root))


def modifier_in_words(words: Vocabulary, modifier: Modifier) -> str:
    when = words.occasions.get(modifier.when)
    said = _("{amount} to {thing} {when}.") if when else _("{amount} to {thing}.")
    amount = f"+{modifier.amount}" if modifier.amount >= 0 else number(modifier.amount)
    return said.format(amount=amount, thing=words.label(modifier.to), when=_(when or ""))


def effect_in_words(words: Vocabulary, effect: Effect, who: str = "") -> str:
    """`who` is whom it befalls, where there is never a target."""
    who = who or (effect.on or Subject.TARGET).label
    name = words.label(effect.name or "")
    match effect.do:
        case EffectKind.CHANGE:
            return _change(words, effect, who)
        case EffectKind.AFFLICT if effect.rounds:
            said = _("{who} gets {name} for a round.")
            said = said if effect.rounds == 1 else _("{who} gets {name} for {rounds} rounds.")
            return said.format(who=who, name=name, rounds=effect.rounds)
        case EffectKind.AFFLICT:
            return _("{who} gets {name}.", who=who, name=name)
        case EffectKind.CURE:
            return _("{who} is rid of {name}.", who=who, name=name)
        case EffectKind.TABLE:
            return _("A roll on “{table}”.", table=effect.table)
    return str(effect.text)


def _change(words: Vocabulary, effect: Effect, who: str) -> str:
    root, said = parse_formula(str(effect.by)).root, _("{who} gains {amount} {number}.")
    if effect.is_a_loss:
        assert isinstance(root, Wrapped)
        root, said = root.inner, _("{who} loses {amount} {number}.")
    amount = in_words(words, written(root))
    if amount.startswith("−"):
        said = _("{who} has {number} changed by {amount}.")
    elif isinstance(root, Operation) and root.symbol not in ("min", "max"):
        amount = f"({amount})"
    said = said.format(who=who, amount=amount, number=words.label(str(effect.field)))
    return re.sub(r"([!?])\.$", r"\1", said)


def mechanics_in_words(
    words: Vocabulary, modifiers: Iterable[Modifier], effects: Iterable[Effect] = (), who: str = ""
) -> list[str]:
    return [
        *(modifier_in_words(words, each) for each in modifiers),
        *(effect_in_words(words, each, who) for each in effects),
    ]
