"""How much Stress a lost contest costs, Stress given directly, and time that takes it away."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.clock import Clock
from rules.dice import Amount
from rules.errors import Forbidden
from rules.fields import (
    CharacterId,
    Model,
    OwnCharacterId,
    Positive,
)
from rules.maid.amounts import (
    MOST_AT_ONCE,
    Shared,
    ShareKind,
    can_be_negative,
    roll_amount,
    roll_share,
    stress_sentence,
)
from rules.maid.sheets.explosion import Explosive
from rules.maid.sheets.item import BonusTo
from rules.maid.sheets.kinds import Inhabitant, Status
from rules.people import Role
from rules.play import Play
from rules.text import _


class Occasion(Model):
    """A romantic moment that changed someone's Stress."""

    moment: str
    partner: str
    first_time: bool = Field(description="Only where the first time is worth more.")
    words: str

    def sentence(self) -> str:
        said = (
            _("{moment} with {partner}, for the first time.")
            if self.first_time
            else _("{moment} with {partner}.")
        )
        what = said.format(moment=self.moment, partner=self.partner)
        return _("{what} “{words}”", what=what, words=self.words) if self.words else what


class Stressed(Result):
    amount: int
    status: Status
    name: str = ""
    sheds: bool = Field(False, description="Stress was to be removed, even if there was none.")
    at_most: bool = Field(False, description="The real amount would give a secret number away.")
    occasion: Occasion | None = None

    def sentence(self) -> str:
        effect = stress_sentence(self.name, self.amount, sheds=self.sheds, at_most=self.at_most)
        return f"{self.occasion.sentence()} {effect}" if self.occasion else effect


def change_stress(play: Play, sheet: Inhabitant, amount: int) -> Stressed:
    """A negative amount removes it. The result doesn't give away an unrevealed NPC's Stress."""
    amount = sheet.modified(play, BonusTo.STRESS_TAKEN, amount)
    sheds = amount < 0
    at_most = sheds and sheet.veiled_in(play)
    if not at_most:
        amount = max(amount, -sheet.stress)
    sheet.take_stress(play, amount)
    return Stressed(
        amount=amount, status=sheet.status, name=sheet.name, sheds=sheds, at_most=at_most
    )


class TakeStress(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    amount: Amount = Field(
        title=_("How much"), description=_("A number or dice. The GM's may be negative.")
    )


@action("maid/stress", _("Take Stress"), rolls=True, button=_("Take it"))
def stress(play: Play, params: TakeStress) -> Stressed:
    """Add Stress to a character. Only the GM can remove it this way."""
    sheet = play.own(Inhabitant, params.character)
    if not play.actor.is_gm and can_be_negative(params.amount):
        raise Forbidden(_("Only the GM can take Stress away. Favor can buy calm."), field="amount")
    return change_stress(play, sheet, roll_amount(play, params.amount, _("Stress")).total)


class StressSeveral(Params):
    characters: list[CharacterId] = Field(min_length=1, max_length=MOST_AT_ONCE, title=_("Who"))
    amount: Amount = Field(
        title=_("How much"), description=_("A number or dice. A negative one removes Stress.")
    )


@action("maid/stress-several", _("Give Stress"), role=Role.GM, rolls=True, button=_("Give it"))
def stress_several(play: Play, params: StressSeveral) -> Shared:
    """Add or remove Stress for several characters, with a separate roll for each."""
    sheets = [play.get(Inhabitant, each) for each in dict.fromkeys(params.characters)]
    shares = [roll_share(play, sheet, params.amount) for sheet in sheets]
    for sheet, share in zip(sheets, shares, strict=True):
        change = change_stress(play, sheet, share.amount)
        share.amount, share.sheds, share.at_most = change.amount, change.sheds, change.at_most
    return Shared(heading=_("Stress"), shares=shares, kind=ShareKind.STRESS)


class PassTime(Params):
    minutes: Positive = Field(title=_("Minutes"))


class TimePassed(Result):
    minutes: int

    def sentence(self) -> str:
        said = _("A minute passes.") if self.minutes == 1 else _("{minutes} minutes pass.")
        return said.format(minutes=self.minutes)


@action("maid/pass-time", _("Let time pass"), role=Role.GM)
def pass_time(play: Play, params: PassTime) -> TimePassed:
    """Move the clock on. Each minute takes 1 Stress off everyone who is exploding."""
    exploding = [sheet for sheet in play.all(Explosive) if sheet.status is Status.EXPLODING]
    play.one(Clock).skip(params.minutes)
    for sheet in exploding:
        sheet.catch_up(play)
        if sheet.status is Status.ACTIVE:
            sheet.remark(play, _("{name}'s Stress Explosion is over."))
    return TimePassed(minutes=params.minutes)


def stress_taken(winning_power: int, attribute: int) -> int:
    """Stress for losing a contest. With nothing to defend with, the whole blow lands."""
    return winning_power // attribute if attribute else winning_power
