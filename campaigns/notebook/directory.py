"""A campaign's `Directory`, kept until an entry changes a name or who knows of one."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.cache import Cache
from campaigns.models import Campaign, PageListing
from campaigns.play.access import Seat
from campaigns.regions.touched import Touched, field_of
from rules.campaign import Scene
from rules.log import EXISTS
from rules.notebook.directory import Directory, Listing
from rules.notebook.page import Page
from rules.sheets import Sheet

FIELDS = {
    Page.stored_as: ("name", "aliases", "folder", "pinned", "hidden", "shown_to"),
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
        directory = Directory([*_pages(campaign), *_characters(campaign), *_scenes(campaign)])
    else:
        directory = kept.directory
    return _directories.keep(campaign.id, Kept(directory, campaign.seq)).directory


def _pages(campaign: Campaign) -> Iterator[Listing]:
    rows = PageListing.objects.filter(campaign=campaign.id).order_by("created_at")
    columns = ("page", "title", "circle", "aliases", "former_names", "folder", "pinned")
    for page, title, circle, aliases, former, folder, pinned in rows.values_list(*columns):
        known_to = None if circle is None else tuple(circle)
        yield Listing("page", page, title, known_to, tuple(aliases), tuple(former), folder, pinned)


def _characters(campaign: Campaign) -> Iterator[Listing]:
    rows = campaign.characters.filter(deleted_at=None).order_by("-created_at")
    for character, name, hidden, owner in rows.values_list("id", "name", "data__hidden", "owner"):
        circle = ((owner,) if owner else ()) if hidden else None
        yield Listing("character", character, name, circle)


def _scenes(campaign: Campaign) -> Iterator[Listing]:
    rows = campaign.records.filter(kind=Scene.stored_as, deleted_at=None).order_by("-created_at")
    for row in rows:
        scene = campaign.rules.revive(row.as_row())
        circle = () if scene.is_hidden else None if scene.circle is None else tuple(scene.circle)
        yield Listing("scene", scene.id, scene.title, circle)
