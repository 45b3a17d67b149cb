"""Reading a page: the whole of it, a glance at it, and where it comes up in the story."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.log.reading import latest
from campaigns.notebook import reading
from campaigns.notebook.contents import trail
from campaigns.notebook.typesetting import only_for, parts_of
from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.views.pages import page, seated
from rules.fields import Json
from rules.notebook.opening import opening_of
from rules.notebook.page import Page
from rules.sheets import Sheet

MOST_BACKLINKS = 50
IN_THE_STORY = 5  # entries at a time


@require_GET
@seated
def read(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    return page(request, seat, "notebook/page.html", listing=reading.listing(seat, page_id))


@region("page", "notebook/page.html#leaf")
def leaf(seat: Seat, page_id: str) -> Json:
    record = seat.play.get(Page, page_id)
    seen = seat.play.show(record)
    parts = parts_of(seat, record)
    return {
        "leaf": seen,
        "parts": parts,
        "trail": trail(seen.folder),
        "audience": only_for(seat, record.circle) if record.circle and seen.deletable else "",
        # So that the block which is shown is the one that was read.
        "version": seat.actor.is_gm and reading.version_numbers(seat, [page_id])[page_id],
    }


@region("backlinks", "notebook/page.html#backlinks")
def backlinks(seat: Seat, page_id: str) -> Json:
    found = reading.backlinks(seat, page_id)
    return {"backlinks": found[:MOST_BACKLINKS], "more": max(len(found) - MOST_BACKLINKS, 0)}


@require_GET
@seated
def in_the_story(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    before = request.GET.get("before") or seat.campaign.seq + 1
    found = latest(seat, page=page_id, before=before, limit=IN_THE_STORY)
    context: Json = {"entries": found.entries[::-1], "more": found.more, "page_id": page_id}
    return page(request, seat, "notebook/in_the_story.html", bare=True, **context)


@require_GET
@seated
def preview(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    record = seat.play.get(Page, page_id)
    opening = opening_of(record.text, length=600)
    return page(
        request, seat, "notebook/preview.html", leaf=seat.play.show(record), opening=opening
    )


@require_GET
@seated
def character_preview(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    sheet = seat.see(Sheet.stored_as, character_id)
    return page(request, seat, "notebook/character_preview.html", sheet=sheet)
