"""A game's own pages, such as Mansion, Party and Battle."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaigns.game_pages.mansion import mansion_context
from campaigns.game_pages.party import party_context
from campaigns.play.access import Seat
from campaigns.views.pages import page, seated
from rules.fields import Json

# By game and slug, the pages that are about a model. The rules supply the rest of a context.
FROM_MODELS: dict[tuple[str, str], Callable[[Seat], Json]] = {
    ("maid", "mansion"): mansion_context,
    ("d20", "party"): party_context,
}


@require_GET
@seated
def game_page(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    wanted = next((each for each in seat.game.pages if each.slug == slug), None)
    if wanted is None:
        raise Http404
    if wanted.gm_only:
        seat.play.require_gm(_("That page is the GM's."))
    context = {"title": _(wanted.title), "body": f"pages/{slug}", **wanted.context(seat.play)}
    if from_models := FROM_MODELS.get((seat.game.key, slug)):
        context |= from_models(seat)
    return page(request, seat, "campaigns/game_page.html", **context)
