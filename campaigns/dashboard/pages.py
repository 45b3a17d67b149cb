"""The GM's dashboard."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.log.reading import latest
from campaigns.log.unread import first_unread
from campaigns.play.access import Seat
from campaigns.play.prompts import is_own
from campaigns.views.pages import cast, page, seated
from rules.visibility import SeenEntry

RECENT = 12
NOT_DEEDS = ("found", "join", "undo")


@require_GET
@seated
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.play.require_gm(_("The dashboard is the GM's."))
    recent = latest(seat, limit=RECENT).entries[::-1]
    unread_from = first_unread(seat)
    return page(
        request,
        seat,
        "campaigns/dashboard.html",
        cast=cast(seat),
        prompts=sorted(seat.play.prompts(), key=lambda p: (not is_own(seat, p), -(p.entry or 0))),
        recent=recent,
        last_deed=next((entry for entry in recent if _is_own_deed(seat, entry)), None),
        shows_all_unread=unread_from is not None and unread_from >= recent[-1].seq,
        failing_webhooks=seat.campaign.webhooks.filter(tries__gt=0).count(),
        **seat.game.dashboard(seat.play),
    )


def _is_own_deed(seat: Seat, entry: SeenEntry) -> bool:
    """A slip to take back is never what someone else has done since."""
    return entry.by == seat.actor.id and not entry.undone and entry.action not in NOT_DEEDS
