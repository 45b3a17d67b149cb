"""Amounts of Favor or Stress, given as a number or as dice, and rolled for each character."""

from pydantic import Field, computed_field

from rules.actions import Result
from rules.dice import Die, Roll, distribution
from rules.errors import Invalid
from rules.fields import Choice, Model
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.text import _, listed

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
    sheds: bool = Field(False, description="Stress was to be removed, even if there was none.")


def roll_share(play: Play, sheet: Inhabitant, amount: str, *, sign: int = 1) -> Share:
    roll = roll_amount(play, amount, sheet.name)
    return Share(character=sheet.id, name=sheet.name, dice=roll.dice, amount=sign * roll.total)


def stress_sentence(name: str, amount: int, *, sheds: bool, at_most: bool) -> str:
    if not sheds:
        said = _("{name} takes {amount} Stress.")
    elif at_most:
        said = _("{name} sheds up to {amount} Stress.")
    else:
        said = _("{name} sheds {amount} Stress.") if amount else _("{name} has no Stress to shed.")
    return said.format(name=name, amount=abs(amount))


class ShareKind(Choice):
    AWARD = "award"
    DOCK = "dock"
    STRESS = "stress"


class Shared(Result):
    heading: str
    shares: list[Share]
    kind: ShareKind | None = None
    cause: str = Field("", description="Whom the Favor is from, and what it is for.")

    @computed_field(description="By character.")  # type: ignore[prop-decorator]
    @property
    def amounts(self) -> dict[str, int]:
        return {share.character: share.amount for share in self.shares}

    def sentence(self) -> str:
        if self.kind is ShareKind.STRESS:
            return " ".join(
                stress_sentence(each.name, each.amount, sheds=each.sheds, at_most=each.at_most)
                for each in self.shares
            )
        docked = self.kind is ShareKind.DOCK
        said = _("{name} loses {amount} Favor") if docked else _("{name} gains {amount} Favor")
        shares = listed(said.format(name=s.name, amount=abs(s.amount)) for s in self.shares)
        whole = _("{cause}: {shares}.") if self.cause else _("{shares}.")
        return whole.format(cause=self.cause, shares=shares)
