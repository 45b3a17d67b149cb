"""Rolls expressions, from the system's random source or from faces that were typed in."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TypeVar

from pydantic import Field

from rules.dice.formulas import bound
from rules.dice.notation import parse
from rules.dice.pools import FATE, MOST_EXPLOSIONS, Pool, check_dice_count
from rules.dice.syntax import (
    OPERATIONS,
    SYMBOLS,
    Digits,
    Expression,
    Labelled,
    Node,
    Number,
    Operation,
    Repeat,
    SizedPool,
    Wrapped,
    written,
)
from rules.errors import Invalid
from rules.fields import Model
from rules.text import _, listed, number

T = TypeVar("T")

A_HANDFUL = 20
D6 = range(1, 7)


def _is_none(value: object) -> bool:
    return value is None


class Die(Model):
    sides: int
    value: int
    kept: bool = True
    hit: bool | None = Field(None, exclude_if=_is_none, description="Only where dice are counted.")
    fate: bool | None = Field(None, exclude_if=_is_none, description="It shows −1, 0 or 1.")


class Roll(Model):
    expression: str
    dice: list[Die]
    total: int
    typed: bool
    success: bool | None = Field(None, exclude_if=_is_none, description="If the total was tested.")
    working: str = Field("", description="The expression, with each die's face in its place.")
    label: str = Field("", description="What the roll was for.")
    totals: list[int] | None = Field(None, exclude_if=_is_none, description="Of 3#1d20, each one.")

    @property
    def faces(self) -> list[int]:
        return [die.value for die in self.dice]


class Dice:
    """One action's dice. It records every roll, for the log."""

    def __init__(self, typed: Sequence[int] | None = None) -> None:
        self.typed = typed
        self.rolls: list[Roll] = []
        self._needed: list[range] = []
        # When typed dice run out or don't fit, the rule goes on with stand-ins,
        # so that the error can name every die that it needs.
        self._random = random.SystemRandom() if typed is None else random.Random(0)

    def roll(self, notation: str | Expression, label: str = "", *, as_text: bool = False) -> Roll:
        """An expression with @names is `bound` first. `as_text` leaves faces to the working."""
        expression = bound(parse(notation), {}) if isinstance(notation, str) else notation
        throw, root, success = _Throw(self, as_text), expression.root, None
        parts = [root.inner] * root.times if isinstance(root, Repeat) else [root]
        totals, workings = zip(*map(throw.evaluate, parts), strict=True)
        if expression.test:
            comparison, against = expression.test
            success = bool(OPERATIONS[comparison](sum(totals), throw.evaluate(against)[0]))
        if isinstance(root, Repeat):
            workings = (" + ".join(map("({} = {})".format, workings, map(number, totals))),)
        roll = Roll(
            expression=expression.text,
            dice=throw.dice,
            total=sum(totals),
            typed=self.typed is not None,
            success=success,
            working=workings[0],
            label=label or expression.comment,
            totals=list(totals) if isinstance(root, Repeat) else None,
        )
        self.rolls.append(roll)
        return roll

    def amount(self, notation: str | Expression, label: str = "") -> int:
        return self.number_or_roll(notation, label).total

    def number_or_roll(self, notation: str | Expression, label: str = "") -> Roll:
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
        face = self.face(range(1, len(options) + 1))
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
        groups = (f"{len(list(run))}{_named(die)}" for die, run in groupby(self._needed))
        needs = _("This needs {dice}.", dice=listed(groups)) if needed else _("This rolls no dice.")
        for face, die in zip(self.typed, self._needed, strict=False):
            if face not in die:
                fault = _("A {die} can't show {face}.", die=_named(die), face=face)
                raise Invalid(f"{fault} {needs}", field="dice")
        if given < needed or (finished and given > needed):
            fault = (
                _("Too few dice were typed.") if given < needed else _("Too many dice were typed.")
            )
            raise Invalid(f"{fault} {needs}", field="dice")

    def face(self, die: range, among: Sequence[int] | None = None) -> int:
        """One throw. If it isn't typed, it is one of `among`."""
        index = len(self._needed)
        self._needed.append(die)
        if self.typed and index < len(self.typed) and self.typed[index] in die:
            return self.typed[index]
        return self._random.choice(among) if among else self._random.randint(die[0], die[-1])

    def faces(self, count: int, die: range) -> list[int]:
        if self.typed is not None or count <= A_HANDFUL:
            return [self.face(die) for _die in range(count)]
        # Each draw is a system call, so one number serves for them all: its digits are the faces.
        drawn, faces = self._random.randrange(len(die) ** count), []
        for _die in range(count):
            drawn, digit = divmod(drawn, len(die))
            faces.append(digit + die.start)
        return faces


