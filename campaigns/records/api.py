"""The routes of scenes, members, and whatever else a game keeps."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Document
from campaigns.play.access import Seat, seat_at
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body
from campaigns.views.paging import Paging
from campaigns.views.records import RecordView, to_copy
from rules.campaign import Member
from rules.errors import Unknown
from rules.records import Record


def _routed(request: Request, campaign_id: str, route: str) -> tuple[Seat, type[Record]]:
    seat = seat_at(request, campaign_id)
    for model in seat.game.all_records.values():
        if model.route == route:
            if model.read_only and request.method not in SAFE_METHODS:
                raise MethodNotAllowed(str(request.method), _("Only actions change these."))
            return seat, model
    if route == "characters":
        raise Unknown(_("A character's address is characters/{id}/, with no campaign before it."))
    raise Unknown(_("This campaign's game has nothing at that address."))


def _visible(seat: Seat, model: type[Record]) -> list[Record]:
    if model is Member:  # They have a table of their own.
        return seat.play.visible(model)
    return [row.state for row in seat.visible(seat.campaign.records_of(model))]


def _only(seat: Seat, model: type[Record]) -> str:
    """The id of the campaign's one record of a `single` kind, such as its mansion."""
    row: Document = seat.campaign.records_of(model).get()
    return seat.known(row).id


@extend_schema(exclude=True)  # Each route gets its own typed path, in `bellpull.api.schema`.
class RoutedList(RecordView):
    @takes_query(Paging)
    def get(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if model.single:
            return self.read(seat, model.stored_as, _only(seat, model))
        return self.index(seat, _visible(seat, model))

    def post(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if model.single:
            raise MethodNotAllowed("POST", _("A campaign has just one. Change it with PATCH."))
        if model is Member:
            message = _("People join by invite: POST to invites/, then to invites/{code}/accept/.")
            raise MethodNotAllowed("POST", message)
        return self.create(seat, model.stored_as, to_copy(model, body(request), "campaign"))

    def patch(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if not model.single:
            raise MethodNotAllowed("PATCH", _("Add the id of the one to change to the address."))
        return self.update(seat, model.stored_as, _only(seat, model))


@extend_schema(exclude=True)
class RoutedDetail(RecordView):
    def get(self, request: Request, campaign_id: str, route: str, record_id: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        return self.read(seat, model.stored_as, record_id)

    def patch(self, request: Request, campaign_id: str, route: str, record_id: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        return self.update(seat, model.stored_as, record_id)

    def delete(self, request: Request, campaign_id: str, route: str, record_id: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        return self.destroy(seat, model.stored_as, record_id)


@extend_schema(exclude=True)
class RoutedReport(ApiView):
    def get(
        self, request: Request, campaign_id: str, route: str, record_id: str, report: str
    ) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if report not in model.reports:
            raise Unknown(_("This campaign's game has nothing at that address."))
        trial = seat.play.fork()  # A report may try things out.
        record = trial.get(model, record_id)
        return Response(getattr(record, report)(trial).model_dump(mode="json"))
