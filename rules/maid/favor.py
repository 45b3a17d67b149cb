"""Awarding, docking and holding Favor."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Said, action
from rules.dice import Amount, parse
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Choice, Mark, Option, Options, OwnCharacterId
from rules.maid.bonds import Affair, check_bond, check_consent
from rules.maid.sheets import Inhabitant, Master, Servant
from rules.maid.stress import MOST_AT_ONCE, Shared, can_be_negative, roll_amount
from rules.people import Role
from rules.play import Play
from rules.text import _, listed


def _staff(play: Play, values: Mapping[str, Any]) -> list[Option]:
    staff = [sheet for sheet in play.visible(Servant) if sheet.in_play]
    return [Option(sheet.id, sheet.name) for sheet in staff]


Servants = Annotated[
    list[Annotated[CharacterId, Options(_staff)]], Field(min_length=1, max_length=MOST_AT_ONCE)
]


class Reason(Choice):
    SERVICE = "service", _("Service"), _("Housework, attending the Master: 1d6")
    ATMOSPHERE = "atmosphere", _("Atmosphere"), _("A good moment together: 2d6")
    GOAL = "goal", _("A goal"), _("A hard task set to the group: 2d6 to 3d6")
    RESCUE = "rescue", _("A rescue"), _("A life saved: 3d6 to 4d6")
    INTIMACY = "intimacy", _("Intimacy"), _("2d6 to 4d6 the first time, then 1d6")


# The fewest and the most d6.
WORTH = {
    Reason.SERVICE: (1, 1),
    Reason.ATMOSPHERE: (2, 2),
    Reason.GOAL: (2, 3),
    Reason.RESCUE: (3, 4),
    Reason.INTIMACY: (2, 4),
}
INTIMACY_AGAIN = (1, 1)
THE_MASTER = "master"  # stands for him in an affair, as he need not have a sheet
AWARDED = "favor"


class Award(Params):
    characters: Servants = Field(title=_("Who"))
    reason: Reason | None = Field(None, title=_("For"))
    amount: Amount | None = Field(
        None, title=_("How much"), description=_("A number or dice, in place of the reason's.")
    )
    dock: bool = Field(False, title=_("Dock it instead"))
    by: Annotated[OwnCharacterId | None, Mark.TUCKED] = Field(
        None, title=_("From a seducer"), description=_("Otherwise it comes from the Master.")
    )


@action("maid/favor", _("Award or dock Favor"), rolls=True, button=_("Apply"))
def favor(play: Play, params: Award) -> Shared:
    """The GM awards or docks Favor, with a separate roll for each character.

    With `by`, a seducer awards it: only by the table of reasons, and with the GM's yes.
    """
    if not params.by:
        play.require_gm(_("Only the GM, or someone's seducer, can award Favor."))
    sheets = [play.get(Servant, each) for each in dict.fromkeys(params.characters)]
    giver = _seducer(play, params, sheets) if params.by else None
    if params.amount and can_be_negative(params.amount):
        raise Invalid(_("This can't be negative. To take Favor away, dock it."), field="amount")

    amounts, said = {}, []
    for sheet in sheets:
        amount = roll_amount(play, _dice(play, params, sheet, giver), sheet.name)
        amounts[sheet.id] = -amount if params.dock else amount
        words = (
            _("{name} loses {amount} Favor") if params.dock else _("{name} gains {amount} Favor")
        )
        said.append(words.format(name=sheet.name, amount=amount))
        sheet.change_favor(play, amounts[sheet.id])
        if params.dock:
            sheet.favor_held = False
    why = [_("From {name}", name=giver.name)] if giver else []
    heading = ", ".join([*why, params.reason.label] if params.reason else why)
    return Shared(
        amounts=amounts, text=f"{heading}: {listed(said)}." if heading else f"{listed(said)}."
    )


def _seducer(play: Play, params: Award, sheets: list[Servant]) -> Inhabitant:
    giver = play.own(Inhabitant, str(params.by))
    for sheet in sheets:
        check_bond(play, giver, sheet)
    if params.dock:
        raise Refusal(_("A seducer never docks Favor."))
    if params.reason is None:
        raise Refusal(_("A seducer awards Favor only for one of the usual reasons."))
    request = _(
        "{name} would award Favor to {names}: {reason}.",
        name=giver.name,
        names=listed(sheet.name for sheet in sheets),
        reason=", ".join(filter(None, [params.reason.label, params.amount])),
    )
    play.needs_approval(request)
    return giver


def _dice(play: Play, params: Award, sheet: Servant, giver: Inhabitant | None) -> str:
    if params.reason is None:
        if params.amount is None:
            raise Invalid(_("Give a reason or an amount."), field="reason")
        return params.amount
    fewest, most = WORTH[params.reason]
    if params.reason is Reason.INTIMACY:
        _check_all_willing(play, sheet, giver)
        partner = giver.id if giver and not isinstance(giver, Master) else THE_MASTER
        if not (params.dock or Affair.of(play, sheet.id, partner).first_time(AWARDED)):
            fewest, most = INTIMACY_AGAIN
    allowed = [f"{count}d6" for count in range(fewest, most + 1)]
    if (
        giver
        and params.amount
        and parse(params.amount).root not in [parse(d).root for d in allowed]
    ):
        raise Refusal(_("For that, a seducer awards {dice}.", dice=_(" or ").join(allowed)))
    return params.amount or allowed[0]


def _check_all_willing(play: Play, sheet: Servant, giver: Inhabitant | None) -> None:
    check_consent(play, sheet)
    masters = [master for master in play.all(Master) if master.in_play]
    if giver is None and masters and not any(master.romance for master in masters):
        raise Refusal(_("The Master has not been opted in to romance."))


class Hold(Params):
    characters: Servants = Field(title=_("Who"))
    lift: bool = Field(False, title=_("Lift the hold instead"))


@action("maid/hold-favor", _("Hold Favor"), role=Role.GM, button=_("Apply"))
def hold_favor(play: Play, params: Hold) -> Said:
    """Stop those who are about to lose Favor from spending it first. A dock lifts the hold."""
    sheets = [play.get(Servant, each) for each in dict.fromkeys(params.characters)]
    for sheet in sheets:
        sheet.favor_held = not params.lift
    said = (
        _("{names} may spend Favor again.")
        if params.lift
        else _("{names} can't spend Favor for now.")
    )
    return Said(text=said.format(names=listed(sheet.name for sheet in sheets)))
