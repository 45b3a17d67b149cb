"""What a post said before its edits, fetched when a reader asks."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.log.reading import read_entry
from campaigns.play.access import Seat
from campaigns.views.pages import page, seated

TEXTS_AT_ONCE = 10


@require_GET
@seated
def earlier_texts(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    newest_first = Paginator(read_entry(seat, seq).history[::-1], TEXTS_AT_ONCE)
    texts = newest_first.get_page(request.GET.get("page"))
    return page(request, seat, "log/history.html", texts=texts)
