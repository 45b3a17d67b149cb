"""Tables that are pasted or uploaded. The rest of `tables/` is served like any record."""

from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.tables.importing import TableSource, as_values, name_of, read_upload
from campaigns.views.api import ApiView
from campaigns.views.api_requests import CappedJSONParser, body
from campaigns.views.openapi import ENCODING, FILE, KEY, ref
from campaigns.views.records import RecordView
from rules.common import editing
from rules.errors import Invalid
from rules.tables import Table
from rules.tables.reading import TableReading
from rules.validation import parse

PASTED = TableSource.model_json_schema()
UPLOAD = {"file": FILE, "encoding": ENCODING}
REQUEST = {
    "application/json": PASTED,
    "multipart/form-data": PASTED | {"properties": PASTED["properties"] | UPLOAD},
}


def _read(request: Request) -> tuple[TableSource, TableReading]:
    values = request.data.dict() if isinstance(request.data, QueryDict) else body(request)
    upload, encoding = request.FILES.get("file"), None
    if upload:
        if values.get("text"):
            raise Invalid(_("Send a file or a text, not both."), field="text")
        del values["file"]
        values["text"], encoding = read_upload(upload, str(values.pop("encoding", "")))
    source = parse(TableSource, values)
    reading = source.read()
    reading.name = reading.name or (name_of(upload) if upload else "")
    reading.encoding = encoding
    return source, reading


@extend_schema(tags=["tables"])
class PreviewTable(ApiView):
    parser_classes = [CappedJSONParser, MultiPartParser]
    only_reads = True

    @extend_schema(
        operation_id="preview_table", request=REQUEST, responses={200: ref("TableReading")}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """How a pasted `text` or an uploaded `file` would be read. Nothing is saved."""
        seat_at(request, campaign_id).play.require_gm(_("Only the GM can add a table."))
        return Response(_read(request)[1].model_dump(mode="json"))


@extend_schema(tags=["tables"])
class ImportTable(RecordView):
    parser_classes = [CappedJSONParser, MultiPartParser]

    @extend_schema(
        operation_id="import_table",
        parameters=[KEY],
        request=REQUEST,
        responses={201: ref("TableImported")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a table from a pasted `text` or an uploaded `file`."""
        seat = seat_at(request, campaign_id)
        seat.play.require_gm(_("Only the GM can add a table."))
        source, reading = _read(request)
        params = {"kind": Table.stored_as, "values": as_values(reading, hidden=source.hidden)}
        entry = perform(seat, editing.create, params, key=idempotency_key(request))
        assert entry is not None
        table = self.represent(seat, seat.see(Table.stored_as, editing.Written.of(entry).id))
        return Response(table | {"notes": reading.notes}, status=201)
