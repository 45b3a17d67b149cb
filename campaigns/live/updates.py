"""Brings an open page's regions up to date. It is sent only those that now look different."""

import json
import logging
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.db import Error

from campaigns.models import Campaign
from campaigns.regions.drawing import Drawer, Tree
from campaigns.regions.registry import Address
from campaigns.regions.touched import Touched
from rules.errors import Problem
from rules.people import Actor

logger = logging.getLogger(__name__)

RELOAD = b"event: reload\ndata: {}\n\n"  # The page is no longer this reader's to see.


class Shown(NamedTuple):
    """One of a page's outermost regions, as the page has it."""

    address: Address
    digest: str
    tree: Tree | None = None  # not known until this stream has drawn it
    seq: int = 0  # the tree was still right at this entry


Page = tuple[Shown, ...]


class Updates:
    """For the pages that have got to one place in the log. It reads nothing until it must."""

    def __init__(self, campaign_id: str, place: int) -> None:
        self.campaign_id, self.place = campaign_id, place
        self._touched = Touched(campaign_id, place)

    def to(self, page: Page, account_id: str) -> tuple[bytes, Page]:
        """The event to send, if any, and what the page will then have."""
        try:
            fresh = tuple(self._fresh(shown, account_id) for shown in page)
        except (Problem, Campaign.DoesNotExist):
            return RELOAD, ()
        changed = [
            pair for pair in zip(fresh, page, strict=True) if pair[0].digest != pair[1].digest
        ]
        if not changed:
            return b"", fresh
        data = {
            "html": {str(tree.address): tree.html for pair in changed for tree in _parts(*pair)},
            "digests": {str(now.address): now.digest for now, _before in changed},
        }
        return f"event: regions\ndata: {json.dumps(data)}\n\n".encode(), fresh

    def _fresh(self, shown: Shown, account_id: str) -> Shown:
        if shown.tree and not self._touched.touches(shown.seq, shown.tree.watches):
            return Shown(shown.address, shown.digest, shown.tree, max(shown.seq, self.place))
        try:
            tree = self._drawer.tree(shown.address, self._reader(account_id), shown.tree)
        except (Problem, Campaign.DoesNotExist, Error):
            raise
        except Exception:  # The log, and the rest of the page, go on.
            logger.exception("%s of campaign %s can't be drawn.", shown.address, self.campaign_id)
            return shown
        return Shown(shown.address, tree.digest, tree, self._drawer.campaign.seq)

    @cached_property
    def _drawer(self) -> Drawer:
        return Drawer(Campaign.objects.get(id=self.campaign_id, deleted_at=None))

    def _reader(self, account_id: str) -> Actor:
        """As they are now, since the regions show the campaign as it is now."""
        member = self._drawer.play.member(account_id)
        if member is None:
            raise Campaign.DoesNotExist
        return member.actor


def _parts(now: Shown, before: Shown) -> Iterator[Tree]:
    assert now.tree is not None
    yield from now.tree.differences(before.tree) if before.tree else [now.tree]
