"""A search, for the pages and the API alike."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import merge
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from pydantic import Field

from campaigns.limits import LARGEST_PAGE
from campaigns.play.access import Seat
from campaigns.search.hits import Hit, Kind
from campaigns.search.in_log import entries
from campaigns.search.in_notebook import pages
from campaigns.search.in_records import records
from rules.fields import Line, Model
from rules.search.terms import terms_in

USUAL_PAGE = 20
FURTHEST_OFFSET = 1000

# Each yields its best first, and reads only as many at once as it is told.
NAMED: dict[Kind, Callable[[Seat, str, int], Iterator[Hit]]] = {
    "page": pages,
    "character": partial(records, "character"),
    "scene": partial(records, "scene"),
    "table": partial(records, "table"),
    "library": partial(records, "library"),
}


class Search(Model):
    q: Line = Field("", description='Words and "phrases" that must all appear.')
    kind: Kind | None = Field(None, description="To find only one kind.")
    limit: int = Field(USUAL_PAGE, ge=1, description=f"Up to {LARGEST_PAGE}.")
    offset: int = Field(0, ge=0, le=FURTHEST_OFFSET)


class Found(NamedTuple):
    hits: list[Hit]
    more: bool
    onward: int | None  # the next offset, unless that is too far


def find(seat: Seat, search: Search) -> Found:
    """What is named so comes first, then what holds the words, and then entries."""
    if not terms_in(search.q):
        return Found([], False, None)
    end = search.offset + min(search.limit, LARGEST_PAGE)
    asked = seat, search.q, end + 1
    named = (finder(*asked) for kind, finder in NAMED.items() if search.kind in (None, kind))
    told = entries(*asked) if search.kind in (None, "entry") else ()
    hits = list(islice(chain(merge(*named, key=attrgetter("rank")), told), end + 1))
    more = len(hits) > end
    return Found(hits[search.offset : end], more, end if more and end <= FURTHEST_OFFSET else None)
