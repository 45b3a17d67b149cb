"""The GM's pages, and those that a game adds."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.log.reading import latest
from campaigns.log.unread import first_unread, is_own
from campaigns.play.access import Seat
from campaigns.views.pages import cast, page, seated
from rules.campaign import Scene
from rules.visibility import SeenEntry

RECENT = 12
NOT_DEEDS = ("found", "join", "undo")


@require_GET
@seated
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.play.require_gm(_("The dashboard is the GM's."))
    recent = latest(seat, limit=RECENT).entries[::-1]
    unread_from = first_unread(seat)
    return page(
        request,
        seat,
        "campaigns/dashboard.html",
        cast=cast(seat),
        prompts=sorted(seat.play.prompts(), key=lambda p: (not is_own(seat, p), -(p.entry or 0))),
        recent=recent,
        last_deed=next((entry for entry in recent if _is_own_deed(seat, entry)), None),
        shows_all_unread=unread_from is not None and unread_from >= recent[-1].seq,
        failing_webhooks=seat.campaign.webhooks.filter(tries__gt=0).count(),
        **seat.game.dashboard(seat.play),
    )


def _is_own_deed(seat: Seat, entry: SeenEntry) -> bool:
    """A slip to take back is never what someone else has done since."""
    return entry.by == seat.actor.id and not entry.undone and entry.action not in NOT_DEEDS


@require_GET
@seated
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    play = seat.play
    play.require_gm(_("Only the GM can change the settings."))
    names = ("typed_dice", "lock_numbers", *seat.game.settings)
    return page(
        request,
        seat,
        "campaigns/settings.html",
        state=play.show(play.campaign),
        setting_paths=[f"settings.{name}" for name in names],
        scenes=[play.show(scene) for scene in play.all(Scene)],
    )


@require_GET
@seated
def game_page(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    wanted = next((each for each in seat.game.pages if each.slug == slug), None)
    if wanted is None:
        raise Http404
    if wanted.gm_only:
        seat.play.require_gm(_("That page is the GM's."))
    context = {"title": _(wanted.title), "body": f"pages/{slug}", **wanted.context(seat.play)}
    return page(request, seat, "campaigns/game_page.html", **context)
