"""Records as REST resources. Every write is an action, so it is logged and checked as one."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import Seat, seat_at
from campaigns.api.base import body, expected_version, paged, tagged
from campaigns.perform import idempotency_key, perform
from rules.common import editing
from rules.errors import Invalid, Unknown
from rules.fields import Json
from rules.records import Record
from rules.visibility import Seen


class RecordView(APIView):
    """The verbs, for any kind of record."""

    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        """What the API adds to the record's own fields."""
        return {"campaign": seat.campaign.id, "version": seat.version(seen)}

    def represent(self, seat: Seat, seen: Seen) -> Json:
        return seen.json() | self.added_fields(seat, seen)

    def index(self, seat: Seat, model: type[Record]) -> Response:
        shown = map(seat.play.show, seat.play.visible(model))
        return paged(self.request, [self.represent(seat, seen) for seen in shown])

    def read(self, seat: Seat, stored_as: str, record_id: str, status: int = 200) -> Response:
        seen = seat.see(stored_as, record_id)
        return tagged(self.request, self.represent(seat, seen), seat.version(seen), status)

    def create(self, seat: Seat, stored_as: str) -> Response:
        params = {"kind": stored_as, "values": body(self.request)}
        entry = perform(seat, editing.create, params, key=idempotency_key(self.request))
        assert entry is not None
        return self.read(seat, stored_as, entry.result["id"], 201)

    def update(self, seat: Seat, stored_as: str, record_id: str) -> Response:
        values = body(self.request)
        version = expected_version(self.request)
        for field, current in self.added_fields(seat, seat.see(stored_as, record_id)).items():
            # With If-Match, an old `version` sent back is a stale read, and is answered as one.
            if values.pop(field, current) != current and not version:
                message = _("“%(field)s” can't be set by hand.") % {"field": field}
                raise Invalid(message, field=field)
        params = {"kind": stored_as, "id": record_id, "values": values, "version": version}
        perform(seat, editing.edit, params, key=idempotency_key(self.request))
        return self.read(seat, stored_as, record_id)

    def destroy(self, seat: Seat, stored_as: str, record_id: str) -> Response:
        seen = seat.see(stored_as, record_id)
        params = {"kind": stored_as, "id": seen.id, "version": expected_version(self.request)}
        perform(seat, editing.delete, params, key=idempotency_key(self.request))
        return Response(status=204)


def _routed(request: Request, campaign_id: str, route: str) -> tuple[Seat, type[Record]]:
    seat = seat_at(request, campaign_id)
    for model in seat.game.all_records.values():
        if model.route == route:
            if model.read_only and request.method not in SAFE_METHODS:
                raise MethodNotAllowed(str(request.method), _("Only actions change these."))
            return seat, model
    raise Unknown(_("This campaign's game has nothing at that address."))


@extend_schema(exclude=True)  # Each route gets its own typed path, in `bellpull.api.schema`.
class RoutedList(RecordView):
    def get(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if model.single:
            return self.read(seat, model.stored_as, seat.play.one(model).id)
        return self.index(seat, model)

    def post(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if model.single:
            raise MethodNotAllowed("POST", _("A campaign has just one. Change it with PATCH."))
        return self.create(seat, model.stored_as)

    def patch(self, request: Request, campaign_id: str, route: str) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if not model.single:
            raise MethodNotAllowed("PATCH")
        return self.update(seat, model.stored_as, seat.play.one(model).id)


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
class RoutedReport(APIView):
    def get(
        self, request: Request, campaign_id: str, route: str, record_id: str, report: str
    ) -> Response:
        seat, model = _routed(request, campaign_id, route)
        if report not in model.reports:
            raise Unknown(_("This campaign's game has nothing at that address."))
        trial = seat.play.fork()  # A report may try things out.
        record = trial.get(model, record_id)
        return Response(getattr(record, report)(trial).model_dump(mode="json"))
