"""The campaign's sessions, and the recap of each."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.play.access import Seat
from campaigns.views.pages import page, seated
from rules.common.sessions import Session
from rules.sheets import Sheet


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    sessions = [seat.play.show(session) for session in reversed(seat.play.visible(Session))]
    return page(request, seat, "sessions/index.html", sessions=sessions)


@require_GET
@seated
def recap(request: HttpRequest, seat: Seat, session_id: str) -> HttpResponse:
    play = seat.play
    session = play.get(Session, session_id)
    story = session.recap(play)
    sheets = {sheet.id: play.show(sheet) for sheet in play.visible(Sheet)}
    return page(
        request,
        seat,
        "sessions/recap.html",
        session=play.show(session),
        recap=story,
        changed=[(each, sheets.get(each.id)) for each in story.changed],
    )
