"""What a stream sends: the log's new entries, as server-sent events."""

import json
from dataclasses import dataclass, field

from django.db import close_old_connections
from django.template.loader import render_to_string

from campaigns.models import Campaign, Membership
from rules.log import LogEntry
from rules.people import Actor, Role
from rules.visibility import see_entry, view_key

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
    _frames: dict[object, bytes] = field(default_factory=dict)

    @property
    def full(self) -> bool:
        return len(self.entries) == BATCH

    def frames(self, viewer: Subscription) -> bytes | None:
        """None once the viewer is no longer a member."""
        if self.campaign is None or viewer.account_id not in self.roles:
            return None
        reader = Actor(viewer.account_id, "", Role(self.roles[viewer.account_id]))
        frames = []
        for entry in self.entries:
            key = (entry.seq, viewer.as_html, view_key(entry, reader))
            if key not in self._frames:
                draw = _page_event if viewer.as_html else _api_event
                data = draw(self.campaign, entry, reader)
                self._frames[key] = f"id: {entry.seq}\ndata: {data}\n\n".encode() if data else b""
            frames.append(self._frames[key])
        return b"".join(frames)


def read_batch(campaign_id: str, after: int) -> Batch:
    campaign = Campaign.objects.filter(id=campaign_id, deleted_at=None).first()
    if campaign is None:
        return Batch(None, {}, [])
    rows = campaign.entries.filter(seq__gt=after).order_by("seq")[:BATCH]
    entries = [row.as_record() for row in rows]
    # Roles come second, so that nobody gets an entry written after they were removed.
    roles = dict(Membership.objects.filter(campaign=campaign).values_list("account", "role"))
    return Batch(campaign, roles, entries)


def read_batch_in_thread(campaign_id: str, after: int) -> Batch:
    close_old_connections()  # No request cycle does it for this thread.
    return read_batch(campaign_id, after)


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
