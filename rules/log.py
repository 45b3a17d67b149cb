"""What the log holds: one entry for each change to a campaign."""

from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from rules.dice import Roll
from rules.fields import Choice, Json, Mark, Model, Seq
from rules.passages import PLAIN_ID, Cited, Passage, Secret
from rules.people import Actor, Sight
from rules.records import Record
from rules.text import _

# Making and deleting a record are logged as changes to this field.
EXISTS = "exists"


class Audience(Choice):
    EVERYONE = "everyone", _("Everyone")
    GM = "gm", _("Only you and the GM")
    BLIND = "blind", _("Only the GM (blind)")


class Emoji(Choice):
    HEART = "heart", "❤️", "", _("Love it")
    LAUGH = "laugh", "😂", "", _("Funny")
    WOW = "wow", "😮", "", _("Astonishing")
    SAD = "sad", "😢", "", _("Sad")
    CLAP = "clap", "👏", "", _("Well played")
    YES = "yes", "👍", "", _("Agreed")


class Change(Model):
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True)

    kind: str
    id: str
    path: list[str]  # not a dotted name, since a skill's own name may hold a dot
    old: Any = Field(None, alias="from")
    new: Any = Field(None, alias="to")
    added: bool = False  # the key wasn't there before
    skipped: int = Field(0, ge=0)  # of a list, the first items, which both sides leave out
    by_clock: bool = False
    only: list[str] | None = None  # if set, the accounts that see it beside the GMs
    subject: str = ""
    line: str = ""

    @model_validator(mode="after")
    def _skip_earlier_edits(self) -> Self:
        """Or each edit of a post would hold every edit before it."""
        is_history = (self.kind, self.path) == (LogEntry.stored_as, ["history"])
        if is_history and isinstance(self.old, list) and isinstance(self.new, list):
            same = min(len(self.old), len(self.new))
            if self.old[:same] == self.new[:same]:
                self.old, self.new = self.old[same:], self.new[same:]
                self.skipped += same
        return self

    @property
    def target(self) -> str:
        return target(self.kind, self.id)

    @property
    def is_news(self) -> bool:
        """Of what the clock does, only a change of status is worth a line of its own."""
        return not self.by_clock or self.path == ["status"]

    def seen_by(self, reader: Actor) -> bool:
        return reader.is_gm or self.only is None or reader.id in self.only


def target(stored_as: str, record_id: str) -> str:
    """One name for a record of any kind."""
    return f"{stored_as}:{record_id}"


class Speaker(Model):
    """The character who acted, as it looked at the time."""

    id: str
    name: str
    initials: str
    hue: int
    portrait: str | None
    cameo: str = Field("", max_length=100)  # the parts of the drawing that stands for a portrait
    face: str | None = Field(None, pattern=PLAIN_ID)  # the picture chosen for this post


class Earlier(Model):
    """What a post said before an edit."""

    text: str
    until: datetime
    changed_by: str


class Glimpse(Model):
    """What someone gets of an entry that they may not read."""

    text: str
    characters: list[str] = []  # their own, whose changes they see


UNDO, APPROVE, REACT = "undo", "approve", "react"
APPROVAL = "approval"  # the record of an action that waits for the GM's yes


class LogEntry(Record):
    """Its id is its `seq`. A later action may amend it, as undo does."""

    stored_as = "entry"
    noun = _("entry")
    narrated = False

    seq: int
    action: str
    at: datetime
    by: str | None
    by_name: str
    scene: str | None
    audience: Audience
    # Who may read a secret beside the GMs and its maker: id to name.
    readers: Annotated[dict[str, str], Mark.GM_SEES]
    glimpses: Annotated[dict[str, Glimpse], Mark.GM_SEES] = {}  # by account
    speaker: Speaker | None
    text: str
    note: str
    rolls: list[Roll]
    result: Json
    changes: list[Change]
    about: Annotated[list[str], Mark.GM_SEES]  # the targets that it named or changed
    undone_by: int | None = None
    revealed_by: int | None = None
    deleted: bool = False
    history: list[Earlier] = []
    imported: bool = False  # it came in an export or an old thread, so `by_name` is only a name
    # The fields above hold only a post's open words. `see_entry` adds these for their readers.
    secrets: Annotated[list[Secret], Mark.GM_SEES] = []
    cited: Cited | None = None
    reply_to: Annotated[Seq | None, Mark.GM_SEES] = None
    # Never stored: whoever reads a reply fetches this with it, so a quote can't go stale.
    quoted: Annotated["LogEntry | None", Mark.GM_SEES] = Field(None, exclude=True)
    reactions: dict[str, str] = {}  # "heart:<account>" to the account's name

    @property
    def target(self) -> str:
        return target(self.stored_as, str(self.seq))

    @property
    def carried_out(self) -> str:
        """The action whose result it holds: after a yes, the one that waited; till then, none."""
        asks = (c.kind == APPROVAL and c.path == [EXISTS] and c.new for c in self.changes)
        if self.action != UNDO and any(asks):
            return ""
        return (self.action == APPROVE and self.result.get("approved")) or self.action

    @property
    def voice(self) -> str:
        """The name that stands over it."""
        return self.speaker.name if self.speaker else self.by_name

    @property
    def is_secret(self) -> bool:
        return self.audience is not Audience.EVERYONE

    @property
    def open_passage(self) -> Passage:
        """A post, less its secrets."""
        return Passage(
            text=self.text,
            source=self.result.get("source", ""),
            rolls=self.rolls,
            checks=self.result.get("checks", []),
            cited=self.cited or Cited(),
        )

    def made(self, stored_as: str) -> list[str]:
        """The ids of the records of this kind that it made."""
        return [
            c.id for c in self.changes if (c.kind, c.path, c.new) == (stored_as, [EXISTS], True)
        ]

    def shares(self, secret: Secret, reader: Actor) -> bool:
        """Whether a reader of this entry also gets one of its secrets."""
        named = reader.id == self.by or reader.id in secret.readers
        return reader.is_gm or (named and not self.imported)

    @property
    def singled_out(self) -> set[str]:
        """Everyone who might see more of it than others of their role."""
        by_changes = (account for change in self.changes for account in change.only or ())
        by_secrets = (account for secret in self.secrets for account in secret.readers)
        by_quote = self.quoted.singled_out if self.quoted else ()
        let_in_or_out = (c.path[-1] for c in self.changes if c.path[:1] == ["readers"])
        named = {self.by or "", *self.readers, *self.glimpses}
        return {*named, *by_changes, *by_secrets, *by_quote, *let_in_or_out}

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        if not self.is_secret:
            return Sight.OPEN
        if reader.id != self.by and reader.id not in self.readers:
            return Sight.NOTHING
        return Sight.FACE if self.audience is Audience.BLIND else Sight.OPEN
