"""Awarding, docking and holding Favor."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Odds, OtherChance, Params, Result, action
from rules.dice import Amount, distribution, parse
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Json, Mark, Option, Options, OwnCharacterId
from rules.library.mechanics import terms_of
from rules.maid.amounts import MOST_AT_ONCE, Shared, ShareKind, can_be_negative, roll_share
from rules.maid.favor.reasons import Reason, reason_options, worded, worth
from rules.maid.romance.bonds import Affair, check_bond, check_consent
from rules.maid.sheets.item import BonusTo
from rules.maid.sheets.kinds import Inhabitant, Master, Servant
from rules.people import Role
from rules.play import Play
from rules.text import _, listed, signed

THE_MASTER = "master"  # stands for him in an affair, as he need not have a sheet
AWARDED = "favor"


def _staff(play: Play, values: Mapping[str, Any]) -> list[Option]:
    staff = [sheet for sheet in play.visible(Servant) if sheet.in_play]
    return [Option(sheet.id, sheet.name) for sheet in staff]


class ForServants(Params):
    characters: list[Annotated[CharacterId, Options(_staff)]] = Field(
        min_length=1,
        max_length=MOST_AT_ONCE,
        title=_("Who"),
        description=_("Only maids and butlers have Favor."),
    )


def _servants(play: Play, params: ForServants) -> list[Servant]:
    """All are named before any is refused, so that a form can tell who would see the entry."""
    named = [play.get(Inhabitant, each) for each in dict.fromkeys(params.characters)]
    if others := [sheet for sheet in named if not isinstance(sheet, Servant)]:
        for sheet in others:
            play.leave_unnamed(sheet)  # The form leaves them out.
        why = _("{name} is not a maid or butler.", name=others[0].name)
        raise Invalid(why, field="characters")
    return [sheet for sheet in named if isinstance(sheet, Servant)]


class Award(ForServants):
    reason: Annotated[Reason | None, Options(reason_options)] = Field(None, title=_("For"))
    amount: Amount | None = Field(
        None, title=_("How much"), description=_("A number or dice, in place of the reason's.")
    )
    dock: bool = Field(False, title=_("Dock it instead"))
    by: Annotated[OwnCharacterId | None, Mark.TUCKED] = Field(
        None, title=_("From a seducer"), description=_("Otherwise it comes from the Master.")
    )

    @classmethod
    def captions(cls, values: Json) -> tuple[str, str]:
        return (
            (_("Dock Favor"), _("Dock")) if values.get("dock") else (_("Award Favor"), _("Award"))
        )


@action("maid/favor", _("Award or dock Favor"), rolls=True)
def favor(play: Play, params: Award) -> Shared:
    """The GM awards or docks Favor, with a separate roll for each character.

    With `by`, a seducer awards it: only by the table of reasons, and with the GM's yes.
    """
    sheets = _servants(play, params)
    _check_may_award(play, params)
    giver = _seducer(play, params, sheets) if params.by else None
    shares = []
    for sheet in sheets:
        dice = _dice(play, params, sheet, giver)
        share = roll_share(play, sheet, dice, sign=-1 if params.dock else 1)
        share.amount = sheet.modified(play, BonusTo.FAVOR_GAINED, share.amount)
        shares.append(share)
        sheet.change_favor(play, share.amount)
        if params.dock:
            sheet.favor_held = False
    cause = worded(sheets[0].rules, params.reason, dock=params.dock).label if params.reason else ""
    if giver:
        cause = _("From {name}, {reason}", name=giver.name, reason=cause)
    if params.dock:
        heading = _("Favor docked: {cause}") if cause else _("Favor docked")
    else:
        heading = _("Favor awarded: {cause}") if cause else _("Favor awarded")
    kind = ShareKind.DOCK if params.dock else ShareKind.AWARD
    return Shared(heading=heading.format(cause=cause), shares=shares, kind=kind, cause=cause)


@favor.odds
def favor_odds(play: Play, params: Award) -> Odds:
    """What each will roll, and who risks debt."""
    _check_may_award(play, params)
    # Ticked cards may bring others along, whom the form leaves out.
    named = (play.get(Inhabitant, each) for each in dict.fromkeys(params.characters))
    sheets = [sheet for sheet in named if isinstance(sheet, Servant)]
    giver = _seducer(play, params, sheets) if params.by else None
    dice = [_dice(play, params, sheet, giver) for sheet in sheets]
    odds = Odds(chance=None)
    if sheets:
        words = _("Each loses {dice} Favor.") if params.dock else _("Each gains {dice} Favor.")
        if len(sheets) == 1:
            words = (
                _("{name} loses {dice} Favor.") if params.dock else _("{name} gains {dice} Favor.")
            )
        odds.working = words.format(name=sheets[0].name, dice=_(" or ").join(dict.fromkeys(dice)))
    if params.dock:
        odds.others = [
            risk for pair in zip(sheets, dice, strict=True) for risk in _debt_risk(*pair)
        ]
    for sheet in () if params.dock else sheets:
        if terms := terms_of(sheet.aids(play), [BonusTo.FAVOR_GAINED]):
            odds.notes.append(f"{sheet.name}: {' '.join(f'{signed(n)} {by}' for by, n in terms)}")
    return odds


def _debt_risk(sheet: Servant, dice: str) -> Iterator[OtherChance]:
    if chance := distribution(dice).chance(lambda lost: lost > sheet.favor):
        said = _("{name} is deeper in debt") if sheet.in_debt else _("{name} goes into debt")
        yield OtherChance(label=said.format(name=sheet.name), chance=chance)


def _check_may_award(play: Play, params: Award) -> None:
    if not params.by:
        play.require_gm(_("Only the GM, or someone's seducer, can award Favor."))
    if params.amount and can_be_negative(params.amount):
        raise Invalid(_("This can't be negative. To take Favor away, dock it."), field="amount")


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
    allowed = worth(sheet.rules, params.reason)
    if params.reason is Reason.INTIMACY:
        _check_all_willing(play, sheet, giver)
        partner = giver.id if giver and not isinstance(giver, Master) else THE_MASTER
        if not (params.dock or Affair.of(play, sheet.id, partner).first_time(AWARDED)):
            allowed = [sheet.rules.intimacy_again_award]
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


class Hold(ForServants):
    lift: bool = Field(False, title=_("Lift the hold instead"))


class FavorHeld(Result):
    names: list[str] = []
    lifted: bool = False

    def sentence(self) -> str:
        said = (
            _("{names} may spend Favor again.")
            if self.lifted
            else _("{names} can't spend Favor for now.")
        )
        return said.format(names=listed(self.names))


@action("maid/hold-favor", _("Hold Favor"), role=Role.GM, button=_("Confirm"))
def hold_favor(play: Play, params: Hold) -> FavorHeld:
    """Stop those who are about to lose Favor from spending it first. A dock lifts the hold."""
    sheets = _servants(play, params)
    for sheet in sheets:
        sheet.favor_held = not params.lift
    return FavorHeld(names=[sheet.name for sheet in sheets], lifted=params.lift)
