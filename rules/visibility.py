"""The one place that decides what a reader gets. Everything is by allow-list."""

from datetime import datetime
from functools import cache
from typing import Any

from pydantic import ConfigDict, Field

from rules.dice import Roll
from rules.fields import Json, Mark, Model
from rules.log import Audience, Earlier, LogEntry, Speaker
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.records import Record
from rules.text import _

STORY_ACTIONS = ("post", "start-scene")
SIGHT_NEEDED = {Mark.FACE: Sight.FACE, Mark.OWNER_SEES: Sight.OWNER, Mark.GM_SEES: Sight.GM}


@cache
def readable_fields(model: type[Record], sight: Sight) -> frozenset[str]:
    def needed(field: str) -> Sight:
        marked = (level for mark, level in SIGHT_NEEDED.items() if mark in model.marks(field))
        return max(marked, default=Sight.OPEN)

    stored = {field for field in model.model_fields if sight >= needed(field)}
    return frozenset(stored | (set(model.model_computed_fields) if sight >= Sight.OPEN else set()))


def readers_of(record: Record, field: str) -> list[str] | None:
    """The accounts that may read a field beside the GMs, or None if every member may."""

    def reads(reader: Actor) -> bool:
        return field in readable_fields(type(record), record.sight(reader))

    # An entry is only amended by one that is at least as secret.
    if reads(ANY_MEMBER) or isinstance(record, LogEntry):
        return None
    owner = record.owner_id
    return [owner] if owner and reads(Actor(owner, "", Role.PLAYER)) else []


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

    def __getattr__(self, name: str) -> Any:
        if name in self.model.model_fields:
            allowed = name in self._fields
        elif name in self.model.on_face:
            allowed = self._sight >= Sight.FACE
        else:
            # Methods could dump the whole record, so only properties pass.
            allowed = self.whole and isinstance(getattr(self.model, name, None), property)
        if not allowed:
            raise AttributeError(name)
        return getattr(self._record, name)

    def json(self) -> Json:
        return self._record.model_dump(mode="json", include=set(self._fields), warnings=False)


class SeenChange(Model):
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True)

    kind: str
    id: str
    field: str = Field(description="The path, joined by dots.")
    path: list[str] = Field(description="Use this to find the field: a key may itself hold a dot.")
    old: Any = Field(alias="from")
    new: Any = Field(alias="to")
    subject: str = Field(exclude=True)
    line: str = Field(exclude=True)


class SeenEntry(Model):
    """An entry as it stands now, less what the reader may not see."""

    seq: int
    action: str
    at: datetime
    by: str | None
    by_name: str
    scene: str | None
    audience: Audience
    to: list[str] = Field(description="Who else may read a secret, beside the GMs and its maker.")
    character: str | None
    text: str
    note: str
    rolls: list[Roll]
    result: Json
    changes: list[SeenChange]
    undone: bool
    undone_by: int | None
    revealed: bool
    edited: bool
    deleted: bool
    imported: bool = Field(description="It came from an export: `by_name` is no account here.")
    history: list[Earlier] = Field(description="What a post said before each edit, oldest first.")
    speaker: Speaker | None = Field(exclude=True)
    reader_names: list[str] = Field(exclude=True)
    whole: bool = Field(exclude=True)

    @property
    def topics(self) -> list[str]:
        """The log's filters that show it."""
        if not self.whole:
            return []
        told = self.action in STORY_ACTIONS
        found = {
            "story": told and not self.result.get("ooc"),
            "ooc": told and self.result.get("ooc"),
            "dice": self.rolls,
        }
        return [topic for topic, applies in found.items() if applies]

    @property
    def typed(self) -> bool:
        return any(roll.typed for roll in self.rolls)


def see_entry(entry: LogEntry, reader: Actor) -> SeenEntry | None:
    sight = entry.sight(reader)
    if sight is Sight.NOTHING:
        return None
    whole = sight >= Sight.OPEN
    changes = [
        SeenChange(
            kind=change.kind,
            id=change.id,
            field=".".join(change.path),
            path=change.path,
            old=change.old,
            new=change.new,
            subject=change.subject,
            line=change.line,
        )
        for change in entry.changes
        if whole and change.seen_by(reader)
    ]
    return SeenEntry(
        seq=entry.seq,
        action=entry.action,
        at=entry.at,
        by=entry.by,
        by_name=entry.by_name,
        scene=entry.scene,
        audience=entry.audience,
        to=list(entry.readers),
        character=entry.speaker.id if entry.speaker else None,
        text=entry.text if whole else _("Rolled blind: only the GM sees the outcome."),
        note=entry.note,
        rolls=entry.rolls if whole else [],
        result=entry.result if whole else {},
        changes=changes,
        undone=entry.undone_by is not None,
        undone_by=entry.undone_by,
        revealed=entry.revealed_by is not None,
        edited=bool(entry.history),
        deleted=entry.deleted,
        imported=entry.imported,
        history=entry.history if whole else [],
        speaker=entry.speaker,
        reader_names=list(entry.readers.values()),
        whole=whole,
    )


def view_key(entry: LogEntry, reader: Actor) -> tuple[object, ...]:
    """Readers with the same key see the same entry, so a stream renders it once for them all."""
    return entry.sight(reader), *(change.seen_by(reader) for change in entry.changes)
