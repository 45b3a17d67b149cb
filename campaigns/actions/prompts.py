"""What is waiting, wherever a page lists it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.play.access import Seat
from campaigns.play.prompts import own_first, waiting_on
from campaigns.regions.registry import region
from campaigns.scenes.threads import owed
from campaigns.views.pages import page, page_number, seated
from rules.fields import Json

AT_ONCE = 12  # as many as parts/prompts.html draws


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(
        request, seat, "campaigns/prompts.html", number=page_number(request), owed=owed(seat)
    )


@region("all-prompts", "campaigns/prompts.html#list")
def all_prompts(seat: Seat, number: str) -> Json:
    return {"page": Paginator(own_first(seat), AT_ONCE).get_page(number)}


@region("prompts-of-character", "parts/prompts.html")
def of_character(seat: Seat, character_id: str) -> Json:
    return {"prompts": [each for each in seat.play.prompts() if each.character == character_id]}


@region("waiting-count", "campaigns/base.html#waiting-count")
def count(seat: Seat) -> Json:
    return {"count": len(waiting_on(seat))}
