"""Tags for the top of a campaign's pages: the tabs, and how play stands."""

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import field_of
from campaigns.views.cast import LISTED_BY
from rules.campaign import Member
from rules.common.pause_card import PauseCard
from rules.common.sessions import latest_session
from rules.errors import Forbidden
from rules.fields import Json
from rules.visibility import Seen

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: Context, title: str, view: str, *args: str, shortcut: str = "") -> SafeString:
    url = reverse(view, args=[context["campaign"].id, *args])
    path, table = context["request"].path, context["campaign"].get_absolute_url()
    here = path == url or (url != table and path.startswith(url))
    attributes = {"href": url, "aria-current": "page" if here else "false"}
    if shortcut and context["is_gm"]:
        attributes["aria-keyshortcuts"] = shortcut
    return format_html("<a{}>{}</a>", flatatt(attributes), _(title))


@register.filter
def card_is_up(seat: Seat) -> bool:
    return bool(seat.play.waiting(PauseCard))


@register.filter
def current_session(seat: Seat) -> Seen | None:
    latest = latest_session(seat.play)
    return seat.play.show(latest) if latest else None


@region("campaign-name", "campaigns/base.html#name")
def campaign_name(seat: Seat) -> Json:
    return {"name": seat.play.campaign.name}


@region("notices", "campaigns/notices.html")
def notices(seat: Seat, role: str) -> Json:
    """Every page has these, so a page that was drawn for another role learns of it here."""
    if role != seat.actor.role:
        raise Forbidden(_("Your role has changed."))
    seat.play.depends_on(field_of(Member.stored_as, "role"))
    return {}


@region("own-sheet", "campaigns/base.html#own-sheet")
def own_sheet(seat: Seat, open_sheet: str) -> Json:
    """For a player with one character. With more, Cast lists theirs first."""
    seat.play.depends_on(*LISTED_BY)
    owned = seat.campaign.characters.filter(owner=seat.actor.id, deleted_at=None)
    ids = list(owned.values_list("id", flat=True)[:2])
    return {"own": ids[0] if len(ids) == 1 else None, "is_open": ids == [open_sheet]}
