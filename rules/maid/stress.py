"""How much Stress a lost contest costs, Stress by decree, and the time that takes it away."""

from pydantic import Field

from rules.actions import Params, Said, action
from rules.clock import Clock
from rules.dice import Amount
from rules.errors import Forbidden
from rules.fields import (
    CharacterId,
    OwnCharacterId,
    Positive,
)
from rules.maid.amounts import MOST_AT_ONCE, Shared, can_be_negative, roll_amount, roll_share
from rules.maid.sheets.explosion import Explosive
from rules.maid.sheets.kinds import Inhabitant, Status
from rules.people import Role
from rules.play import Play
from rules.text import _


def change_stress(play: Play, sheet: Inhabitant, amount: int) -> tuple[int, str]:
    """Returns the real amount, and a sentence. Neither gives away an unrevealed NPC's Stress."""
    if amount >= 0:
        said = _("{name} takes {amount} Stress.")
    elif sheet.veiled_in(play):
        said = _("{name} sheds up to {amount} Stress.")
    else:
        amount = max(amount, -sheet.stress)
        said = _("{name} sheds {amount} Stress.") if amount else _("{name} has no Stress to shed.")
    sheet.take_stress(play, amount)
    return amount, said.format(name=sheet.name, amount=abs(amount))


class TakeStress(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    amount: Amount = Field(
        title=_("How much"), description=_("A number or dice. The GM's may be negative.")
    )


class Stressed(Said):
    amount: int
    status: Status


@action("maid/stress", _("Take Stress"), rolls=True, button=_("Take it"))
def stress(play: Play, params: TakeStress) -> Stressed:
    """Add Stress to a character. Only the GM can remove it this way."""
    sheet = play.own(Inhabitant, params.character)
    if not play.actor.is_gm and can_be_negative(params.amount):
        raise Forbidden(_("Only the GM can take Stress away. Favor can buy calm."), field="amount")
    amount, text = change_stress(play, sheet, roll_amount(play, params.amount, _("Stress")).total)
    return Stressed(amount=amount, status=sheet.status, text=text)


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
    said = []
    for sheet, share in zip(sheets, shares, strict=True):
        share.amount, sentence = change_stress(play, sheet, share.amount)
        share.at_most = share.amount < 0 and sheet.veiled_in(play)
        said.append(sentence)
    return Shared(heading=_("Stress"), shares=shares, text=" ".join(said))


class PassTime(Params):
    minutes: Positive = Field(title=_("Minutes"))


class TimePassed(Said):
    minutes: int


@action("maid/pass-time", _("Let time pass"), role=Role.GM)
def pass_time(play: Play, params: PassTime) -> TimePassed:
    """Move the clock on. Each minute takes 1 Stress off everyone who is exploding."""
    exploding = [sheet for sheet in play.all(Explosive) if sheet.status is Status.EXPLODING]
    play.one(Clock).skip(params.minutes)
    for sheet in exploding:
        sheet.catch_up(play)
        if sheet.status is Status.ACTIVE:
            sheet.remark(play, _("{name}'s Stress Explosion is over."))
    said = _("A minute passes.") if params.minutes == 1 else _("{minutes} minutes pass.")
    return TimePassed(minutes=params.minutes, text=said.format(minutes=params.minutes))


def stress_taken(winning_power: int, attribute: int) -> int:
    """Stress for losing a contest. With nothing to defend with, the whole blow lands."""
    return winning_power // attribute if attribute else winning_power
