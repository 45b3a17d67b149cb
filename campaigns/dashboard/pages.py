"""The GM's dashboard."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.dashboard.finder import findable
from campaigns.dashboard.prep import PREP
from campaigns.log.reading import latest
from campaigns.log.unread import first_unread
from campaigns.models import Entry, Webhook
from campaigns.models.prepared import Prepared
from campaigns.play.access import Seat
from campaigns.play.prompts import own_first, waiting_on
from campaigns.regions.registry import region
from campaigns.regions.touched import LOG, field_of
from campaigns.views.cast import cast_page
from campaigns.views.pages import page, page_number, seated
from rules.errors import Unknown
from rules.fields import Json
from rules.game import Page
from rules.log import EXISTS
from rules.sheets import Sheet
from rules.visibility import SeenEntry

RECENT = 6
NOT_DEEDS = ("found", "join", "undo")


@require_GET
@seated
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    _check(seat)
    if request.GET.get("part") == "every-action":
        return page(request, seat, "dashboard/finder.html", **findable(seat))
    view = request.GET.get("view", "")
    return page(
        request,
        seat,
        "campaigns/dashboard.html",
        view=view if view in ("", PREP) else _view(seat, view).slug,
        number=page_number(request),
        read_to=_read_to(seat),
        failing_webhooks=_failing_webhook(seat.campaign.id),
    )


@region("dashboard-top", "campaigns/dashboard.html#top")
@region("dashboard-tools", "dashboard/finder.html#tools")
def tools(seat: Seat) -> Json:
    _check(seat)
    seat.play.depends_on(field_of(Sheet.stored_as, EXISTS))
    has_cast = seat.campaign.characters.existing().exists
    return {"has_cast": has_cast, **seat.game.dashboard(seat.play)}


@region("dashboard-views", "campaigns/dashboard.html#views")
def views(seat: Seat, view: str) -> Json:
    _check(seat)
    return {"view": view}


@region("dashboard-view", "campaigns/game_page.html#body")
def games_view(seat: Seat, slug: str) -> Json:
    _check(seat)
    return {"body": f"dashboard/{slug}", **_view(seat, slug).context(seat.play)}


@region("dashboard", "campaigns/dashboard.html#board")
def board(seat: Seat, number: str) -> Json:
    _check(seat)
    return {"cast": cast_page(seat, number), **seat.game.dashboard(seat.play)}


@region("dashboard-waiting", "campaigns/dashboard.html#waiting")
def waiting(seat: Seat) -> Json:
    _check(seat)
    return {"prompts": own_first(seat), "own": len(waiting_on(seat))}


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


def _read_to(seat: Seat) -> int:
    """The entry before the first that is news to this GM."""
    if seat.read_in_scenes:
        first = first_unread(seat)
    else:
        news = _first_by_another.first(seat.campaign.id, seat.read_seq, seat.actor.id)
        first = news.seq if news else None
    return first - 1 if first else seat.campaign.seq


@Prepared
def _first_by_another(campaign_id: str, after: int, account_id: str) -> QuerySet[Entry]:
    later = Entry.objects.filter(campaign=campaign_id, seq__gt=after).told()
    return later.exclude(by=account_id).order_by("seq").only("seq")[:1]


@Prepared
def _failing_webhook(campaign_id: str) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign_id, tries__gt=0)[:1]


def _view(seat: Seat, slug: str) -> Page:
    for each in seat.game.dashboard_views:
        if each.slug == slug:
            return each
    raise Unknown(_("There is no such page in this campaign."))


def _is_own_deed(seat: Seat, entry: SeenEntry) -> bool:
    """A slip to take back is never what someone else has done since."""
    return entry.by == seat.actor.id and not entry.undone and entry.action not in NOT_DEEDS
