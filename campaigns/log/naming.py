"""The entries that name a page of the notebook, those from before it was written too."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.directory import directory_for
from campaigns.log.batches import BATCH, read_run
from campaigns.log.search import having_words
from campaigns.models import Entry
from campaigns.play.access import Seat
from rules.errors import Unknown
from rules.log import LogEntry, target
from rules.notebook.directory import Directory, Listing
from rules.notebook.handouts import show_page
from rules.visibility import STORY_ACTIONS, see_entry
from rules.writing.citing import MOST_PAIRS
from rules.writing.syntax import outside_code


def naming(seat: Seat, page_id: str, ordered: QuerySet[Entry, Any], most: int) -> list[int]:
    """The `seq` of the first of these entries that name it, in words that the reader gets."""
    directory = directory_for(seat)
    page = directory.get(page_id, seat.actor)
    if page is None or page.kind != "page":
        raise Unknown(_("There is no such page in this campaign."))
    likely = sorted(_likely(seat, directory, page), reverse=not ordered.query.standard_ordering)
    found: list[int] = []
    while likely and len(found) < most:
        size = min(2 * most, BATCH)
        some, likely = likely[:size], likely[size:]
        run = read_run(ordered.filter(seq__in=some), size, history=False, heaviest=2**63)
        found += [entry.seq for entry in run.entries if _names(seat, directory, page, entry)]
    return found[:most]


def _likely(seat: Seat, directory: Directory, page: Listing) -> set[int]:
    """By the indexes, which know nothing of whole words, or of what is in a secret."""
    log = seat.campaign.entries.all()
    about = {"mentions__campaign": seat.campaign.id, "mentions__target": target("page", page.id)}
    searches = [log.filter(has_secrets=True), log.filter(**about)]
    for name in directory.names_leading_to(page, seat.actor):
        searches.append(log.filter(having_words(name)))
    return {seq for search in searches for seq in search.values_list("seq", flat=True)}


def _names(seat: Seat, directory: Directory, page: Listing, entry: LogEntry) -> bool:
    seen = see_entry(entry, seat.actor)
    if seen is None or not seen.whole or seen.undone:
        return False
    if shown := show_page.result_of(seen):
        return shown.page == page.id
    return seen.action in STORY_ACTIONS and (
        page in directory.linked_in(seen.text, seat.actor, MOST_PAIRS).values()
        or page in directory.spoken_of(outside_code(seen.text), seat.actor).values()
    )
