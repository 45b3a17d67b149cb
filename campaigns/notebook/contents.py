"""The notebook's front page, and its folders."""

from collections import Counter
from itertools import islice
from urllib.parse import quote, unquote

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.notebook import reading
from campaigns.notebook.trash import deleted_pages
from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.views.pages import page, page_number, seated
from rules.alphabet import alphabetical
from rules.errors import Unknown
from rules.fields import Json
from rules.notebook.opening import opening_of
from rules.notebook.page import Page
from rules.search.folding import fold
from rules.sheets import Sheet

IN_A_LIST = 60
MOST_PINNED = 12  # that get a card. The rest are in their folders.
MOST_OFFERED = 6
MOST_SUGGESTED = 30


@require_GET
@seated
def notebook(request: HttpRequest, seat: Seat) -> HttpResponse:
    folder, number = request.GET.get("folder", "").strip("/"), page_number(request)
    template = "notebook/folder.html" if folder or number > 1 else "notebook/front_page.html"
    # A region's address has slashes of its own.
    key = quote(folder, safe="")
    return page(request, seat, template, folder=folder, trail=trail(folder), key=key, number=number)


@require_GET
@seated
def deleted(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown = Paginator(deleted_pages(seat), IN_A_LIST).get_page(page_number(request))
    return page(request, seat, "notebook/deleted.html", page=shown)


@require_GET
@seated
def titles(request: HttpRequest, seat: Seat) -> HttpResponse:
    """To complete a [[name]]. The GM is offered no hidden page, whose title a post would tell."""
    typed = f" {fold(request.GET.get('q', ''))}"
    known = (each for each in reading.listings(seat) if not (each.hidden and seat.actor.is_gm))
    names = (name for each in known for name in (each.title, *each.aliases))
    found = islice((name for name in names if typed in f" {fold(name)}"), MOST_SUGGESTED)
    return JsonResponse({"titles": list(found)})


def trail(folder: str) -> list[tuple[str, str]]:
    """The name and the path of each folder on the way to this one."""
    names = folder.split("/") if folder else []
    return [(name, "/".join(names[: depth + 1])) for depth, name in enumerate(names)]


@region("front-page", "notebook/front_page.html#pitch")
def front_page(seat: Seat) -> Json:
    pinned = [each.id for each in reading.listings(seat) if each.pinned][:MOST_PINNED]
    seat.play.store.load_many(Page.stored_as, pinned)
    pages = filter(None, (seat.play.find(Page, each) for each in pinned))
    return {
        "state": seat.play.show(seat.play.campaign),
        "pinned": [(seat.play.show(each), opening_of(each.text)) for each in pages],
    }


@region("newcomer", "notebook/front_page.html#newcomer")
def newcomer(seat: Seat) -> Json:
    play, reader = seat.play, seat.actor
    if reader.is_gm or not reader.plays or play.having(Sheet, "owner", reader.id):
        return {}
    offered = [play.show(each) for each in play.visible(Sheet) if each.offered]
    kinds = {key: kind.noun for key, kind in seat.game.kinds.items() if kind.may_create(reader)}
    return {"is_new": True, "offered": offered[:MOST_OFFERED], "kinds": kinds}


@region("folder", "notebook/contents.html")
def folder_contents(seat: Seat, key: str, number: str) -> Json:
    folder = unquote(key)
    within = f"{folder}/" if folder else ""
    listings = reading.listings(seat)
    deeper = (each.folder for each in listings if each.folder.startswith(within) and each.folder)
    counts = Counter(path.removeprefix(within).partition("/")[0] for path in deeper)
    folders = [
        {"name": name, "path": within + name, "count": counts[name]}
        for name in sorted(counts, key=alphabetical)
    ]
    pages = [{"page": each} for each in listings if each.folder == folder]
    if folder and not (folders or pages):
        raise Unknown(_("There is no such folder in the notebook."))
    return {
        "page": Paginator([*folders, *pages], IN_A_LIST).get_page(number),
        "keeping": f"folder={quote(folder)}&",
        "folder": folder,
    }
