"""The API's verbs for any kind of record. Every write is an action, and is logged as one."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from rest_framework.response import Response

from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.api import ApiView, Versioned
from campaigns.views.api_requests import body, expected_version
from campaigns.views.paging import paged
from rules.common import editing
from rules.errors import Invalid
from rules.fields import Json, Mark
from rules.log import LogEntry
from rules.records import Record
from rules.visibility import Seen


class RecordView(ApiView):
    """The verbs, for any kind of record."""

    # Added fields that change by themselves, so a record that is sent back may hold old values.
    moving_fields: tuple[str, ...] = ()

    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        """What the API adds to the record's own fields."""
        return {"campaign": seat.campaign.id, "version": seat.version(seen)}

    def represent(self, seat: Seat, seen: Seen) -> Json:
        return seen.json() | self.added_fields(seat, seen)

    def index(self, seat: Seat, records: Iterable[Record]) -> Response:
        return paged(self.request, records, lambda each: self.represent(seat, seat.play.show(each)))

    def read(self, seat: Seat, stored_as: str, record_id: str, status: int = 200) -> Response:
        return Versioned(self.represent(seat, seat.see(stored_as, record_id)), status)

    def create(self, seat: Seat, stored_as: str, values: Json) -> Response:
        params = {"kind": stored_as, "values": values}
        entry = perform(seat, editing.create, params, key=idempotency_key(self.request))
        assert entry is not None
        return self.made(seat, stored_as, entry)

    def made(self, seat: Seat, stored_as: str, entry: LogEntry) -> Response:
        return self.read(seat, stored_as, editing.Written.of(entry).id, 201)

    def update(self, seat: Seat, stored_as: str, record_id: str) -> Response:
        values = body(self.request)
        if came_from_a_read(values):
            values = {k: v for k, v in values.items() if k not in self.moving_fields}
        sent_back = values.pop("version", None)
        version = expected_version(self.request) or sent_back
        for field, current in self.added_fields(seat, seat.see(stored_as, record_id)).items():
            if values.pop(field, current) != current:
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


def came_from_a_read(values: Json) -> bool:
    return "id" in values and "version" in values


def to_copy(model: type[Record], values: Json, *added: str) -> Json:
    """A record that is posted as it was read leaves its read-only fields behind."""
    if not came_from_a_read(values):
        return values
    by_play = (field for field in model.model_fields if Mark.BY_PLAY in model.marks(field))
    read_only = {"version", *added, *by_play, *model.model_computed_fields}
    return {field: value for field, value in values.items() if field not in read_only}
