"""What a stream sends: the log's new entries, as server-sent events."""

import json
import logging
from dataclasses import dataclass, field
from functools import cached_property

from django.db import close_old_connections
from django.template.loader import render_to_string

from campaigns.log.batches import read_run, text_only
from campaigns.models import Campaign, Entry, Membership
from rules.campaign import CampaignState, Member
from rules.log import LogEntry
from rules.people import Actor, Role
from rules.visibility import see_entry, view_key

logger = logging.getLogger(__name__)

BATCH = 50


@dataclass(frozen=True)
class Subscription:
    """A viewer whom Django has authorised."""

    campaign_id: str
    account_id: str
    credential: str  # names the token or sign-in, so that ending it can end the stream
    after: int
    as_html: bool


@dataclass
class Batch:
    """Some entries, read once for all the viewers who need them."""

    campaign: Campaign | None
    roles: dict[str, str]
    entries: list[LogEntry]
    place: int  # in the log, once these are read
    more: bool = False
    _frames: dict[object, bytes] = field(default_factory=dict)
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
        key = (viewer.as_html, role, viewer.account_id in self._named and viewer.account_id)
        if key not in self._joined:
            reader = Actor(viewer.account_id, "", Role(role))
            self._joined[key] = self._draw(self.campaign, reader, as_html=viewer.as_html)
        return self._joined[key]

    @cached_property
    def _named(self) -> set[str]:
        return {account for entry in self.entries for account in _named_in(entry)}

    def _draw(self, campaign: Campaign, reader: Actor, *, as_html: bool) -> bytes:
        frames = []
        for entry in self.entries:
            key = (entry.seq, as_html, view_key(entry, reader))
            if key not in self._frames:
                data = _event(campaign, entry, reader, as_html=as_html)
                self._frames[key] = f"id: {entry.seq}\ndata: {data}\n\n".encode() if data else b""
            frames.append(self._frames[key])
        return b"".join(frames)


def _named_in(entry: LogEntry) -> set[str]:
    """Everyone who might see more of it than others of their role."""
    by_changes = (account for change in entry.changes for account in change.only or ())
    return {entry.by or "", *entry.readers, *entry.glimpses, *by_changes}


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


def _event(campaign: Campaign, entry: LogEntry, reader: Actor, *, as_html: bool) -> str:
    draw = _page_event if as_html else _api_event
    try:
        return draw(campaign, entry, reader)
    except Exception:
        logger.exception("Entry %s of campaign %s can't be sent whole.", entry.seq, campaign.id)
        return draw(campaign, text_only(entry), reader)


def _api_event(campaign: Campaign, entry: LogEntry, reader: Actor) -> str:
    seen = see_entry(entry, reader)
    # ASCII only: some clients split lines at characters that JSON would leave bare.
    return json.dumps(seen.model_dump(mode="json")) if seen else ""


def _page_event(campaign: Campaign, entry: LogEntry, reader: Actor) -> str:
    """The entry's HTML, and what it changed, so that the page can fetch those parts again."""
    seen = see_entry(entry, reader)
    touched = sorted({f"{change.kind}:{change.id}" for change in seen.changes}) if seen else []
    # An unseen change can still alter what this reader gets: a prompt, or a character's hiding.
    if len(seen.changes if seen else ()) < len(entry.changes):
        touched.append("*")
    if seen is None:
        return json.dumps({"touched": touched}) if touched else ""
    context = {"entry": seen, "campaign": campaign, "is_gm": reader.is_gm}
    html = render_to_string("log/entry.html", context)
    if seen.character:
        touched.append(f"character:{seen.character}")
    return json.dumps({"html": html, "scene": seen.scene, "touched": touched})
