"""The summary of a round: one line for each thing that happened."""

from collections.abc import Iterable

from pydantic import Field

from rules.d20.battle.state.deeds import HELPFUL, Do
from rules.fields import Model
from rules.text import _


class Line(Model):
    """One thing that happened."""

    text: str
    entry: int | None = Field(None, description="The declaration that it came from.")
    character: str | None = None
    target: str | None = None
    do: str = Field(description="As declared, or a consequence such as `burn` or `down`.")
    natural: int | None = None
    total: int | None = None
    hit: bool | None = Field(None, description="Whether it hit, or worked.")
    damage: int = 0
    overridden: bool = False

    def befell(self, character: str) -> bool:
        """Whether it changed that character's sheet, or moved the character against its will."""
        if self.target is None:
            return self.do not in tuple(Do) and self.character == character
        return self.target == character and bool(self.hit) and self.do not in HELPFUL


def summarize(number: int, lines: Iterable[Line]) -> str:
    told = [f"- {line.text}" for line in lines] or [_("Nothing happens.")]
    return "\n".join([_("Round {round}", round=number), *told])