def _named(die: range) -> str:
    return "dF" if die == FATE else f"d{len(die)}"


class _Throw:
    """One roll's way through its tree."""

    def __init__(self, source: Dice, as_text: bool) -> None:
        self.source, self.as_text = source, as_text
        self.dice: list[Die] = []
        self.thrown = 0

    def evaluate(self, node: Node) -> tuple[int, str]:
        match node:
            case Number(value):
                return value, number(value)
            case Pool():
                return self.pool(node)
            case SizedPool(count, sides, like):
                (n, first), (size, second) = self.evaluate(count), self.evaluate(sides)
                value, faces = self.pool(like.sized(n, size))
                return value, f"{first}d{'F' if like.fate else second} {faces}"
            case Digits(count, places):
                throws = [self.source.faces(places, D6) for _each in range(count)]
                self.dice += (Die(sides=6, value=face) for faces in throws for face in faces)
                numbers = ["".join(map(str, faces)) for faces in throws]
                return sum(map(int, numbers)), f"[{', '.join(numbers)}]"
            case Wrapped(inner=inner) | Labelled(inner=inner):
                value, working = self.evaluate(inner)
                return node.apply(value), node.around(working)
            case Operation(symbol, left, right):
                (a, first), (b, second) = self.evaluate(left), self.evaluate(right)
                return OPERATIONS[symbol](a, b), node.between(first, second)
        raise AssertionError(written(node))  # A name is bound first.

    def pool(self, pool: Pool) -> tuple[int, str]:
        self.thrown += pool.count
        check_dice_count(self.thrown)
        if pool.is_even:
            values, spurned = self.source.faces(pool.count, pool.faces), {}
        else:
            thrown = [self.throw_again(pool) for _die in range(pool.count)]
            values = [value for value, _earlier in thrown]
            spurned = dict(enumerate(earlier for _value, earlier in thrown))
        dropped = _dropped(pool, values)
        if not self.as_text:
            self.record(pool, values, spurned, dropped)
        shown = list(map(number if pool.fate else str, values))
        for place in spurned:
            faces = " + ".join(map(number, pool.faces_of(values[place])))
            shown[place] = " → ".join([*map(number, spurned[place]), faces])
        for place in dropped:
            shown[place] = _("{face} dropped", face=shown[place])
        kept = [v for place, v in enumerate(values) if place not in dropped] if dropped else values
        working = f"[{', '.join(shown)}]"
        if pool.counting is None:
            return sum(kept), working
        comparison, face = pool.counting
        test = f"{SYMBOLS.get(comparison, comparison)} {face}"
        return sum(map(pool.score, kept)), _("{faces} counting {test}", faces=working, test=test)

    def throw_again(self, pool: Pool) -> tuple[int, list[int]]:
        """One die's value, and any faces that were rerolled on the way."""
        value = face = self.source.face(pool.faces)
        for _burst in range(MOST_EXPLOSIONS if pool.explodes else 0):
            if face != pool.sides:
                break
            face = self.source.face(pool.faces)
            value += face
        earlier: list[int] = []
        while pool.reroll and pool.reroll.takes(value) and not (pool.once and earlier):
            earlier.append(value)
            # Going straight to a face that stands has the same odds, and an end.
            value = self.source.face(pool.faces, None if pool.once else pool.standing)
        return value, earlier

    def record(
        self, pool: Pool, values: list[int], spurned: dict[int, list[int]], dropped: set[int]
    ) -> None:
        for place, value in enumerate(values):
            faces = [(face, False) for face in spurned.get(place, ())]
            faces += [(face, place not in dropped) for face in pool.faces_of(value)]
            self.dice += (
                Die(
                    sides=pool.sides,
                    value=face,
                    kept=kept,
                    hit=kept and pool.counting.takes(face) if pool.counting else None,
                    fate=pool.fate or None,
                )
                for face, kept in faces
            )


def _dropped(pool: Pool, values: list[int]) -> set[int]:
    """By place. Among equal dice, the later is the one dropped."""
    gone: set[int] = set()
    for count, sign in zip(pool.dropped, (1, -1), strict=True):
        left = [p for p in reversed(range(len(values))) if p not in gone] if count else []
        gone.update(sorted(left, key=lambda place: sign * values[place])[:count])
    return gone
