"""Tags for the top of a campaign's pages: the tabs, and how play stands."""

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from rules.common.pause_card import PauseCard
from rules.common.sessions import latest_session
from rules.visibility import Seen

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: Context, title: str, view: str, *args: str, shortcut: str = "") -> SafeString:
    url = reverse(view, args=[context["campaign"].id, *args])
    return _tab(context, _(title), url, shortcut)


@register.simple_tag(takes_context=True)
def own_sheet_tab(context: Context) -> str:
    """For a player with one character. With more, Cast lists theirs first."""
    seat: Seat = context["seat"]
    own = seat.campaign.characters.filter(owner=seat.actor.id, deleted_at=None)
    ids = [] if seat.actor.is_gm else list(own.values_list("id", flat=True)[:2])
    return _tab(context, _("Sheet"), reverse("sheet", args=ids)) if len(ids) == 1 else ""


def _tab(context: Context, title: str, url: str, shortcut: str = "") -> SafeString:
    path, table = context["request"].path, context["campaign"].get_absolute_url()
    here = path == url or (url != table and path.startswith(url))
    attributes = {"href": url, "aria-current": "page" if here else "false"}
    if shortcut and context["is_gm"]:
        attributes["aria-keyshortcuts"] = shortcut
    return format_html("<a{}>{}</a>", flatatt(attributes), title)


@register.filter
def card_is_up(seat: Seat) -> bool:
    return bool(seat.play.waiting(PauseCard))


@register.filter
def current_session(seat: Seat) -> Seen | None:
    latest = latest_session(seat.play)
    return seat.play.show(latest) if latest else None
