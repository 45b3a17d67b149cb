"""What a stream sends: the log's new entries, as server-sent events."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from django.db import close_old_connections

from campaigns.directory import directory_of
from campaigns.live.events import MOST_AMENDED, PageEvents, amended_by, api_event
from campaigns.live.updates import Page, Updates
from campaigns.log.batches import read_run, text_only
from campaigns.models import Campaign, Entry, Membership
from campaigns.regions.touched import note_entry
from rules.campaign import CampaignState, Member
from rules.log import LogEntry
from rules.notebook.directory import Directory
from rules.people import Actor, Role

logger = logging.getLogger(__name__)

BATCH = 50
LATELY = 500  # entries: an older reply is hardly on an open page


@dataclass(frozen=True)
class Subscription:
    """A viewer whom Django has authorised."""

    campaign_id: str
    account_id: str
    credential: str  # names the token or sign-in, so that ending it can end the stream
    after: int
    as_html: bool
    page: Page = ()
    following: str = ""  # the character whose history the page shows


class Sent(NamedTuple):
    frames: bytes
    page: Page  # as it is once it has them


@dataclass
class Batch:
    """Some entries, read once for all the viewers who need them."""

    campaign: Campaign | None
    roles: dict[str, str]
    entries: list[LogEntry]
    place: int  # in the log, once these are read
    more: bool = False
    _joined: dict[object, bytes] = field(default_factory=dict)

    def followed_by(self, entry: LogEntry) -> "Batch | None":
        """The next batch, with no need to read it: roles change only by an entry that says so."""
        reshuffles = any(
            change.kind in (Member.stored_as, CampaignState.stored_as) for change in entry.changes
        )
        if reshuffles or entry.seq != self.place + 1:
            return None
        return Batch(self.campaign, self.roles, [entry], entry.seq)

    def frames(self, viewer: Subscription) -> bytes | None:
        """None once the viewer is no longer a member."""
        if self.campaign is None or viewer.account_id not in self.roles:
            return None
        role = self.roles[viewer.account_id]
        # Most readers are named in none of these entries, and get the same bytes as their role.
        insiders = self._directory.insiders if viewer.as_html and self._directory else ()
        is_named = viewer.account_id in self._named or viewer.account_id in insiders
        named = viewer.account_id if is_named else ""
        following = viewer.following if viewer.following in self._characters else ""
        key = (viewer.as_html, role, named, following)
        if key not in self._joined:
            reader = Actor(viewer.account_id, "", Role(role))
            self._joined[key] = b"".join(
                self._frame(entry, reader, following if viewer.as_html else None)
                for entry in self.entries
            )
        return self._joined[key]

    def send(self, viewer: Subscription) -> Sent | None:
        """The entries, and after the last of them, the regions that they changed."""
        frames = self.frames(viewer)
        if frames is None:
            return None
        if self.more or not viewer.page:
            return Sent(frames, viewer.page)
        regions, page = self._updates.to(viewer.page, viewer.account_id)
        return Sent(frames + regions, page)

    @cached_property
    def _updates(self) -> Updates:
        assert self.campaign is not None
        for entry in self.entries:
            note_entry(self.campaign.id, entry)
        return Updates(self.campaign.id, self.place)

    @cached_property
    def _directory(self) -> Directory | None:
        """What the names in these posts lead to."""
        entries = (*self.entries, *self._amended.values())
        if not (self.campaign and any(entry.action == "post" for entry in entries)):
            return None
        for entry in self.entries:
            note_entry(self.campaign.id, entry)
        return directory_of(Campaign(id=self.campaign.id, game=self.campaign.game, seq=self.place))

    @cached_property
    def _amended(self) -> dict[str, LogEntry]:
        """By id, the earlier entries that these have changed, and the replies that quote them."""
        seqs = {seq for entry in self.entries for seq in amended_by(entry)[:MOST_AMENDED]}
        if not (self.campaign and seqs):
            return {}
        log = Entry.objects.filter(campaign=self.campaign.id)
        replies = log.filter(seq__gt=self.place - LATELY, reply_to__in=seqs)
        found = read_run(log.filter(seq__in=seqs), len(seqs), history=False).entries
        found += read_run(replies, MOST_AMENDED, history=False).entries
        return {each.id: each for each in found}

    @cached_property
    def _named(self) -> set[str]:
        entries = (*self.entries, *self._amended.values())
        return {account for entry in entries for account in entry.singled_out}

    @cached_property
    def _characters(self) -> set[str]:
        entries = (*self.entries, *self._amended.values())
        return {topic.rpartition(":")[2] for entry in entries for topic in entry.about}

    def _frame(self, entry: LogEntry, reader: Actor, following: str | None) -> bytes:
        """A bot has no `following`, and gets JSON."""
        assert self.campaign is not None
        if following is None:
            draw: Callable[[LogEntry], str] = partial(api_event, reader=reader)
        else:
            draw = PageEvents(
                self.campaign, reader, following, self._amended, self._directory
            ).event
        try:
            data = draw(entry)
        except Exception:
            logger.exception(
                "Entry %s of campaign %s can't be sent whole.", entry.seq, self.campaign.id
            )
            data = draw(text_only(entry))
        return f"id: {entry.seq}\ndata: {data}\n\n".encode() if data else b""


def read_batch(campaign_id: str, after: int, history: bool) -> Batch:
    rows = Entry.objects.filter(campaign=campaign_id, seq__gt=after).order_by("seq")
    entries, more = read_run(rows, BATCH, history=history)
    # Roles come second, so that nobody gets an entry written after they were removed.
    members = Membership.objects.filter(campaign=campaign_id, campaign__deleted_at=None)
    found = list(members.values_list("account", "role", "campaign__game"))
    # An entry's HTML needs only the campaign's id and game.
    campaign = Campaign(id=campaign_id, game=found[0][2]) if found else None
    roles = {account: role for account, role, _game in found}
    return Batch(campaign, roles, entries, entries[-1].seq if entries else after, more)


def read_batch_in_thread(campaign_id: str, after: int, history: bool) -> Batch:
    close_old_connections()  # No request cycle does it for this thread.
    return read_batch(campaign_id, after, history)
