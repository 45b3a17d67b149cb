"""The search box's results: a few of each kind, or all of one."""

import re
from urllib.parse import quote, urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaigns.log.voices import known_scene
from campaigns.play.access import Seat
from campaigns.search.finding import Search, find
from campaigns.search.hits import Hit, Kind
from campaigns.views.pages import page, seated
from rules.fields import Json
from rules.search.folding import stands_alone
from rules.validation import parse

OF_EACH_KIND = 5
GROUPS: dict[Kind, Json] = {
    "page": {"heading": _("Notebook"), "more_label": _("More pages"), "icon": "notebook"},
    "character": {"heading": _("Characters"), "more_label": _("More characters")},
    "scene": {"heading": _("Scenes"), "more_label": _("More scenes"), "icon": "door"},
    "entry": {"heading": _("In the story"), "more_label": _("More of the story"), "icon": "story"},
    "table": {"heading": _("Tables"), "more_label": _("More tables"), "icon": "die"},
    "library": {"heading": _("Library"), "more_label": _("More of the library"), "icon": "library"},
}


@require_GET
@seated
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    given = {name: value for name in ("q", "kind", "offset") if (value := request.GET.get(name))}
    asked = parse(Search, given)
    few = (Search(q=asked.q, kind=kind, limit=OF_EACH_KIND) for kind in GROUPS)
    groups = [group for each in ([asked] if asked.kind else few) if (group := _group(seat, each))]
    groups.sort(key=lambda group: group["hits"][0]["hit"].rank)
    return page(request, seat, "search/index.html", asked=asked, groups=groups)


def _group(seat: Seat, asked: Search) -> Json | None:
    assert asked.kind
    found = find(seat, asked)
    if not found.hits:
        return None
    of_the_kind = f"{reverse('search', args=[seat.campaign.id])}?"
    of_the_kind += urlencode({"q": asked.q, "kind": asked.kind})
    return GROUPS[asked.kind] | {
        "hits": [
            {"hit": hit, "address": _address(seat, hit), "place": _place(seat, hit)}
            for hit in found.hits
        ],
        "more": found.more,
        "all": of_the_kind,
        "next": found.onward and f"{of_the_kind}&offset={found.onward}",
        "previous": asked.offset and f"{of_the_kind}&offset={max(asked.offset - asked.limit, 0)}",
    }


def _place(seat: Seat, hit: Hit) -> str:
    """Its folder, or an entry's scene."""
    if hit.kind == "entry":
        scene = hit.shown.scene and known_scene(seat, hit.shown.scene)
        return scene.name if scene else ""
    return getattr(hit.shown, "folder", "").replace("/", " › ")


def _address(seat: Seat, hit: Hit) -> str:
    table = seat.campaign.get_absolute_url()
    match hit.kind:
        case "entry":
            return f"{table}?at={hit.id}"
        case "scene":
            return f"{table}?scene={hit.id}"
        case "library":
            shelf = reverse("library-kind", args=[seat.campaign.id, hit.shown.kind])
            return f"{shelf}?{urlencode({'q': hit.title})}"
        case "character":
            address = reverse("sheet", args=[hit.id])
        case "table":
            address = reverse("random-table", args=[seat.campaign.id, hit.id])
        case "page":
            address = reverse("notebook-page", args=[seat.campaign.id, hit.id])
    return address if hit.is_named else address + _fragment(hit)


def _fragment(hit: Hit) -> str:
    """Has the browser scroll to the match, and mark it. It finds only whole words."""
    runs = hit.excerpt
    at = next((place for place, run in enumerate(runs) if run.found), None)
    if at is None:
        return ""
    words = runs[at].words
    if not stands_alone(words[0]):
        before, after = ("".join(r.words for r in side) for side in (runs[:at], runs[at + 1 :]))
        words = re.split(r"\W", before)[-1] + words + re.split(r"\W", after)[0]
    return "#:~:text=" + quote(words, safe="").replace("-", "%2D")
