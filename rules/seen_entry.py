"""An entry as one reader gets it. `rules.visibility` decides what goes in."""

from datetime import datetime
from typing import Any

from pydantic import ConfigDict, Field

from rules.dice import Roll
from rules.fields import Json, Model
from rules.log import UNDO, Audience, Earlier, Speaker
from rules.passages import Cited, Passage, Secret, opening_words
from rules.post_views import Part, Quote, Reaction, parts_of
from rules.quiet import QUIET

STORY_ACTIONS = ("post", "start-scene", "open-scene")
# These keep the campaign in order, and tell nothing of its story.
HOUSEKEEPING = (
    *("found", "join", "claim", "create", "edit", "delete", "portrait", "import-cast"),
    *("import-tables", "import-thread"),
    *("restore-campaign", "restore-character", UNDO),
    *("edit-post", "delete-post", "move-post", "open-past", "remind", "cancel-request", *QUIET),
)
SECRET_ACTION = "secret"  # stands for the action of an entry that is only glimpsed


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
    by_clock: bool = Field(False, exclude=True)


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
    imported: bool = Field(
        description="It came from an export or an old thread: `by_name` is no account here."
    )
    history: list[Earlier] = Field(description="What a post said before each edit, oldest first.")
    open_text: str | None = Field(
        None, description="If `text` holds :::secret lines, the post without them."
    )
    reply_to: int | None = Field(None, description="Null if you may not read what it answers.")
    quote: Quote | None = None
    cited: Cited = Field(default_factory=Cited, description="What a post's words name and show.")
    face: str | None = Field(None, description="The picture that the speaker chose for a post.")
    reactions: list[Reaction] = []
    speaker: Speaker | None = Field(exclude=True)
    reader_names: list[str] = Field(exclude=True)
    whole: bool = Field(exclude=True)
    carried_out: str = Field("", exclude=True)
    secrets: list[Secret] = Field([], exclude=True)  # those that are woven into `text`

    @property
    def glimpsed(self) -> bool:
        return self.action == SECRET_ACTION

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

    @property
    def quiet(self) -> bool:
        """It is no line in the story at all."""
        return self.action in QUIET

    @property
    def turning(self) -> bool:
        """A character's status changed for the worse, or for good."""
        statuses = (c for c in self.changes if (c.kind, c.field) == ("character", "status"))
        return any(change.line and change.new != "active" for change in statuses)

    @property
    def bookkeeping(self) -> bool:
        """It only keeps the score: no dice, no turning point, and nobody's words."""
        if self.turning or self.rolls or self.action == "post":
            return False
        opens_something = self.result.get("hidden") is False
        if self.action in STORY_ACTIONS or opens_something:
            return bool(self.result.get("hidden"))
        of_a_game = "/" in self.action and not self.note
        told = any(change.line and not change.by_clock for change in self.changes)
        is_asking = self.action == "request-roll" and not self.note
        return self.action in HOUSEKEEPING or is_asking or (of_a_game and told)

    @property
    def pictures(self) -> list[str]:
        """The ids of those that it shows this reader now."""
        shown = [] if self.undone else [each.id for each in self.cited.pictures]
        return [*shown, self.face] if self.face else shown

    @property
    def opening(self) -> str:
        """Its first words, with any spoiler covered."""
        return opening_words(self.text)

    @property
    def parts(self) -> list[Part]:
        """A post's open words, and the secrets between them that this reader gets."""
        return parts_of(self.text if self.open_text is None else self.open_text, self.secrets)

    @property
    def open_dice(self) -> Passage:
        """The rolls and checks that are in none of its secrets."""
        rolls = len(self.rolls) - sum(len(each.rolls) for each in self.secrets)
        checks = self.result.get("checks", [])
        checks = checks[: len(checks) - sum(len(each.checks) for each in self.secrets)]
        return Passage(text="", source="", rolls=self.rolls[:rolls], checks=checks)
