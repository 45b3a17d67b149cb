"""The table: the log, live, from wherever the reader left off."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaigns.forms.audience import audience_choice
from campaigns.log.reading import LogQuery, read_entry
from campaigns.log.unread import mark_read
from campaigns.log.window import Window
from campaigns.play.access import Seat
from campaigns.play.prompts import is_own
from campaigns.regions.registry import region
from campaigns.views.cast import cast_page
from campaigns.views.pages import is_htmx, page, seated
from campaigns.views.policy import counts_against, nothing
from rules.campaign import Member, Scene
from rules.common.posts import post
from rules.fields import Json
from rules.sheets import Sheet
from rules.validation import parse

FILTERS = ("scene", "character", "show", "q")
TOPICS = {"story": _("Story"), "ooc": _("Out of character"), "dice": _("Dice")}
BESIDE_THE_LOG = 24  # characters
MOST_VOICES = 100


@require_GET
@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    filters = {name: value for name in FILTERS if (value := request.GET.get(name, "").strip())}
    wanted = parse(LogQuery, filters)
    # The page is still drawn, as it may hold a draft that needs another scene.
    scene_is_gone = _scene(seat, wanted.scene)["scene_is_gone"] if wanted.scene else False
    window = Window.asked_for(seat, filters, request.GET)
    if "part" in request.GET:
        return HttpResponse("" if scene_is_gone else window.html(seat))
    return page(
        request,
        seat,
        "campaigns/table.html",
        status=404 if scene_is_gone else 200,
        window=window,
        entries="" if scene_is_gone else window.html(seat),
        filters=filters,
        marks_read=filters.keys() <= {"scene"} and not (scene_is_gone or window.passes_unread),
        topics=TOPICS,
    )


@region("table-top", "campaigns/table.html#top")
def top(seat: Seat, scene_id: str, character_id: str, filtered: str) -> Json:
    play, me = seat.play, seat.actor
    prompts = play.prompts()
    mine = [each for each in prompts if is_own(seat, each)]
    own = [] if me.is_gm else play.in_cast_order(play.having(Sheet, "owner", me.id))
    return _scene(seat, scene_id) | {
        "prompts": mine,
        "awaited": len(prompts) - len(mine),
        "filtered": filtered,
        "about": character_id and seat.see(Sheet.stored_as, character_id),
        "scenes": [play.show(each) for each in play.visible(Scene)],
        "own": own and play.show(own[0]),
        "alone": len(play.all(Member)) == 1,
        "on_offer": lambda: any(sheet.offered for sheet in play.visible(Sheet)),
    }


@region("voices", "campaigns/table.html#voices")
def voices(seat: Seat, scene_id: str) -> Json:
    """For the composer: who can speak, and who would see a post in this page's scene."""
    play, here = seat.play, _scene(seat, scene_id)
    trial = {"text": "…", "scene": here["scene"] and here["scene"].id}
    return here | {
        "scene_id": scene_id,
        "cast": cast_page(seat, size=MOST_VOICES),
        "scenes": [play.show(each) for each in play.visible(Scene)],
        "others": [play.show(each) for each in play.all(Member) if each.id != seat.actor.id],
        "audiences": audience_choice(play, post, trial),
    }


@region("table-cast", "campaigns/table.html#cast")
def table_cast(seat: Seat) -> Json:
    return {"cast": cast_page(seat, size=BESIDE_THE_LOG)}


def _scene(seat: Seat, scene_id: str) -> Json:
    play = seat.play
    scene = play.find(Scene, scene_id) if scene_id else play.scene
    seen = play.show(scene) if scene and scene.sight(seat.actor) else None
    return {"scene": seen, "scene_is_gone": bool(scene_id) and seen is None}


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
