"""The GM's dashboard."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.log.reading import latest
from campaigns.log.unread import first_unread
from campaigns.play.access import Seat
from campaigns.play.prompts import own_first
from campaigns.regions.registry import region
from campaigns.regions.touched import LOG
from campaigns.views.cast import cast_page
from campaigns.views.pages import page, page_number, seated
from rules.fields import Json
from rules.visibility import SeenEntry

RECENT = 12
NOT_DEEDS = ("found", "join", "undo")


@require_GET
@seated
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    _check(seat)
    return page(
        request,
        seat,
        "campaigns/dashboard.html",
        number=page_number(request),
        read_to=(first_unread(seat) or seat.campaign.seq + 1) - 1,
        failing_webhooks=seat.campaign.webhooks.filter(tries__gt=0).exists(),
    )


@region("dashboard", "campaigns/dashboard.html#board")
def board(seat: Seat, number: str) -> Json:
    _check(seat)
    return {"cast": cast_page(seat, number), **seat.game.dashboard(seat.play)}


@region("dashboard-waiting", "campaigns/dashboard.html#waiting")
def waiting(seat: Seat) -> Json:
    _check(seat)
    return {"prompts": own_first(seat)}


@region("dashboard-recent", "campaigns/dashboard.html#recent", is_feed=True)
def just_now(seat: Seat) -> Json:
    _check(seat)
    seat.play.depends_on(LOG)
    return {"recent": latest(seat, limit=RECENT).entries[::-1], "most": RECENT}


@require_GET
@seated
def last_deed(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Asks before undoing it."""
    _check(seat)
    own = (each for each in reversed(latest(seat).entries) if _is_own_deed(seat, each))
    return page(request, seat, "campaigns/dashboard.html#last-deed", entry=next(own, None))


def _check(seat: Seat) -> None:
    seat.play.require_gm(_("The dashboard is the GM's."))


def _is_own_deed(seat: Seat, entry: SeenEntry) -> bool:
    """A slip to take back is never what someone else has done since."""
    return entry.by == seat.actor.id and not entry.undone and entry.action not in NOT_DEEDS
