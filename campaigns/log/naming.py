"""The entries that name a page of the notebook, those from before it was written too."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.directory import directory_for
from campaigns.log.batches import BATCH, read_run
from campaigns.models import Entry
from campaigns.models.word_index import containing, having
from campaigns.play.access import Seat
from rules.errors import Unknown
from rules.log import LogEntry, target
from rules.notebook.directory import Directory, Listing
from rules.notebook.handouts import show_page
from rules.search.terms import terms_in
from rules.visibility import STORY_ACTIONS, see_entry
from rules.writing.citing import MOST_PAIRS
from rules.writing.syntax import outside_code

NEAR = 200  # entries


def naming(seat: Seat, page_id: str, ordered: QuerySet[Entry, Any], most: int) -> list[int]:
    """The `seq` of the first of these entries that name it, in words that the reader gets."""
    directory = directory_for(seat)
    page = directory.get(page_id, seat.actor)
    if page is None or page.kind != "page":
        raise Unknown(_("There is no such page in this campaign."))
    likely = _likely(seat, directory.names_leading_to(page, seat.actor), page, ordered)
    found: list[int] = []
    while len(found) < most and (some := list(islice(likely, min(most, BATCH)))):
        run = read_run(ordered.filter(among(some)), len(some), history=False, heaviest=2**63)
        found += [entry.seq for entry in run.entries if _names(seat, directory, page, entry)]
    return found[:most]


def among(seqs: list[int]) -> Q:
    """The range stops SQLite from walking the rest of the log's index."""
    return Q(seq__in=seqs) & _spanning(seqs)


def _spanning(seqs: list[int]) -> Q:
    return Q(seq__range=(min(seqs, default=0), max(seqs, default=0)))


def _likely(
    seat: Seat, names: list[str], page: Listing, ordered: QuerySet[Entry, Any]
) -> Iterator[int]:
    """In order, those that may name it: this knows nothing of whole words, or of secrets.

    The index lists every match in the log, which is dear for a name that is everywhere. So the
    nearest entries are read first, without it.
    """
    near = list(ordered.values_list("seq", flat=True)[:NEAR])
    log, backwards = seat.campaign.entries.all(), not ordered.query.standard_ordering
    about = Q(mentions__campaign=seat.campaign.id, mentions__target=target("page", page.id))
    parts = [(log.filter(_spanning(near)), containing)]
    if len(near) == NEAR:
        parts.append((log.filter(**{"seq__lt" if backwards else "seq__gt": near[-1]}), having))
    for part, with_words in parts:
        searches = [Q(has_secrets=True), about, *(with_words(terms_in(each)) for each in names)]
        found = (part.filter(each).values_list("seq", flat=True) for each in searches)
        yield from sorted(set().union(*found), reverse=backwards)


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
