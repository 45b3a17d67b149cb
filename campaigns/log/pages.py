"""The table: the log, live, from wherever the reader left off."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.forms.audience import AudienceChoice, audience_choice
from campaigns.log.reading import LogQuery, read_entry, read_log
from campaigns.log.unread import first_unread, mark_read, unread_by_scene
from campaigns.play.access import Seat
from campaigns.play.prompts import is_own
from campaigns.views.pages import cast, is_htmx, page, seated
from campaigns.views.policy import counts_against, nothing
from rules.campaign import Member, Scene
from rules.common.posts import post
from rules.play import Play
from rules.sheets import Sheet
from rules.validation import parse
from rules.visibility import SeenEntry

FILTERS = ("scene", "character", "show", "q")
TOPICS = {"story": _("Story"), "ooc": _("Out of character"), "dice": _("Dice")}
LEAD_IN = 10  # entries shown ahead of the one that the page opens at


@dataclass(frozen=True)
class Window:
    entries: list[SeenEntry]
    earlier: bool = False
    later: bool = False
    first_unread: int | None = None
    opens_at: int | None = None

    @property
    def passes_unread(self) -> bool:
        """A link to an entry can open beyond what is unread, which must then stay so."""
        return bool(self.opens_at and self.first_unread and self.first_unread < self.opens_at)


@require_GET
@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    play = seat.play
    filters = {name: value for name in FILTERS if (value := request.GET.get(name, "").strip())}
    wanted = parse(LogQuery, filters)
    scenes = {each.id: each for each in play.visible(Scene)}
    scene = scenes.get(wanted.scene) if wanted.scene else play.scene
    # The page is still drawn, as it may hold a draft that needs another scene.
    scene_is_gone = bool(wanted.scene) and scene is None
    counts = unread_by_scene(seat)
    prompts = play.prompts()
    mine = [each for each in prompts if is_own(seat, each)]
    return page(
        request,
        seat,
        "campaigns/table.html",
        status=404 if scene_is_gone and "part" not in request.GET else 200,
        log=SimpleLazyObject(
            lambda: Window([]) if scene_is_gone else _window(request, seat, filters)
        ),
        scene_is_gone=scene_is_gone,
        prompts=mine,
        awaited=len(prompts) - len(mine),
        filters=filters,
        marks_read=filters.keys() <= {"scene"} and not scene_is_gone,
        topics=TOPICS,
        about=wanted.character and seat.see(Sheet.stored_as, wanted.character),
        scene=scene and play.show(scene),
        scenes=[(play.show(each), counts.get(each.id)) for each in scenes.values()],
        cast=cast(seat),
        on_offer=any(sheet.offered for sheet in play.visible(Sheet)),
        others=[play.show(each) for each in play.all(Member) if each.id != seat.actor.id],
        audiences=SimpleLazyObject(lambda: _audiences(play, scene)),
    )


def _audiences(play: Play, scene: Scene | None) -> AudienceChoice:
    """For the composer: who would see a post in this page's scene."""
    return audience_choice(play, post, {"text": "…", "scene": scene and scene.id})


def _window(request: HttpRequest, seat: Seat, filters: dict[str, str]) -> Window:
    def read(**bounds: object) -> tuple[list[SeenEntry], bool]:
        found = read_log(seat, parse(LogQuery, filters | bounds), history=False)
        return found.entries, found.more

    if before := request.GET.get("before"):
        return Window(*read(before=before))
    if after := request.GET.get("after"):
        entries, later = read(after=after)
        return Window(entries, later=later)

    left_off = first_unread(seat, filters.get("scene")) if filters.keys() <= {"scene"} else None
    at = request.GET.get("at") or left_off
    if at in (None, "end"):
        return Window(*read(before=seat.campaign.seq + 1), first_unread=left_off)
    start = parse(LogQuery, {"before": at}).before or 1
    entries, later = read(after=start - 1)
    lead_in, earlier = read(before=start, limit=LEAD_IN)
    return Window(lead_in + entries, earlier, later, left_off, start)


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


@require_GET
@seated
def notices(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Every page asks for these, and says which role it was drawn for."""
    if request.GET.get("role", seat.actor.role) != seat.actor.role:
        return HttpResponseClientRefresh()
    return page(request, seat, "campaigns/notices.html")
