"""A campaign's `Directory`, kept until an entry changes a name or who knows of one."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Value
from django.urls import reverse

from campaigns.cache import Cache
from campaigns.models import Campaign
from campaigns.play.access import Seat
from campaigns.regions.touched import Touched, field_of
from rules.campaign import Scene
from rules.fields import Json
from rules.log import EXISTS
from rules.notebook.directory import Directory, Listing
from rules.notebook.page import Page
from rules.passages import Link
from rules.sheets import Sheet

FIELDS = {
    Page.stored_as: ("name", "aliases", "folder", "pinned", "hidden", "shown_to", "shared"),
    Sheet.stored_as: ("name", "hidden", "owner"),
    Scene.stored_as: ("name", "hidden", "private", "readers"),
}
READS = frozenset(field_of(kind, each) for kind in FIELDS for each in (EXISTS, *FIELDS[kind]))
BYTES_A_LISTING = 1500


class Kept(NamedTuple):
    directory: Directory
    seq: int  # it was right once this entry was in the log


_directories = Cache[Kept](64, lambda kept: BYTES_A_LISTING * (len(kept.directory) + 1))


def directory_for(seat: Seat) -> Directory:
    seat.play.depends_on(*READS)
    return directory_of(seat.campaign)


def directory_of(campaign: Campaign) -> Directory:
    kept = _directories.get(campaign.id)
    if kept and kept.seq >= campaign.seq:
        return kept.directory
    if kept is None or Touched(campaign.id, campaign.seq).touches(kept.seq, READS):
        directory = Directory(_listings(campaign))
    else:
        directory = kept.directory
    return _directories.keep(campaign.id, Kept(directory, campaign.seq)).directory


def address_of(campaign_id: str, listing: Listing | Link) -> str:
    if listing.kind == "page":
        return reverse("notebook-page", args=[campaign_id, listing.id])
    if listing.kind == "character":
        return reverse("sheet", args=[listing.id])
    return f"{reverse('table', args=[campaign_id])}?scene={listing.id}"


def _listings(campaign: Campaign) -> Iterator[Listing]:
    """In one query, since the table waits for it. Pages come first, and then characters."""
    pages = campaign.page_listings.values_list(
        Value(Page.stored_as), "created_at", "page", "title", "author", "facts"
    )
    characters = campaign.characters.filter(deleted_at=None).values_list(
        Value(Sheet.stored_as), "created_at", "id", "name", "owner", "data__hidden"
    )
    scenes = campaign.records.filter(kind=Scene.stored_as, deleted_at=None).values_list(
        Value(Scene.stored_as), "created_at", "id", Value(""), Value(""), "data"
    )
    rows = pages.union(characters, scenes, all=True)
    ordered = sorted(rows, key=lambda row: (list(FIELDS).index(row[0]), *row[1:3]))
    for kind, _made, record_id, title, owner, facts in ordered:
        if kind == Page.stored_as:
            frozen: Json = {k: tuple(v) if isinstance(v, list) else v for k, v in facts.items()}
            yield Listing(kind, record_id, title, author=owner)._replace(**frozen)
        elif kind == Sheet.stored_as:
            yield Listing(kind, record_id, title, tuple(filter(None, [owner])) if facts else None)
        else:
            scene = Scene.model_validate(facts)
            circle = () if scene.hidden else tuple(scene.readers) if scene.private else None
            yield Listing(kind, record_id, scene.name, circle)
