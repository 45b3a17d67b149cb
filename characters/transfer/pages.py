import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.play.access import Seat, seat_at, seat_with_character
from campaigns.play.idempotency import idempotency_key
from campaigns.views.downloads import download
from campaigns.views.pages import page, refused, seated
from campaigns.views.policy import WRITES, counts_against
from characters.transfer import cast_export, cast_import, sheets
from characters.transfer.cells import rearmed, write_cell
from characters.transfer.pasted import PastedSheet, import_pasted, read_sheet, require_player
from rules.errors import Invalid, Problem
from rules.fields import Json
from rules.imports.cast import Newcomer
from rules.imports.text_files import ENCODINGS
from rules.paths import leaves
from rules.validation import parse


def _unless_previewed(request: HttpRequest) -> str | None:
    return None if request.user.is_authenticated and "confirmed" not in request.POST else WRITES


@require_GET
def export_character(request: HttpRequest, character_id: str) -> HttpResponseBase:
    exported = sheets.export_sheet(seat_with_character(request, character_id), character_id)
    content = json.dumps(exported, ensure_ascii=False, indent=2).encode()
    return download(content, exported["name"], ".json", "application/json")


@require_http_methods(["GET", "POST"])
@seated
def import_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_player(seat)
    if request.method == "GET":
        kinds = {k: _(m.noun) for k, m in seat.game.kinds.items() if m.may_create(seat.actor)}
        return page(request, seat, "data/import_character.html", kinds=kinds)
    try:
        exported = sheets.read_upload(request.FILES.get("file"))
        if "preview" in request.GET:
            values = sheets.preview_sheet(seat, exported)
            row = _previewed(seat, Newcomer(line=1, values=values, player=None))
            return page(request, seat, "data/cast_preview.html", rows=[row])
        made = sheets.import_sheet(seat, exported, key=idempotency_key(request))
    except Problem as problem:
        # The whole detail, since it names the fields, and this form has none to show it beside.
        return refused(request, Invalid(problem.detail))
    return HttpResponseClientRedirect(reverse("sheet", args=[made]))


@counts_against(_unless_previewed)
@require_POST
@seated
def paste_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Typing previews it, and the preview's button imports it."""
    require_player(seat)
    given = {name: request.POST.get(name, "") for name in ("text", "kind")}
    if not given["text"].strip():
        return page(request, seat, "data/pasted_preview.html")
    try:
        pasted = parse(PastedSheet, given | {"hidden": "hidden" in request.POST})
        reading = read_sheet(seat, pasted)
        if "confirmed" not in request.POST:
            return page(
                request,
                seat,
                "data/pasted_preview.html",
                placed=[
                    (each.title, rearmed(write_cell(_names(each.value)))) for each in reading.placed
                ],
                notes=reading.left_over(secret=False),
                private_notes=reading.left_over(secret=True),
            )
        made = import_pasted(seat, reading, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, problem)
    return HttpResponseClientRedirect(reverse("sheet", args=[made]))


def _names(value: object) -> object:
    """Of items, which have nothing else yet."""
    if not isinstance(value, list):
        return value
    return [each.get("name") if isinstance(each, dict) else each for each in value]


@require_GET
def export_cast(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return cast_export.export_cast(seat_at(request, campaign_id))


@require_http_methods(["GET", "POST"])
@seated
def import_cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Choosing a file previews it, and the preview's button imports it."""
    cast_import.require_importer(seat)
    if request.method == "GET":
        kinds = {key: _(model.noun) for key, model in seat.game.kinds.items()}
        return page(request, seat, "data/import_cast.html", kinds=kinds)
    kind, chosen = request.POST.get("kind", ""), request.POST.get("encoding", "")
    try:
        reading = cast_import.read_cast(seat, request.FILES.get("file"), kind, chosen)
        if "confirmed" not in request.POST:
            return page(
                request,
                seat,
                "data/cast_preview.html",
                rows=[_previewed(seat, each) for each in reading.cast],
                notes=reading.notes,
                encodings=ENCODINGS,
                chosen=chosen,
                read_as=reading.encoding,
            )
        count = len(cast_import.import_cast(seat, reading, key=idempotency_key(request)))
    except Problem as problem:
        return refused(request, problem)
    said = ngettext("%(count)d character is imported.", "%(count)d characters are imported.", count)
    messages.success(request, said % {"count": count})
    return HttpResponseClientRedirect(reverse("cast", args=[seat.campaign.id]))


def _previewed(seat: Seat, newcomer: Newcomer) -> Json:
    rest = dict(newcomer.values)
    name, noun = rest.pop("name"), _(seat.game.kinds[rest.pop("kind")].noun)
    cells = [
        (path[-1].replace("_", " "), rearmed(write_cell(_names(v))))
        for path, v in leaves(rest)
        if path and v not in ("", [], None)
    ]
    return {"name": name, "noun": noun, "player": newcomer.player, "cells": cells}
