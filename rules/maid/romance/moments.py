"""Romantic moments, such as a kiss or a quarrel, and the Stress that each adds or removes."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, action
from rules.errors import Invalid, Refusal
from rules.fields import WHOLE, CharacterId, Choice, Line
from rules.maid.romance.bonds import Affair, check_bond, check_consent
from rules.maid.sheets.kinds import Inhabitant
from rules.maid.stress import Occasion, Stressed, change_stress
from rules.people import Role
from rules.play import Play
from rules.text import _


class Moment(Choice):
    LOVING_WORDS = "loving-words", _("Loving words"), _("−1d6; new ones each time")
    KISS = "kiss", _("A kiss"), _("−1d6, or −3d6 at first; once a scene")
    INTIMACY = "intimacy", _("Intimacy"), _("−1d6, or −3d6 at first")
    DEVOTION = "devotion", _("Devotion"), _("−1d6 to −4d6, by its size")
    CONQUEST = "conquest", _("A conquest"), _("−3d6, once")
    INSULT = "insult", _("An insult"), _("+1d6; a new one each time")
    BETRAYAL = "betrayal", _("A betrayal"), _("+2d6, or +3d6 at first")
    QUARREL = "quarrel", _("A quarrel"), _("+2d6, or +3d6 at first")
    JEALOUSY = "jealousy", _("Jealousy"), _("+1d6 to +4d6, by its size")


# How many d6: the first time, and after that. The rest go by their size.
DICE = {
    Moment.LOVING_WORDS: (1, 1),
    Moment.KISS: (3, 1),
    Moment.INTIMACY: (3, 1),
    Moment.CONQUEST: (3, 3),
    Moment.INSULT: (1, 1),
    Moment.BETRAYAL: (3, 2),
    Moment.QUARREL: (3, 2),
}
HURTS = (Moment.INSULT, Moment.BETRAYAL, Moment.QUARREL, Moment.JEALOUSY)
MUST_BE_NEW = (Moment.LOVING_WORDS, Moment.INSULT)


class ShareMoment(Params):
    character: CharacterId = Field(title=_("Whose Stress changes"))
    partner: CharacterId = Field(title=_("With"))
    moment: Moment = Field(title=_("Moment"))
    size: Annotated[int, Field(ge=1, le=4), WHOLE] | None = Field(
        None, title=_("Size"), description=_("1 to 4, for devotion or jealousy.")
    )
    words: Line = Field("", title=_("What was said"), description=_("A repeat is refused."))


@action("maid/moment", _("A romantic moment"), role=Role.GM, rolls=True)
def moment(play: Play, params: ShareMoment) -> Stressed:
    """Between two who share a bond. Only `character`'s Stress changes."""
    sheet, partner = play.get(Inhabitant, params.character), play.get(Inhabitant, params.partner)
    names = {"name": sheet.name, "other": partner.name}
    check_consent(play, sheet, partner)
    if not (sheet.is_seduced_by(play, partner) or partner.is_seduced_by(play, sheet)):
        raise Refusal(_("{name} and {other} share no bond.", **names))
    if params.size and params.moment in DICE:
        raise Invalid(_("Only devotion and jealousy have a size."), field="size")
    if params.moment is Moment.CONQUEST:
        check_bond(play, sheet, partner)

    affair = Affair.of(play, sheet.id, partner.id)
    first = affair.first_time(params.moment)
    _refuse_repeats(play, affair, params, first=first)
    at_first, after = DICE.get(params.moment, (params.size or 1,) * 2)
    rolled = play.dice.roll(f"{at_first if first else after}d6", params.moment.label).total
    stressed = change_stress(play, sheet, rolled if params.moment in HURTS else -rolled)
    stressed.occasion = Occasion(
        moment=params.moment.label,
        partner=partner.name,
        first_time=first and at_first != after,
        words=params.words,
    )
    return stressed


def _refuse_repeats(play: Play, affair: Affair, params: ShareMoment, *, first: bool) -> None:
    if params.moment is Moment.CONQUEST and not first:
        raise Refusal(_("A conquest counts only once for each partner."))
    if params.moment is Moment.KISS and play.scene:  # With none, the GM judges.
        if play.scene.id in affair.kissed_in:
            raise Refusal(_("A kiss counts only once a scene."))
        affair.kissed_in.append(play.scene.id)
    if params.moment in MUST_BE_NEW and params.words:
        if params.words.casefold() in affair.words:
            raise Refusal(_("Those words have been said before. It takes new ones."))
        affair.words.append(params.words.casefold())
