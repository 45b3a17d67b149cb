"""The result of every action that moves a check, a contest or a seduction along."""

from pydantic import Field

from rules.actions import Said
from rules.fields import Choice
from rules.maid.rolls.power import Throw


class State(Choice):
    WAITING = "waiting"
    ROLLED = "rolled"
    SETTLED = "settled"
    CANCELLED = "cancelled"


class Tally(Said):
    """How a check, a contest or a seduction stands. What doesn't apply, or not yet, is null."""

    is_outcome = True

    contest: str | None = Field(description="Null for a check that waited for nobody.")
    state: State
    power: int | None = Field(None, description="A check's, helpers included.")
    target: int | None = None
    success: bool | None = None
    powers: list[int] | None = Field(None, description="Each side's.")
    winner: int | None = Field(None, description="The index of a side.")
    sides: list[list[Throw]] = []
