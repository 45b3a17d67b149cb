from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.log.reading import latest
from campaigns.play.access import Seat, seat_with_character
from campaigns.trash import restoring
from campaigns.views.pages import cast, done, is_htmx, page, refused, seated
from characters import portraits
from characters.models import Character
from rules.changes import changes_by_clock, news_from_the_clock
from rules.common.restoring import may_restore
from rules.errors import Problem

HISTORY = 8


@require_GET
@seated
def cast_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    kinds = {
        key: model.noun for key, model in seat.game.kinds.items() if model.may_create(seat.actor)
    }
    sheets = cast(seat)
    context = {
        "cast": sheets,
        "kinds": kinds,
        "deleted": restoring.deleted_characters(seat),
        "to_hand_out": [each for each in sheets if seat.actor.is_gm and each.former_player],
    }
    return page(request, seat, "characters/cast.html", 200, **context)


@require_GET
@never_cache
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    character = get_object_or_404(seat.campaign.characters, id=character_id)
    # An open sheet reloads when it is deleted. Whoever can bring it back is shown where.
    if character.deleted_at and not is_htmx(request) and may_restore(seat.play, character_id):
        return redirect("cast", seat.campaign.id)
    return sheet_page(request, seat, character)


def sheet_page(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    record = seat.known(character).sheet
    seen, by_clock = seat.play.show(record), changes_by_clock(seat.play, record)
    return page(
        request,
        seat,
        "characters/sheet.html",
        sheet=seen,
        prompts=[prompt for prompt in seat.play.prompts() if prompt.character == record.id],
        since_then=news_from_the_clock([each for each in by_clock if each.seen_by(seat.actor)]),
        history=lambda: latest(seat, character=record.id, limit=HISTORY).entries[::-1],
        **(record.extras(seat.play) if seen.whole else {}),
    )


@require_POST
def restore(request: HttpRequest, character_id: str) -> HttpResponse:
    restoring.restore_character(seat_with_character(request, character_id), character_id)
    return HttpResponseClientRedirect(reverse("sheet", args=[character_id]))


@require_POST
def change_portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    try:
        if "remove" in request.POST:
            portraits.remove_portrait(seat, character_id)
        else:
            portraits.change_portrait(seat, character_id, request.FILES.get("file"))
    except Problem as problem:
        return refused(request, problem)
    return done()


@require_GET
def portrait(request: HttpRequest, character_id: str, portrait_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    return portraits.portrait_response(seat, character_id, portrait_id)
