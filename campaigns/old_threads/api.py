import json

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.old_threads import importing
from campaigns.old_threads.reading import Thread
from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.views.api import ApiView
from campaigns.views.openapi import ENCODING, FILE, KEY, TEXT, WHOLE, array, holding
from rules.errors import Invalid
from rules.fields import Json
from rules.validation import check_storable, parse

FILES = {"file": array(FILE), "encoding": ENCODING}
CHOICES = importing.ThreadChoices.model_json_schema()["properties"]
AUTHORS = TEXT | {"description": f"A JSON object. {CHOICES['authors']['description']}"}
AUTHOR = holding({"name": TEXT, "posts": WHOLE, "character": {"type": ["string", "null"]}})
TIME = TEXT | {"format": "date-time"}
READ = {"name": TEXT, "posts": WHOLE, "notes": array(TEXT), "encoding": TEXT}


def _read(request: Request, seat: Seat) -> Thread:
    importing.require_importer(seat)  # before the body is read
    return importing.read_for(seat, request.FILES.getlist("file"), request.POST.get("encoding", ""))


def _choices(request: Request) -> importing.ThreadChoices:
    given = {name: request.POST[name] for name in ("name", "hidden") if name in request.POST}
    try:
        authors = json.loads(request.POST.get("authors") or "{}")
    except (ValueError, RecursionError):
        raise Invalid(_("This is not valid JSON."), field="authors") from None
    check_storable(given | {"authors": authors})
    return parse(importing.ThreadChoices, given | {"authors": authors})


@extend_schema(tags=["data"])
class PreviewThread(ApiView):
    parser_classes = [MultiPartParser]
    only_reads = takes_imports = True

    @extend_schema(
        operation_id="preview_thread",
        request={"multipart/form-data": holding(FILES, "file")},
        responses={200: holding(READ | {"first": TIME, "last": TIME, "authors": array(AUTHOR)})},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """How saved forum pages, or a Discord export, would be read. Nothing is saved. The GM's."""
        seat = seat_at(request, campaign_id)
        thread = _read(request, seat)
        suggested = importing.suggested(seat, thread)
        authors = [
            {"name": name, "posts": count, "character": suggested[name]}
            for name, count in thread.authors
        ]
        times = {"first": thread.posts[0].at, "last": thread.posts[-1].at}
        return Response(_summary(thread) | times | {"authors": authors})


@extend_schema(tags=["data"])
class ImportThread(ApiView):
    parser_classes = [MultiPartParser]
    takes_imports = True

    @extend_schema(
        operation_id="import_thread",
        parameters=[KEY],
        request={"multipart/form-data": holding(FILES | CHOICES | {"authors": AUTHORS}, "file")},
        responses={201: holding(READ | {"scene": TEXT, "entry": WHOLE})},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a scene of an old thread: every post, or none. Undoing `entry` takes it back."""
        seat = seat_at(request, campaign_id)
        thread = _read(request, seat)
        entry = importing.import_posts(
            seat, thread, _choices(request), key=idempotency_key(request)
        )
        made = {"name": entry.result["name"], "scene": entry.scene, "entry": entry.seq}
        return Response(_summary(thread) | made, status=201)


def _summary(thread: Thread) -> Json:
    return {
        "name": thread.title,
        "posts": len(thread.posts),
        "notes": thread.notes,
        "encoding": thread.encoding,
    }
