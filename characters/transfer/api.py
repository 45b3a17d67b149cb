from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import Seat, seat_at, seat_with_character
from campaigns.play.idempotency import idempotency_key
from campaigns.views.api import ApiView
from campaigns.views.api_requests import body
from campaigns.views.openapi import ENCODING, FILE, KEY, TEXT, WHOLE, array, holding, ref
from characters.api_view import CHARACTER, CharacterView
from characters.transfer.cast_export import export_cast
from characters.transfer.cast_import import Reading, import_cast, read_cast, require_importer
from characters.transfer.pasted import PastedSheet, import_pasted, read_sheet, require_player
from characters.transfer.sheets import export_sheet
from rules.fields import Json
from rules.sheets import Sheet
from rules.validation import parse

KIND = TEXT | {"description": "For rows that name none. By default, the game's first."}
SPREADSHEET = {
    "multipart/form-data": holding({"file": FILE, "kind": KIND, "encoding": ENCODING}, "file")
}
ROW = holding({"line": WHOLE, "values": {"type": "object"}, "player": {"type": ["string", "null"]}})
PASTED = {"application/json": PastedSheet.model_json_schema()}
MATCHED = holding({"line": WHOLE, "text": TEXT, "field": TEXT})
READ = holding({"values": {"type": "object"}, "matched": array(MATCHED)})


def _cast_of(each: Json) -> Json:
    return holding({"characters": array(each), "notes": array(TEXT), "encoding": TEXT})


def _read(request: Request, seat: Seat) -> Reading:
    require_importer(seat)  # before the body is read
    kind, encoding = request.POST.get("kind", ""), request.POST.get("encoding", "")
    return read_cast(seat, request.FILES.get("file"), kind, encoding)


@extend_schema(tags=["data"])
class ExportCharacter(ApiView):
    @extend_schema(
        operation_id="export_character",
        responses={200: holding(dict.fromkeys(("format", "game", "kind", "name"), TEXT))},
    )
    def get(self, request: Request, character_id: str) -> Response:
        """What you may see of a sheet, ready to post to any campaign of the same game."""
        return Response(export_sheet(seat_with_character(request, character_id), character_id))


@extend_schema(tags=["data"])
class ExportCast(ApiView):
    @extend_schema(operation_id="export_cast", responses={(200, "text/csv"): str})
    def get(self, request: Request, campaign_id: str) -> FileResponse:
        """What you may see of the cast, as CSV with no live formulas."""
        return export_cast(seat_at(request, campaign_id))


@extend_schema(tags=["data"])
class PreviewCast(ApiView):
    parser_classes = [MultiPartParser]
    only_reads = True

    @extend_schema(operation_id="preview_cast", request=SPREADSHEET, responses={200: _cast_of(ROW)})
    def post(self, request: Request, campaign_id: str) -> Response:
        """How a CSV file or a workbook would be read. Nothing is saved. The GM's."""
        reading = _read(request, seat_at(request, campaign_id))
        rows = [each.model_dump() for each in reading.cast]
        return Response({"characters": rows, "notes": reading.notes, "encoding": reading.encoding})


class ImportCast(CharacterView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="import_cast",
        parameters=[KEY],
        tags=["data"],
        request=SPREADSHEET,
        responses={201: _cast_of(ref("Character"))},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a character of each row of a spreadsheet: all of them, or none. The GM's."""
        seat = seat_at(request, campaign_id)
        reading = _read(request, seat)
        made = import_cast(seat, reading, key=idempotency_key(request))
        seat.play.all(Sheet)  # in one query, and not one for each
        sheets = [self.represent(seat, seat.see(CHARACTER, each)) for each in made]
        return Response(
            {"characters": sheets, "notes": reading.notes, "encoding": reading.encoding}, status=201
        )


@extend_schema(tags=["data"])
class PreviewPastedSheet(ApiView):
    only_reads = True

    @extend_schema(operation_id="preview_pasted_sheet", request=PASTED, responses={200: READ})
    def post(self, request: Request, campaign_id: str) -> Response:
        """How a sheet from a forum would be read, and what went where. Nothing is saved."""
        seat = require_player(seat_at(request, campaign_id))
        reading = read_sheet(seat, parse(PastedSheet, body(request)))
        matched = [
            {"line": each.pieces[0].line, "text": each.source, "field": ".".join(each.column.path)}
            for each in reading.placed
        ]
        return Response({"values": reading.values, "matched": matched})


class ImportPastedSheet(CharacterView):
    @extend_schema(
        operation_id="import_pasted_sheet",
        parameters=[KEY],
        tags=["data"],
        request=PASTED,
        responses={201: ref("Character")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a character from a sheet in BBCode or plain text."""
        seat = require_player(seat_at(request, campaign_id))
        reading = read_sheet(seat, parse(PastedSheet, body(request)))
        made = import_pasted(seat, reading, key=idempotency_key(request))
        return Response(self.represent(seat, seat.see(CHARACTER, made)), status=201)
