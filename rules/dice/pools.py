"""Like dice that are thrown together, and what one of them can come to."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from rules.errors import Invalid
from rules.text import _

MOST_DICE = 200
MOST_SIDES = 1000
MOST_EXPLOSIONS = 20  # of one die, so that its odds stay exact
FATE = range(-1, 2)

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


class FaceTest(NamedTuple):
    comparison: str
    face: int

    def __str__(self) -> str:
        return f"{self.comparison}{self.face}"

    def takes(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.face)


@dataclass(frozen=True)
class Pool:
    """They are summed or counted. A die's value is its face, plus any that it exploded into."""

    count: int
    sides: int
    fate: bool = False
    explodes: bool = False
    reroll: FaceTest | None = None
    once: bool = False  # a rerolled die stands, whatever it shows
    trims: tuple[tuple[str, int], ...] = ()  # such as ("kh", 3), in the order written
    counting: FaceTest | None = None

    def sized(self, count: int, sides: int) -> "Pool":
        """Fewer than no dice are none."""
        pool = replace(self, count=max(count, 0), sides=sides)
        check_dice_count(pool.count)
        if not 1 <= sides <= MOST_SIDES:
            raise Invalid(_("A die has from 1 to {limit:,} sides.", limit=MOST_SIDES))
        if pool.explodes and sides == 1:
            raise Invalid(_("A die with one side would explode for ever."))
        if pool.reroll and not (pool.once or pool.standing):
            raise Invalid(_("Every face would be rolled again, for ever."))
        return pool

    @property
    def faces(self) -> range:
        return FATE if self.fate else range(1, self.sides + 1)

    @cached_property
    def standing(self) -> list[int]:
        """The faces that are not rolled again."""
        return [face for face in self.faces if not (self.reroll and self.reroll.takes(face))]

    @cached_property
    def dropped(self) -> tuple[int, int]:
        """How many of the lowest, and of the highest. Any chain of keeps and drops trims those."""
        low = high = 0
        for how, number in self.trims:
            kept = self.count - low - high
            gone = min(number, kept) if how.startswith("d") else max(kept - number, 0)
            low, high = (low + gone, high) if how in ("dl", "kh") else (low, high + gone)
        return low, high

    @property
    def is_even(self) -> bool:
        """Each face is as likely as any other, and is all that its die comes to."""
        return not (self.explodes or self.reroll)

    def weights(self) -> dict[int, int]:
        """One die's values, lowest first, each with the number of ways that it can happen."""
        if self.explodes:
            return {
                bursts * self.sides + face: self.sides ** (MOST_EXPLOSIONS - bursts)
                for bursts in range(MOST_EXPLOSIONS + 1)
                for face in self.faces
                if face < self.sides or bursts == MOST_EXPLOSIONS
            }
        if not self.once:
            return dict.fromkeys(self.standing, 1)
        again = self.sides - len(self.standing)
        return dict.fromkeys(self.faces, again) | dict.fromkeys(self.standing, again + self.sides)

    def faces_of(self, value: int) -> list[int]:
        bursts = min((value - 1) // self.sides, MOST_EXPLOSIONS) if self.explodes else 0
        return [self.sides] * bursts + [value - bursts * self.sides]

    def score(self, value: int) -> int:
        """What one kept die adds to the total."""
        return sum(map(self.counting.takes, self.faces_of(value))) if self.counting else value

    @property
    def manner(self) -> str:
        """All of its notation that follows the size of the die."""
        return "".join(
            [
                "!" if self.explodes else "",
                f"{'ro' if self.once else 'r'}{self.reroll}".replace("r=", "r")
                if self.reroll
                else "",
                *(f"{how}{number}" for how, number in self.trims),
                f"cs{self.counting}" if self.counting else "",
            ]
        )


def check_dice_count(count: int) -> None:
    if count > MOST_DICE:
        raise Invalid(_("A roll can have {limit} dice at most.", limit=MOST_DICE))
