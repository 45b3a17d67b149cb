"""A definition's parts, read back as sentences."""

import re
from typing import NamedTuple

from rules.custom.definition.fields import FieldType, SheetField
from rules.custom.definition.moves import SECRET, Move, Outcome
from rules.dice import parse_formula, written
from rules.dice.formulas import parse_condition
from rules.library.sentences import effect_in_words, in_words
from rules.library.vocabulary import Vocabulary
from rules.text import _, listed, number

POOL = re.compile(r"\(?(?:\(([^()]+)\)|([^()]+?))d(\d+)(cs>=|kh|kl)(\d+)\)?")
POOLS = {
    "cs>=": _("{dice} d{sides}, and count those of {number} or more"),
    "kh": _("{dice} d{sides}, and keep the highest {number}"),
    "kl": _("{dice} d{sides}, and keep the lowest {number}"),
}
READINGS = {
    r"highest\((.+?)\)": _("the highest die of \\1"),
    r"lowest\((.+?)\)": _("the lowest die of \\1"),
    r"count\(([^,]+), ([^,]+?)\)": _("the number of \\2s in \\1"),
    r"count\(([^,]+), ([^,]+), (.+?)\)": _("the number of dice from \\2 to \\3 in \\1"),
}


def field_in_words(words: Vocabulary, field: SheetField) -> str:
    match field.type:
        case FieldType.FORMULA:
            return _("It comes to {formula}.", formula=_formula(words, str(field.formula)))
        case FieldType.METER:
            most = _formula(words, str(field.max))
            return _(
                "A meter from 0 to {most}, which starts at {start}.", most=most, start=field.start
            )
        case FieldType.NUMBER:
            said = {
                (True, True): _("A number from {least} to {most}, which starts at {start}."),
                (True, False): _("A number of {least} or more, which starts at {start}."),
                (False, True): _("A number up to {most}, which starts at {start}."),
                (False, False): _("A number, which starts at {start}."),
            }[field.min is not None, field.max is not None]
            start = number(int(str(field.start)))
            return said.format(least=number(field.least), most=number(field.most), start=start)
        case FieldType.CHOICE:
            return _("One of these: {options}.", options=listed(field.options or ()))
    return f"{field.type.hint}."


def _formula(words: Vocabulary, formula: str) -> str:
    return in_words(words, written(parse_formula(formula).root))


class OutcomeInWords(NamedTuple):
    outcome: Outcome
    when: str
    effects: list[str]


class MoveInWords(NamedTuple):
    move: Move
    rolls: str
    outcomes: list[OutcomeInWords]


class _OfAMove(Vocabulary):
    """A move's asks and rolls have names too."""

    def __init__(self, words: Vocabulary, move: Move) -> None:
        super().__init__(words.play)
        self.words = words
        self.own = {each.key: each.label for each in move.asks}
        self.own |= {name: _("the {roll}", roll=name.replace("_", " ")) for name in move.rolls}

    def label(self, key: str) -> str:
        return self.own.get(key) or self.words.label(key)


def move_in_words(words: Vocabulary, move: Move) -> MoveInWords:
    words = _OfAMove(words, move)
    rolls = [_("in secret") if f == SECRET else _roll(words, f) for f in move.rolls.values()]
    if len(rolls) > 1:
        rolls = [
            f"{each} ({words.label(name)})" for name, each in zip(move.rolls, rolls, strict=True)
        ]
    who = "" if move.needs_a_target else _("The roller")
    outcomes = [
        OutcomeInWords(
            each, _when(words, each.when), [effect_in_words(words, e, who) for e in each.effects]
        )
        for each in move.outcomes
    ]
    rolled = _("Roll {rolls}.", rolls=listed(rolls)) if rolls else ""
    return MoveInWords(move, f"{cost_in_words(words, move)} {rolled}".strip(), outcomes)


def cost_in_words(words: Vocabulary, move: Move) -> str:
    if move.cost is None:
        return ""
    return _(
        "It costs {amount} {number}.", amount=move.cost.amount, number=words.label(move.cost.field)
    )


def _roll(words: Vocabulary, formula: str) -> str:
    said = _formula(words, formula)
    if pool := POOL.fullmatch(said):
        dice = pool[1] or pool[2]
        dice = f"({dice})" if re.search(" [-+−] ", dice) else dice
        return _(POOLS[pool[4]], dice=dice, sides=pool[3], number=pool[5])
    return said


def _when(words: Vocabulary, condition: str | None) -> str:
    if condition in (None, SECRET):
        return _("By a secret rule") if condition else _("Otherwise")
    said = written(parse_condition(str(condition)).root)
    for reading, phrase in READINGS.items():
        said = re.sub(reading, _(phrase), said)
    return _("If {condition}", condition=in_words(words, said))
