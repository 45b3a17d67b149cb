"""The library's page: one kind at a time."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_GET

from campaigns.library.shelves import shelf_of
from campaigns.play.access import Seat
from campaigns.views.pages import page, page_number, seated
from rules.library.vocabulary import vocabulary_of
from rules.writing.syntax import folded

ON_A_PAGE = 48


@require_GET
@seated
def index(request: HttpRequest, seat: Seat, kind: str = "") -> HttpResponse:
    kinds = seat.game.library_kinds
    kind = kind or next(iter(kinds), "")
    if kind not in kinds:
        raise Http404
    everything, sought = shelf_of(seat), request.GET.get("q", "").strip()
    counts = Counter(each.kind for each in everything)
    found = [e for e in everything if e.kind == kind and folded(sought) in folded(e.name)]
    shelf, words = (
        Paginator(found, ON_A_PAGE).get_page(page_number(request)),
        vocabulary_of(seat.play),
    )
    return page(
        request,
        seat,
        "library/index.html",
        kind=kind,
        noun=kinds[kind].noun,
        may_write=kinds[kind].may_create(seat.actor),
        goes_on_sheets=kinds[kind].goes_on_sheets and bool(seat.play.controlled),
        tabs=[(key, model.plural, counts[key]) for key, model in kinds.items()],
        shelf=shelf,
        entries=[
            (seat.play.show(each), each.sentences(words), seat.actor.is_gm and each.fault(words))
            for each in shelf
        ],
        sought=sought,
        prompts=[each for each in seat.play.prompts() if each.kind in ("revision", "approval")],
        keeping=f"{urlencode({'q': sought})}&" if sought else "",
    )
