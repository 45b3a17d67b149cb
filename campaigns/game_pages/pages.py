"""A game's own pages, such as Mansion, Party and Battle."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.game_pages.mansion import mansion_context
from campaigns.game_pages.party import party_context
from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.views.pages import page, seated
from rules.errors import Unknown
from rules.fields import Json
from rules.game import Page
from rules.sheets import Sheet

# By game and slug, the pages that are about a model. The rules supply the rest of a context.
FROM_MODELS: dict[tuple[str, str], Callable[[Seat], Json]] = {
    ("maid", "mansion"): mansion_context,
    ("d20", "party"): party_context,
}


@require_GET
@seated
def game_page(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    title = _(_find(seat, slug).title)
    return page(request, seat, "campaigns/game_page.html", slug=slug, title=title)


@region("game-page", "campaigns/game_page.html#body")
def body(seat: Seat, slug: str) -> Json:
    wanted = _find(seat, slug)
    context = {"title": _(wanted.title), "body": f"pages/{slug}", **wanted.context(seat.play)}
    if from_models := FROM_MODELS.get((seat.game.key, slug)):
        seat.play.depends_on(Sheet.stored_as, slug)  # The models read past the play.
        context |= from_models(seat)
    return context


@region("game-part", "campaigns/game_page.html#body", may_be_shared=True)
def part(seat: Seat, slug: str, record_id: str = "") -> Json:
    for each in seat.game.parts:
        if each.slug == slug:
            return {"body": f"parts/{slug}", **each.context(seat.play, record_id)}
    raise Unknown(_("There is no such part of a page."))


def _find(seat: Seat, slug: str) -> Page:
    wanted = next((each for each in seat.game.pages if each.slug == slug), None)
    if wanted is None:
        raise Unknown(_("There is no such page in this campaign."))
    if wanted.gm_only:
        seat.play.require_gm(_("That page is the GM's."))
    return wanted
