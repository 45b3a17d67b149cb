"""Reading the notebook, as one member may see it."""

from collections.abc import Iterable

from django.db.models import Count
from django.utils.translation import gettext as _

from campaigns.directory import directory_for
from campaigns.models.notebook import LONGEST_KEY
from campaigns.play.access import Seat
from campaigns.regions.touched import field_of
from rules.alphabet import alphabetical
from rules.errors import Unknown
from rules.log import target
from rules.notebook.directory import Listing
from rules.notebook.links import links_in
from rules.notebook.page import Page
from rules.notebook.secret_blocks import Piece, pieces_for
from rules.notebook.seen_page import SeenPage, see_page


def listings(seat: Seat) -> list[Listing]:
    """The pages that the reader knows of, by title. It reads none of their texts."""
    return directory_for(seat).pages(seat.actor)


def listing(seat: Seat, page_id: str) -> Listing:
    found = directory_for(seat).get(page_id, seat.actor)
    if found is None or found.kind != "page":
        raise Unknown(_("There is no such page in this campaign."))
    return found


def read_page(seat: Seat, page_id: str) -> SeenPage:
    page = seat.play.get(Page, page_id)
    seat.play.store.load_many(Page.stored_as, {pin.page for pin in page.pins if pin.page})
    return see_page(seat.play, page)


def read_pages(seat: Seat, ids: list[str]) -> list[SeenPage]:
    seat.play.store.load_many(Page.stored_as, ids)
    return [read_page(seat, each) for each in ids if seat.play.find(Page, each)]


def links(seat: Seat, page_id: str) -> list[Listing]:
    pieces = pieces_for(seat.play.get(Page, page_id).text, seat.actor)
    directory = directory_for(seat)
    found = (directory.named(name, seat.actor) for name, _readers in links_in(pieces))
    return _other_pages(found, page_id)


def backlinks(seat: Seat, page_id: str) -> list[Listing]:
    directory, reader = directory_for(seat), seat.actor
    seat.play.depends_on(field_of(Page.stored_as, "text"))
    listing = directory.get(page_id, reader)
    names = directory.names_leading_to(listing, reader) if listing else []
    rows = seat.campaign.page_links.filter(name__in=[name[:LONGEST_KEY] for name in names])
    found = (
        directory.get(page, reader)
        for page, readers in rows.values_list("page", "readers")
        if Piece("", readers).is_for(reader)
    )
    return sorted(
        _other_pages(found, page_id), key=lambda each: (alphabetical(each.title), each.id)
    )


def _other_pages(found: Iterable[Listing | None], page_id: str) -> list[Listing]:
    pages = (each for each in found if each and each.kind == "page" and each.id != page_id)
    return list(dict.fromkeys(pages))


def version_numbers(seat: Seat, ids: list[str]) -> dict[str, int]:
    """As `rules.notebook.history` counts them, for many pages in one query."""
    targets = {each: target(Page.stored_as, each) for each in ids}
    entries = seat.campaign.entries.addressed_to(seat.actor).filter(
        mentions__campaign=seat.campaign.id, mentions__target__in=targets.values()
    )
    counts = dict(entries.values_list("mentions__target").annotate(Count("id")).order_by())
    return {each: counts.get(name, 1) for each, name in targets.items()}
