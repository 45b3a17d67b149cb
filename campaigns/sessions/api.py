from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.sessions.next_session import CALENDAR, calendar_file
from campaigns.sessions.recaps import kept_recap
from campaigns.views.api import ApiView
from rules.common.sessions import Session


@extend_schema(exclude=True)  # It is documented with the other reports, in `bellpull.api.schema`.
class SessionRecap(ApiView):
    """A report with a view of its own, since a bot may ask for it after every entry."""

    def get(self, request: Request, campaign_id: str, session_id: str) -> Response:
        play = seat_at(request, campaign_id).play
        return Response(kept_recap(play, play.get(Session, session_id)).model_dump(mode="json"))


class NextSessionCalendar(ApiView):
    @extend_schema(
        operation_id="get_next_session_calendar",
        tags=["campaigns"],
        responses={(200, CALENDAR): str},
    )
    def get(self, request: Request, campaign_id: str) -> HttpResponse:
        """The next live session, as an iCalendar file."""
        return calendar_file(request, seat_at(request, campaign_id))
