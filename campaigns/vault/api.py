from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.vault import importing
from campaigns.vault.exporting import export_vault
from campaigns.views.api import ApiView
from campaigns.views.openapi import KEY, TEXT, UPLOAD, WHOLE, array, holding
from rules.fields import Json

PAGE = {"file": TEXT, "title": TEXT, "folder": TEXT, "aliases": array(TEXT)}


def _vault_of(page: Json) -> Json:
    return holding({"pages": array(holding(page)), "pictures": WHOLE, "notes": array(TEXT)})


def _read(request: Request, seat: Seat) -> importing.Preview:
    importing.require_importer(seat)  # before the body is read
    return importing.read_vault(request.FILES.get("file"))


def _represented(preview: importing.Preview) -> Json:
    pages = [
        {"file": each.path, "title": each.title, "folder": each.folder, "aliases": each.aliases}
        for each in preview.vault.notes
    ]
    return {"pages": pages, "pictures": len(preview.pictures), "notes": preview.remarks}


@extend_schema(tags=["notebook"])
class PreviewVault(ApiView):
    parser_classes = [MultiPartParser]
    only_reads = takes_imports = True

    @extend_schema(operation_id="preview_vault", request=UPLOAD, responses={200: _vault_of(PAGE)})
    def post(self, request: Request, campaign_id: str) -> Response:
        """How a zip of Markdown files would be read. Nothing is saved. The GM's."""
        seat = seat_at(request, campaign_id)
        preview = _read(request, seat)
        importing.check_pages(seat, preview)
        return Response(_represented(preview))


@extend_schema(tags=["notebook"])
class ImportVault(ApiView):
    parser_classes = [MultiPartParser]
    takes_imports = True

    @extend_schema(
        operation_id="import_vault",
        request=UPLOAD,
        parameters=[KEY],
        responses={201: _vault_of(PAGE | {"id": TEXT})},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a hidden page of each Markdown file in a zip: all of them, or none. The GM's."""
        seat = seat_at(request, campaign_id)
        preview = _read(request, seat)
        made = importing.import_vault(seat, preview, key=idempotency_key(request))
        answer = _represented(preview)
        for page, page_id in zip(answer["pages"], made, strict=True):
            page["id"] = page_id
        return Response(answer, status=201)


@extend_schema(tags=["notebook"])
class ExportVault(ApiView):
    @extend_schema(operation_id="export_vault", responses={(200, "application/zip"): bytes})
    def get(self, request: Request, campaign_id: str) -> FileResponse:
        """What you may see of the notebook, as a zip of Markdown files and pictures."""
        return export_vault(seat_at(request, campaign_id))
