"""Amounts of Favor or Stress, given as a number or as dice, and rolled for each character."""

from pydantic import Field, computed_field

from rules.actions import Said
from rules.dice import Die, Roll, distribution
from rules.errors import Invalid
from rules.fields import Model
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play

MOST_AT_ONCE = 200


def can_be_negative(amount: str) -> bool:
    return min(distribution(amount).weights) < 0


def roll_amount(play: Play, amount: str, label: str) -> Roll:
    try:
        return play.dice.number_or_roll(amount, label)
    except Invalid as fault:
        raise Invalid(fault.detail, field="amount") from None


class Share(Model):
    character: str
    name: str
    dice: list[Die]
    amount: int
    at_most: bool = Field(False, description="The real amount would give a secret number away.")


def roll_share(play: Play, sheet: Inhabitant, amount: str, *, sign: int = 1) -> Share:
    roll = roll_amount(play, amount, sheet.name)
    return Share(character=sheet.id, name=sheet.name, dice=roll.dice, amount=sign * roll.total)


class Shared(Said):
    heading: str
    shares: list[Share]

    @computed_field(description="By character.")  # type: ignore[prop-decorator]
    @property
    def amounts(self) -> dict[str, int]:
        return {share.character: share.amount for share in self.shares}
