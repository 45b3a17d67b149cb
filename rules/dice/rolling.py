"""Rolls expressions, from the system's random source or from faces that were typed in."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TypeVar

from pydantic import Field

from rules.dice.notation import parse
from rules.dice.syntax import (
    ARITHMETIC,
    COMPARISONS,
    Brackets,
    Digits,
    Labelled,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
)
from rules.errors import Invalid
from rules.fields import Model
from rules.text import _, listed

T = TypeVar("T")

SYMBOLS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤"}
A_HANDFUL = 20


def _is_none(value: object) -> bool:
    return value is None


class Die(Model):
    sides: int
    value: int
    kept: bool = True
    hit: bool | None = Field(None, exclude_if=_is_none, description="Only where dice are counted.")


class Roll(Model):
    expression: str
    dice: list[Die]
    total: int
    typed: bool
    success: bool | None = Field(None, exclude_if=_is_none, description="If the total was tested.")
    working: str = Field("", description="The expression, with each die's face in its place.")
    label: str = Field("", description="What the roll was for.")

    @property
    def faces(self) -> list[int]:
        return [die.value for die in self.dice]


class Dice:
    """One action's dice. It records every roll, for the log."""

    def __init__(self, typed: Sequence[int] | None = None) -> None:
        self.typed = typed
        self.rolls: list[Roll] = []
        self._needed: list[int] = []
        # When typed dice run out or don't fit, the rule goes on with stand-ins,
        # so that the error can name every die that it needs.
        self._random = random.SystemRandom() if typed is None else random.Random(0)

    def roll(self, notation: str, label: str = "") -> Roll:
        expression = parse(notation)
        dice: list[Die] = []
        total, working = self._evaluate(expression.root, dice)
        success = None
        if expression.test:
            comparison, against = expression.test
            success = COMPARISONS[comparison](total, self._evaluate(against, dice)[0])
        roll = Roll(
            expression=expression.text,
            dice=dice,
            total=total,
            typed=self.typed is not None,
            success=success,
            working=working,
            label=label or expression.comment,
        )
        self.rolls.append(roll)
        return roll

    def amount(self, notation: str, label: str = "") -> int:
        return self.number_or_roll(notation, label).total

    def number_or_roll(self, notation: str, label: str = "") -> Roll:
        """A number or dice. A plain number leaves no roll on the log."""
        roll = self.roll(notation, label)
        if not roll.dice:
            self.rolls.pop()
        return roll

    def pick(self, options: Sequence[T], label: str = "") -> T:
        """One die over the options. A choice among one rolls no die."""
        if len(options) == 1:
            return options[0]
        # Not through the notation, which reads a die of 66 sides as two digits.
        face = self._face(len(options))
        roll = Roll(
            expression=f"1d{len(options)}",
            dice=[Die(sides=len(options), value=face)],
            total=face,
            typed=self.typed is not None,
            working=str(face),
            label=label,
        )
        self.rolls.append(roll)
        return options[face - 1]

    @contextmanager
    def off_the_log(self) -> Iterator[list[Roll]]:
        """Rolls made inside take typed faces in their turn, but go in this list instead."""
        logged, self.rolls = self.rolls, []
        try:
            yield self.rolls
        finally:
            self.rolls = logged

    def showing(self, faces: Sequence[int] | None) -> "Dice":
        """Dice for this log, with faces that were typed earlier. With None, they are random."""
        dice = Dice(faces)
        dice.rolls = self.rolls
        return dice

    def stand_ins(self) -> "Dice":
        """Dice to try a rule out with. They take no typed face, and their `rolls` are their own."""
        return Dice([])

    @property
    def typed_left(self) -> int:
        """How many typed faces no roll has taken yet."""
        return max(0, len(self.typed or ()) - len(self._needed))

    @property
    def have_rolled(self) -> bool:
        return bool(self.rolls)

    def check_typed(self, *, finished: bool) -> None:
        """Refuse typed faces that don't fit the dice that were rolled."""
        if self.typed is None:
            return
        given, needed = len(self.typed), len(self._needed)
        groups = (f"{len(list(run))}d{sides}" for sides, run in groupby(self._needed))
        needs = _("This needs {dice}.", dice=listed(groups)) if needed else _("This rolls no dice.")
        for face, sides in zip(self.typed, self._needed, strict=False):
            if not 1 <= face <= sides:
                fault = _("A d{sides} can't show {face}.", sides=sides, face=face)
                raise Invalid(f"{fault} {needs}", field="dice")
        if given < needed or (finished and given > needed):
            fault = (
                _("Too few dice were typed.") if given < needed else _("Too many dice were typed.")
            )
            raise Invalid(f"{fault} {needs}", field="dice")

    def _face(self, sides: int) -> int:
        index = len(self._needed)
        self._needed.append(sides)
        if self.typed and index < len(self.typed) and 1 <= self.typed[index] <= sides:
            return self.typed[index]
        return self._random.randint(1, sides)

    def _faces(self, count: int, sides: int) -> list[int]:
        if self.typed is not None or count <= A_HANDFUL:
            return [self._face(sides) for _die in range(count)]
        # Each draw is a system call, so one number serves for them all: its digits are the faces.
        drawn, faces = self._random.randrange(sides**count), []
        for _die in range(count):
            drawn, digit = divmod(drawn, sides)
            faces.append(digit + 1)
        return faces

    def _evaluate(self, node: Node, dice: list[Die]) -> tuple[int, str]:
        match node:
            case Number(value):
                return value, str(value)
            case Pool():
                return self._pool(node, dice)
            case Digits(count, places):
                numbers = []
                for _each in range(count):
                    faces = [self._face(6) for _place in range(places)]
                    dice.extend(Die(sides=6, value=face) for face in faces)
                    numbers.append(int("".join(map(str, faces))))
                return sum(numbers), f"[{', '.join(map(str, numbers))}]"
            case Negative(inner):
                value, working = self._evaluate(inner, dice)
                return -value, f"−{working}"
            case Brackets(inner):
                value, working = self._evaluate(inner, dice)
                return value, f"({working})"
            case Labelled(inner, label):
                value, working = self._evaluate(inner, dice)
                return value, f"{working} {label}"
            case Operation(symbol, left, right):
                a, first = self._evaluate(left, dice)
                b, second = self._evaluate(right, dice)
                return ARITHMETIC[symbol](a, b), f"{first} {SYMBOLS.get(symbol, symbol)} {second}"

    def _pool(self, pool: Pool, dice: list[Die]) -> tuple[int, str]:
        rolled = [Die(sides=pool.sides, value=face) for face in self._faces(pool.count, pool.sides)]
        # Among equal faces, the later die is the one dropped.
        for number, sign in ((pool.drop_low, 1), (pool.drop_high, -1)):
            still_kept = [die for die in reversed(rolled) if die.kept] if number else []
            for die in sorted(still_kept, key=lambda die: sign * die.value)[:number]:
                die.kept = False
        dice.extend(rolled)
        faces = (str(d.value) if d.kept else _("{face} dropped", face=d.value) for d in rolled)
        working = f"[{', '.join(faces)}]"
        if pool.counting:
            for die in rolled:
                die.hit = die.kept and bool(pool.score(die.value))
            comparison, threshold = pool.counting
            test = f"{SYMBOLS.get(comparison, comparison)} {threshold}"
            working = _("{faces} counting {test}", faces=working, test=test)
        return sum(pool.score(die.value) for die in rolled if die.kept), working
