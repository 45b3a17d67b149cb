from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_GET

from campaigns.book.saving import Edition, saved_story
from campaigns.play.access import Seat, seat_at
from campaigns.views.pages import page, seated
from rules.validation import parse


@require_GET
@seated
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "book/choose.html")


@require_GET
def save(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    seat = seat_at(request, campaign_id)
    given = {name: request.GET[name] for name in Edition.model_fields if request.GET.get(name)}
    return saved_story(seat, parse(Edition, given))
