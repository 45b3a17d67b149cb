"""The dialog that opens when a portrait is tapped."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.forms.dialog import UNPROCESSABLE
from campaigns.play.access import Seat, seat_with_character
from campaigns.views.pages import done, refused
from characters import portraits
from rules.errors import Invalid, Problem, TooLarge
from rules.sheets import Sheet
from rules.validation import parse


@require_GET
@never_cache
def dialog(request: HttpRequest, character_id: str) -> HttpResponse:
    return _dialog(request, seat_with_character(request, character_id), character_id)


@require_POST
def upload(request: HttpRequest, character_id: str) -> HttpResponse:
    """The dialog stays open, for the crop."""
    seat = seat_with_character(request, character_id)
    try:
        portraits.change_portrait(seat, character_id, request.FILES.get("file"))
    except (Invalid, TooLarge) as problem:
        return _dialog(request, seat, character_id, problem.detail)
    return _dialog(request, seat, character_id)


@require_POST
def crop(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    given = {
        name: request.POST[name] for name in portraits.Crop.model_fields if name in request.POST
    }
    try:
        portraits.crop_portrait(seat, character_id, parse(portraits.Crop, given))
    except Problem as problem:
        return refused(request, problem)
    return done()


@require_GET
def whole(request: HttpRequest, character_id: str, portrait_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    return portraits.whole_response(seat, character_id, portrait_id)


def _dialog(request: HttpRequest, seat: Seat, character_id: str, fault: str = "") -> HttpResponse:
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "sheet": seat.see(Sheet.stored_as, character_id),
        "portrait": portraits.current_portrait(seat, character_id),
        "fault": fault,
    }
    status = UNPROCESSABLE if fault else 200
    return render(request, "pictures/portrait_dialog.html", context, status=status)
