"""The one place that decides what a reader gets. Everything is by allow-list."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rules.fields import Json
from rules.log import Audience, Change, Glimpse, LogEntry
from rules.passages import Cited
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.post_views import quote_for, reactions_to, with_secrets
from rules.quiet import IN_THE_NOTEBOOK
from rules.records import Record
from rules.redaction import readable_fields as readable_fields
from rules.redaction import redacted, unanswerable
from rules.seen_entry import SECRET_ACTION as SECRET_ACTION
from rules.seen_entry import STORY_ACTIONS as STORY_ACTIONS
from rules.seen_entry import SeenChange as SeenChange
from rules.seen_entry import SeenEntry as SeenEntry
from rules.text import _

ROLLED_BLIND = _("Rolled blind: only the GM sees the outcome.")
NOTHING_CITED = Cited()  # Most entries name nothing, and share this.


def readers_of(record: Record, field: str, within: Sequence[str] = ()) -> list[str] | None:
    """The accounts that may read all of a value beside the GMs, or None if every member may."""
    needed = record.sight_for((field, *within))
    # An entry is only amended by one that is at least as secret.
    if (Sight.OPEN if isinstance(record, LogEntry) else record.sight(ANY_MEMBER)) >= needed:
        return None
    owner = record.owner_id
    return [owner] if owner and record.sight(Actor(owner, "", Role.PLAYER)) >= needed else []


class Seen:
    """A record as one reader may see it. What they may not see is simply not there."""

    def __init__(self, record: Record, reader: Actor) -> None:
        self._record = record
        self._sight = record.sight(reader)
        self._fields = readable_fields(type(record), self._sight)
        self.model = type(record)
        self.editable = record.may_edit(reader)
        self.deletable = record.may_delete(reader)
        self.whole = self._sight >= Sight.OPEN

    @cached_property
    def _shown(self) -> Record:
        shown = self._record if self._sight is Sight.GM else redacted(self._record, self._sight)
        return shown.as_shown(self._sight)

    def __getattr__(self, name: str) -> Any:
        if name in self.model.model_fields:
            allowed = name in self._fields
        elif name in self.model.on_face:
            allowed = self._sight >= Sight.FACE
        else:
            # Methods could change the record, so only properties pass.
            allowed = self.whole and isinstance(getattr(self.model, name, None), property)
        if not allowed:
            raise AttributeError(name)
        return getattr(self._shown, name)

    def json(self) -> Json:
        lacking = unanswerable(self._shown, self._sight) if self._sight < Sight.GM else None
        return self._shown.model_dump(
            mode="json", include=set(self._fields), exclude=lacking, warnings=False
        )


def see_entry(entry: LogEntry, reader: Actor) -> SeenEntry | None:
    sight = entry.sight(reader)
    if sight >= Sight.OPEN:
        seen = _whole(entry, reader)
        if entry.action in IN_THE_NOTEBOOK and not reader.is_gm:
            seen.to, seen.reader_names = [], []  # They may be the readers of another secret block.
        return seen.model_copy(update=with_secrets(entry, reader)) if entry.secrets else seen
    glimpse = entry.glimpses.get(reader.id)
    if sight is Sight.NOTHING:
        return _glimpsed(entry, reader, glimpse) if glimpse else None
    # Whoever rolled blind knows what they did, though not how it went.
    seen = _glimpsed(entry, reader, glimpse or Glimpse(text=_(ROLLED_BLIND)))
    return seen.model_copy(update=_heading(entry))


def _whole(entry: LogEntry, reader: Actor) -> SeenEntry:
    quote, withdrawn = quote_for(entry, reader), entry.deleted or entry.undone_by
    return SeenEntry(
        **_standing(entry),
        **_heading(entry),
        text=entry.text,
        rolls=entry.rolls,
        result=entry.result,
        changes=_changes(entry, reader),
        history=entry.history,
        reply_to=entry.reply_to if quote else None,
        quote=quote,
        cited=entry.cited or NOTHING_CITED,
        face=entry.speaker.face if entry.speaker and not withdrawn else None,
        reactions=reactions_to(entry),
        whole=True,
        secrets=[],
        carried_out=entry.carried_out,
    )


def _changes(entry: LogEntry, reader: Actor) -> list[SeenChange]:
    """An edit of secrets alone is only for their readers, who must learn what to fetch again."""
    seen = [change for change in entry.changes if change.seen_by(reader)]
    for change in entry.changes if entry.is_secret else ():
        of_secrets = (change.kind, change.path) == (LogEntry.stored_as, ["secrets"])
        if of_secrets and all(each.target != change.target for each in seen):
            seen.append(change.model_copy(update={"old": None, "new": None}))
    return [_seen(change) for change in seen]


def _glimpsed(entry: LogEntry, reader: Actor, glimpse: Glimpse) -> SeenEntry:
    """What happened to the reader, and nothing of who did it, how or where."""
    own = (change for change in entry.changes if change.id in glimpse.characters)
    return SeenEntry(
        **_standing(entry),
        action=SECRET_ACTION,
        by=None,
        by_name="",
        scene=None,
        audience=Audience.GM,
        to=[],
        reader_names=[],
        character=None,
        speaker=None,
        note="",
        edited=False,
        deleted=False,
        text=glimpse.text,
        rolls=[],
        result={},
        changes=[_seen(change) for change in own if change.seen_by(reader)],
        history=[],
        whole=False,
    )


def _standing(entry: LogEntry) -> Json:
    return {
        "seq": entry.seq,
        "at": entry.at,
        "undone": entry.undone_by is not None,
        "undone_by": entry.undone_by,
        "revealed": entry.revealed_by is not None,
        "imported": entry.imported,
    }


def _heading(entry: LogEntry) -> Json:
    return {
        "action": entry.action,
        "by": entry.by,
        "by_name": entry.by_name,
        "scene": entry.scene,
        "audience": entry.audience,
        "to": list(entry.readers),
        "reader_names": list(entry.readers.values()),
        "character": entry.speaker.id if entry.speaker else None,
        "speaker": entry.speaker,
        "note": entry.note,
        "edited": bool(entry.history),
        "deleted": entry.deleted,
    }


def _seen(change: Change) -> SeenChange:
    return SeenChange(
        kind=change.kind,
        id=change.id,
        field=".".join(change.path),
        path=change.path,
        old=change.old,
        new=change.new,
        subject=change.subject,
        line=change.line,
        by_clock=change.by_clock,
    )


def view_key(entry: LogEntry, reader: Actor) -> tuple[object, ...]:
    """Readers with the same key see the same entry."""
    glimpse = reader.id in entry.glimpses and reader.id
    quoted = entry.quoted and entry.quoted.sight(reader)
    secrets = (entry.shares(secret, reader) for secret in entry.secrets)
    changes = (change.seen_by(reader) for change in entry.changes)
    return entry.sight(reader), glimpse, quoted, *secrets, *changes
