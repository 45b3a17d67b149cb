"""A page's versions: listing them, comparing two, and bringing one back."""

from collections.abc import Iterator

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.notebook import writing
from campaigns.notebook.editor import turn_to
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.views.pages import page, seated
from rules.notebook import history
from rules.notebook.page import Page
from rules.notebook.seen_page import PageFields, see_page
from rules.patches import hunks, words_of

IN_A_LIST = 30
BESIDE_THE_TEXT = ("aliases", "folder", "picture", "pins", "hidden", "shown_to", "shared", "pinned")


@require_GET
@seated
def index(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    return _compared(request, seat, page_id, None)


@require_http_methods(["GET", "POST"])
@seated
def one(request: HttpRequest, seat: Seat, page_id: str, version: int) -> HttpResponse:
    if request.method == "GET":
        return _compared(request, seat, page_id, version)
    writing.edit_page(seat, page_id, key=idempotency_key(request), back_to=version)
    return turn_to(seat, page_id)


def _compared(request: HttpRequest, seat: Seat, page_id: str, version: int | None) -> HttpResponse:
    """One version, marked against the one before it or against `?with=`."""
    play, record = seat.play, seat.play.get(Page, page_id)
    versions = history.versions(play, record)
    number = len(versions) if version is None else version
    asked = request.GET.get("with", "")
    other = int(asked) if asked.isdecimal() and len(asked) < 10 else max(number - 1, 1)
    old, new = (see_page(play, history.page_at(play, record, n)) for n in sorted((other, number)))
    listed = Paginator(versions[::-1], IN_A_LIST)
    on_page = request.GET.get("page") or (len(versions) - number) // IN_A_LIST + 1
    return page(
        request,
        seat,
        "notebook/versions.html",
        leaf=play.show(record),
        page=listed.get_page(on_page),
        shown=versions[number - 1],
        other=other,
        latest=len(versions),
        title=list(_marked(old.title, new.title)),
        text=list(_marked(old.text, new.text)),
        also=[
            _(PageFields.model_fields[name].title or "")
            for name in BESIDE_THE_TEXT
            if getattr(old, name) != getattr(new, name)
        ],
    )


def _marked(old: str, new: str) -> Iterator[tuple[str, str, str]]:
    """Each run that stayed, with what went and what came after it."""
    before, after, done = words_of(old), words_of(new), 0
    for hunk in hunks(before, after):
        went, came = before[hunk.start : hunk.end], after[hunk.new_start : hunk.new_end]
        yield "".join(before[done : hunk.start]), "".join(went), "".join(came)
        done = hunk.end
    yield "".join(before[done:]), "", ""
