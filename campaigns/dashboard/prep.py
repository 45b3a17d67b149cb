"""Prep: what the GM has ready, on the dashboard and in the API."""

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.notebook.reading import listings
from campaigns.play.access import Seat, seat_at
from campaigns.regions.registry import region
from campaigns.views.api import ApiView, takes_query
from campaigns.views.openapi import list_of
from campaigns.views.paging import Paging, paged
from rules.campaign import Scene
from rules.fields import Json
from rules.notebook.directory import Listing
from rules.notebook.page import Page
from rules.preparing.ready import Ready, prepared, run_it
from rules.preparing.sheet_approval import under_review
from rules.sheets import Sheet

PREP = "prep"  # its view of the dashboard, and its region
AT_ONCE = 24


def all_ready(seat: Seat) -> list[Ready]:
    """Handouts come last, since a notebook may hide hundreds of pages."""
    found = prepared(seat.play)
    players = seat.play.players.keys()
    unseen = (p for p in listings(seat) if p.circle is not None and players.isdisjoint(p.circle))
    return [*found, *map(_handout, unseen)]


def _handout(page: Listing) -> Ready:
    return Ready(
        kind=Page.stored_as,
        id=page.id,
        title=page.title,
        noun=_("Handout"),
        details=[page.folder] if page.folder else [],
        run=run_it("show-page", page=page.id),
    )


@region(PREP, "dashboard/prep.html")
def prep(seat: Seat, number: str) -> Json:
    page = Paginator(all_ready(seat), AT_ONCE).get_page(number)
    waiting = (seat.play.find(Sheet, each) for each in list(under_review(seat.play))[:AT_ONCE])
    return {
        **seat.game.dashboard(seat.play),
        "page": page,
        "rows": [(each, _address(seat, each)) for each in page],
        "new_sheets": [seat.play.show(sheet) for sheet in waiting if sheet],
        "kinds": {key: _(kind.noun) for key, kind in seat.game.kinds.items() if kind.guarded},
    }


def _address(seat: Seat, ready: Ready) -> str:
    """Where to look it over. A game's own record is on the game's page of that name."""
    campaign = seat.campaign
    if ready.kind == Scene.stored_as:
        return f"{campaign.get_absolute_url()}?scene={ready.id}"
    if ready.kind == Page.stored_as:
        return reverse("notebook-page", args=[campaign.id, ready.id])
    has_page = any(each.slug == ready.kind for each in seat.game.pages)
    return reverse("game-page", args=[campaign.id, ready.kind]) if has_page else ""


class Prep(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_prep", tags=["campaigns"], responses={200: list_of("Ready")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """For the GM: hidden scenes, encounters and handouts, each with the action that runs it."""
        found = all_ready(seat_at(request, campaign_id))
        return paged(request, found, lambda each: each.model_dump(mode="json"))
