"""Draws regions, and keeps each drawing until an entry touches something that it read."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import filterfalse, repeat
from typing import NamedTuple

from django.template.loader import get_template
from django.urls import get_script_prefix
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import get_language

from campaigns.cache import Cache
from campaigns.models import Campaign
from campaigns.play.access import Seat
from campaigns.regions.reads import NotingPlay, NotingStore
from campaigns.regions.registry import Address
from campaigns.regions.touched import BYTES_A_NAME, NOW, Names, Touched, is_of_new_entries
from rules.people import ANY_MEMBER, Actor

# Where a region within another goes. Users' text is escaped, and so can't hold a comment.
GAP = re.compile(r"<!--region (\S+)-->")


def gap_for(address: Address) -> str:
    return f"<!--region {escape(address)}-->"


class Drawing(NamedTuple):
    """One region's own HTML, with gaps for those within it."""

    pieces: tuple[str, ...]
    gaps: tuple[Address, ...]  # one between each two pieces
    digest: str
    reads: Names
    seq: int  # it was right once this entry was in the log


def _size(drawing: Drawing) -> int:
    names = len(drawing.reads) + len(drawing.gaps) + 8
    return sum(piece.__sizeof__() for piece in drawing.pieces) + BYTES_A_NAME * names


_drawings = Cache[Drawing](32, _size)


def forget_drawings(campaign_id: str) -> None:
    """For a change that leaves no entry."""
    _drawings.drop(lambda key: key[0][0] == campaign_id)


@dataclass(frozen=True)
class Tree:
    """A region as one reader has it, with those within it."""

    address: Address
    drawing: Drawing
    within: tuple["Tree", ...]
    seq: int

    @property
    def html(self) -> str:
        first, *rest = self.drawing.pieces
        return "".join([first, *(a.html + b for a, b in zip(self.within, rest, strict=True))])

    @cached_property
    def digest(self) -> str:
        return _digest("".join([self.drawing.digest, *(each.digest for each in self.within)]))

    @cached_property
    def watches(self) -> Names:
        """What an entry must touch, for an open page to need it again."""
        own = self.drawing.reads
        if self.address.region.is_feed:
            own = frozenset(filterfalse(is_of_new_entries, own))
        return own.union(*(each.watches for each in self.within))

    def differences(self, before: "Tree") -> Iterator["Tree"]:
        """The smallest regions that bring a page from `before` to this."""
        if self.drawing.digest != before.drawing.digest:
            yield self
        elif self.digest != before.digest:
            for now, then in zip(self.within, before.within, strict=True):
                yield from now.differences(then)


class Drawer:
    """Draws one campaign as it stands at one moment, for any number of readers."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._site = campaign.id, get_language(), get_script_prefix()
        self._drawings: dict[Hashable, Drawing] = {}
        self._since = Touched(campaign.id, campaign.seq)

    @cached_property
    def play(self) -> NotingPlay:
        return NotingPlay(NotingStore(self.campaign), ANY_MEMBER, timezone.now())

    def tree(self, address: Address, reader: Actor, before: Tree | None = None) -> Tree:
        """Raises a `Problem` if it is not this reader's to see. `before` is what a page has."""
        if before and not self.has_changed(before):
            return before
        if address.shared and not reader.is_gm:
            reader = Actor("", "", reader.role)
        # Whom it was drawn for is in the key, so nobody gets what was drawn for another.
        key = self._site, address, reader
        if key not in self._drawings:
            self._drawings[key] = self._kept(key) or self._keep(key, self._draw(address, reader))
        drawing = self._drawings[key]
        # One that differs is sent whole, so a feed within it must be up to date too.
        had = before.within if before and before.drawing.digest == drawing.digest else repeat(None)
        within = tuple(map(self.tree, drawing.gaps, repeat(reader), had))
        return Tree(address, drawing, within, self.campaign.seq)

    def has_changed(self, tree: Tree) -> bool:
        return self._since.touches(tree.seq, tree.watches)

    def _kept(self, key: Hashable) -> Drawing | None:
        drawing, seq = _drawings.get(key), self.campaign.seq
        if drawing is None or drawing.seq >= seq:
            return drawing
        if self._since.touches(drawing.seq, drawing.reads):
            return None
        return _drawings.keep(key, drawing._replace(seq=seq))

    @staticmethod
    def _keep(key: Hashable, drawing: Drawing) -> Drawing:
        return drawing if NOW in drawing.reads else _drawings.keep(key, drawing)

    def _draw(self, address: Address, reader: Actor) -> Drawing:
        region, seat = address.region, Seat(self.campaign, reader)
        seat.play = self.play.read_by(reader)
        with self.play.store.apart() as reads, timezone.override(None):
            context = seat.context | region.context(seat, *address.arguments)
            html = get_template(region.template).render(context | {"in_region": True})
        parts = GAP.split(html)
        gaps = tuple(map(Address.read, parts[1::2]))
        return Drawing(tuple(parts[::2]), gaps, _digest(html), frozenset(reads), self.campaign.seq)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
