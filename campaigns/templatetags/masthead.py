"""Tags for the top of a campaign's pages: its name, and how play stands."""

from django import template
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import field_of
from rules.campaign import Member
from rules.common.pause_card import PauseCard
from rules.common.sessions import latest_session
from rules.errors import Forbidden
from rules.fields import Json
from rules.visibility import Seen

register = template.Library()


@register.filter
def card_is_up(seat: Seat) -> bool:
    return bool(seat.play.waiting(PauseCard))


@register.filter
def current_session(seat: Seat) -> Seen | None:
    latest = latest_session(seat.play)
    return seat.play.show(latest) if latest else None


@region("campaign-name", "campaigns/base.html#name", may_be_shared=True)
def campaign_name(seat: Seat) -> Json:
    return {"name": seat.play.campaign.name}


@region("notices", "campaigns/notices.html", may_be_shared=True)
def notices(seat: Seat, role: str) -> Json:
    """Every page has these, so a page that was drawn for another role learns of it here."""
    if role != seat.actor.role:
        raise Forbidden(_("Your role has changed."))
    seat.play.depends_on(field_of(Member.stored_as, "role"))
    return {}
