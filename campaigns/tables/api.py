"""Tables that are pasted or uploaded. The rest of `tables/` is served like any record."""

from django.http import FileResponse, QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.tables.exporting import TableFormat, export_table
from campaigns.tables.importing import TableSource, read_upload, save_new
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import CappedJSONParser, body, query
from campaigns.views.openapi import ENCODING, FILE, KEY, ref
from campaigns.views.records import RecordView
from rules.errors import Invalid
from rules.tables import Table
from rules.tables.reading import Offered
from rules.validation import parse

PASTED = TableSource.model_json_schema()
PASTED["properties"]["columns"]["items"] = {"enum": PASTED.pop("$defs")["Holds"]["enum"]}
UPLOAD = {"file": FILE, "encoding": ENCODING}
REQUEST = {
    "application/json": PASTED,
    "multipart/form-data": PASTED | {"properties": PASTED["properties"] | UPLOAD},
}


def _read(request: Request) -> tuple[TableSource, list[Offered]]:
    if not isinstance(request.data, QueryDict):
        source = parse(TableSource, body(request))
        return source, source.offers()
    form, upload = request.data, None
    values = form.dict() | {
        name: form.getlist(name) for name in ("columns", "tables") if name in form
    }
    if "file" in request.FILES:
        if values.get("text"):
            raise Invalid(_("Send a file or a text, not both."), field="text")
        del values["file"]
        upload = read_upload(request.FILES.getlist("file")[-1], str(values.pop("encoding", "")))
    source = parse(TableSource, values)
    return source, source.offers(upload)


@extend_schema(tags=["tables"])
class PreviewTable(ApiView):
    parser_classes = [CappedJSONParser, MultiPartParser]
    only_reads = True

    @extend_schema(
        operation_id="preview_table", request=REQUEST, responses={200: ref("TablesRead")}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """How a pasted `text` or an uploaded `file` would be read. Nothing is saved.

        `tables` has all that it holds. The other fields are those of the first that can be read.
        """
        seat_at(request, campaign_id).play.require_gm(_("Only the GM can add a table."))
        source, found = _read(request)
        if source.tables is None:  # One bad table doesn't hide the rest.
            source.tables = [place for place, each in enumerate(found) if each.reading] or None
        first = source.chosen(found)[0].model_dump(mode="json")
        return Response(first | {"tables": [each.model_dump(mode="json") for each in found]})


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
        """Make the tables in a pasted `text` or an uploaded `file`: all of them, or none.

        The answer is the first, with them all in `tables`.
        """
        seat = seat_at(request, campaign_id)
        seat.play.require_gm(_("Only the GM can add a table."))
        source, found = _read(request)
        readings = source.chosen(found)
        made = save_new(seat, readings, hidden=source.hidden, key=idempotency_key(request))
        seat.play.all(Table)  # in one query, and not one for each
        tables = [self.represent(seat, seat.see(Table.stored_as, each)) for each in made]
        return Response(tables[0] | {"notes": readings[0].notes, "tables": tables}, status=201)


@extend_schema(tags=["tables"])
class ExportTable(ApiView):
    @extend_schema(
        operation_id="export_table",
        responses={(200, "text/csv"): str, (200, "text/markdown"): str},
    )
    @takes_query(TableFormat)
    def get(self, request: Request, campaign_id: str, table_id: str) -> FileResponse:
        """A table as a file, which `tables/import/` reads back."""
        return export_table(seat_at(request, campaign_id), table_id, query(request, TableFormat))
