from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.play.access import Seat, seat_with_character
from campaigns.regions.registry import region
from campaigns.regions.touched import NOW, entries_about, field_of
from campaigns.trash import restoring
from campaigns.views import cast
from campaigns.views.pages import done, is_htmx, page, page_number, refused, seated
from characters import portraits
from characters.history import HISTORY, recent_history
from rules.changes import changes_by_clock, news_from_the_clock
from rules.common.restoring import may_restore
from rules.errors import Problem
from rules.fields import Json
from rules.log import LogEntry, target
from rules.sheets import Sheet


@require_GET
@seated
def cast_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "characters/cast.html", number=page_number(request))


@region("cast", "characters/cast.html#cast")
def whole_cast(seat: Seat, number: str) -> Json:
    seat.play.depends_on(field_of(Sheet.stored_as, "former_player"), NOW)  # The bin empties.
    kinds = {
        key: model.noun for key, model in seat.game.kinds.items() if model.may_create(seat.actor)
    }
    imported = seat.campaign.characters.existing().exclude(data__former_player="")
    return {
        "cast": cast.cast_page(seat, number),
        "kinds": kinds,
        "deleted": restoring.deleted_characters(seat),
        "to_hand_out": [
            seat.play.show(each.sheet)
            for each in (seat.visible(imported[: cast.CAST_PAGE]) if seat.actor.is_gm else ())
        ],
    }


@require_GET
@never_cache
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_with_character(request, character_id)
    character = get_object_or_404(seat.campaign.characters, id=character_id)
    # An open sheet reloads when it is deleted. Whoever can bring it back is shown where.
    if character.deleted_at and not is_htmx(request) and may_restore(seat.play, character_id):
        return redirect("cast", seat.campaign.id)
    name = seat.known(character).sheet.name
    return page(request, seat, "characters/sheet.html", open_sheet=character_id, name=name)


@region("sheet", "characters/sheet.html#sheet")
def sheet_context(seat: Seat, character_id: str) -> Json:
    record = seat.play.get(Sheet, character_id)
    seen, by_clock = seat.play.show(record), changes_by_clock(seat.play, record)
    return {
        "sheet": seen,
        "sheet_tabs": [],  # The template fills it.
        "since_then": news_from_the_clock([each for each in by_clock if each.seen_by(seat.actor)]),
        **(record.extras(seat.play) if seen.whole else {}),
    }


@region("history", "characters/sheet.html#history", is_feed=True)
def history(seat: Seat, character_id: str) -> Json:
    entries = recent_history(seat, character_id)
    seat.play.depends_on(
        entries_about(target(Sheet.stored_as, character_id)),
        *(
            target(LogEntry.stored_as, str(n))
            for each in entries
            for n in (each.seq, each.reply_to)
        ),
        *(field_of(LogEntry.stored_as, name) for name in ("audience", "readers")),
    )
    return {"history": entries, "most": HISTORY, "character_id": character_id}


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
