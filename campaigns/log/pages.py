"""The table: the log, live, from wherever the reader left off."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.log.arriving import arrival_at
from campaigns.log.reading import LogQuery, read_entry
from campaigns.log.unread import mark_read
from campaigns.log.voices import MOST_VOICES, known_scene, page_scene
from campaigns.log.window import Window
from campaigns.play.access import Seat
from campaigns.play.prompts import is_own
from campaigns.regions.registry import region
from campaigns.views.cast import LISTED_BY, cast_page
from campaigns.views.pages import is_htmx, page, seated
from campaigns.views.policy import counts_against, nothing
from rules.campaign import Member, Scene
from rules.fields import Json
from rules.sheets import Sheet
from rules.validation import parse
from rules.visibility import Seen

FILTERS = ("scene", "character", "show", "q")
TOPICS = {"story": _("Story"), "ooc": _("Out of character"), "dice": _("Dice")}
BESIDE_THE_LOG = 24  # characters


@require_GET
@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    filters = {name: value for name in FILTERS if (value := request.GET.get(name, "").strip())}
    wanted = parse(LogQuery, filters)
    if request.GET.get("part") == "filters":
        cast = cast_page(seat, size=MOST_VOICES)
        return render(
            request, "table/filters.html", {"filters": filters, "topics": TOPICS, "cast": cast}
        )
    # The page is still drawn, as it may hold a draft that needs another scene.
    scene_is_gone = wanted.scene and not known_scene(seat, wanted.scene)
    window = Window.asked_for(seat, filters, request.GET)
    if "part" in request.GET:
        return HttpResponse("" if scene_is_gone else window.html(seat))
    return page(
        request,
        seat,
        "campaigns/table.html",
        status=404 if scene_is_gone else 200,
        window=window,
        arrival=arrival_at(seat, window.opens_at if "at" in request.GET else None),
        entries="" if scene_is_gone else window.html(seat),
        filters=filters,
        marks_read=filters.keys() <= {"scene"} and not (scene_is_gone or window.passes_unread),
        topic=TOPICS.get(filters.get("show", "")),
        is_narrowed=not filters.keys() <= {"scene"},
        query=urlencode(filters),
    )


@region("table-top", "table/top.html")
def top(seat: Seat, scene_id: str, character_id: str) -> Json:
    play, me = seat.play, seat.actor
    scenes = [play.show(each) for each in reversed(play.visible(Scene))]
    here = page_scene(seat, scene_id)
    scene = here["scene"] if scene_id or not here["has_rooms"] else None
    return here | {
        "scene": scene,
        "scene_id": scene_id,
        "company": _company(seat, scene),
        "about": character_id and seat.see(Sheet.stored_as, character_id),
        "scenes": sorted(scenes, key=lambda each: each.closed),
        "needs_a_character": me.plays and not me.is_gm and not _has_a_character(seat),
        "alone": len(play.all(Member)) == 1,
        "on_offer": lambda: any(sheet.offered for sheet in play.visible(Sheet)),
    }


def _company(seat: Seat, scene: Seen | None) -> list[str]:
    with seat.play.depending_only_on(*LISTED_BY):
        sheets = (seat.play.find(Sheet, each) for each in (scene.characters if scene else ()))
        return [sheet.name for sheet in sheets if sheet and sheet.sight(seat.actor)]


def _has_a_character(seat: Seat) -> bool:
    with seat.play.depending_only_on(*LISTED_BY):
        return bool(seat.play.having(Sheet, "owner", seat.actor.id))


@region("table-waiting", "table/waiting.html")
def waiting(seat: Seat) -> Json:
    prompts = [each for each in seat.play.prompts() if each.kind != "pause"]  # It has a banner.
    mine = [each for each in prompts if is_own(seat, each)]
    mine.sort(key=lambda each: each.optional or each.shelved)
    return {"prompts": mine, "awaited": len(prompts) - len(mine)}


@region("table-cast", "campaigns/table.html#cast")
def table_cast(seat: Seat) -> Json:
    return {"cast": cast_page(seat, size=BESIDE_THE_LOG)}


@counts_against(nothing)
@require_POST
@seated
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The page reports how far its reader has scrolled."""
    scene = request.POST.get("scene") or None
    seen = parse(LogQuery, {"before": request.POST.get("seq", ""), "scene": scene})
    mark_read(seat, seen.before or 0, seen.scene or "")
    return HttpResponse(status=204)


@require_GET
@seated
def entry(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    template = "log/entry.html" if is_htmx(request) else "campaigns/entry.html"
    return page(request, seat, template, entry=read_entry(seat, seq, history=False))
