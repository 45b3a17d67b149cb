"""The campaign's sessions, and the recap of each."""

from collections.abc import Sized

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import LOG
from campaigns.sessions.next_session import calendar_file
from campaigns.sessions.recaps import kept_recap
from campaigns.views.pages import page, seated
from rules.common.sessions import Session
from rules.fields import Json
from rules.sheets import Sheet

MOST_SHOWN = 100  # of each list in a recap


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    sessions = [seat.play.show(session) for session in reversed(seat.play.visible(Session))]
    return page(request, seat, "sessions/index.html", sessions=sessions)


@require_GET
@seated
def calendar(request: HttpRequest, seat: Seat) -> HttpResponse:
    return calendar_file(request, seat)


@require_GET
@seated
def recap(request: HttpRequest, seat: Seat, session_id: str) -> HttpResponse:
    return page(request, seat, "sessions/recap.html", **summary(seat, session_id))


@region("session", "sessions/recap.html#summary")
def summary(seat: Seat, session_id: str) -> Json:
    return {"session": seat.see(Session.stored_as, session_id)}


@region("recap", "sessions/recap.html#story")
def story(seat: Seat, session_id: str) -> Json:
    play = seat.play
    session = play.get(Session, session_id)
    sheets = {sheet.id: sheet for sheet in play.visible(Sheet)}
    with play.depending_only_on(LOG):  # and not on each of its entries by name
        told = kept_recap(play, session)
    changed = [(each, sheets.get(each.id)) for each in told.changed[:MOST_SHOWN]]
    return {
        "session": play.show(session),
        "recap": told,
        "scenes": _some(told.scenes),
        "cast": _some(told.cast),
        "turning_points": told.turning_points[-MOST_SHOWN:],
        "earlier_points": _beyond(told.turning_points),
        "changed": [(each, sheet and play.show(sheet)) for each, sheet in changed],
        "more_changed": _beyond(told.changed),
    }


def _beyond(things: Sized) -> int:
    return max(0, len(things) - MOST_SHOWN)


def _some(names: list[str]) -> list[str]:
    rest = [_("and %(count)d more") % {"count": _beyond(names)}] if _beyond(names) else []
    return names[:MOST_SHOWN] + rest
