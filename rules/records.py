"""A record is any piece of a campaign's stored state: a sheet, a scene, a contest."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import Declared, Json, Mark, Model
from rules.people import ANY_MEMBER, Actor, Sight
from rules.redaction import marks_at, sight_needed
from rules.text import _

if TYPE_CHECKING:
    from rules.actions import Action, Params, Result
    from rules.campaign import Scene
    from rules.play import Play


class Answer(Model):
    """One way to answer a prompt: an action, with its parameters filled in."""

    label: str
    action: str
    params: Json = {}
    complete: bool = Field(True, description="False when there is more to fill in or choose.")
    needs: list[str] = Field([], description="The parameters that it would be refused without.")


class Prompt(Model):
    """Something that waits on a person."""

    kind: str
    text: str
    entry: int | None = Field(None, description="The entry that began the wait.")
    waits_on: str | None = Field(None, description="An account, or null for the GM.")
    character: str | None = None
    scene: str | None = Field(None, description="Of a `reply` or a `mention`: where it is.")
    due: datetime | None = None
    answers: list[Answer] = []
    optional: bool = Field(False, description="An offer, which holds nobody up.")
    shelved: bool = Field(False, description="Put off by choice, so nobody is nudged about it.")
    # Where no entry began the wait, this tells one from the next, so that each gets a notice.
    turn: str = Field("", exclude=True)


class Builder(NamedTuple):
    """What the form for a new record needs, in one campaign."""

    context: Callable[[Json], Json]  # more for its template, given what is filled in so far
    at_random: Callable[[Dice], Json]
    defaults: Json = {}  # where the house rules differ from the model's own


class Record(Model):
    stored_as: ClassVar[str]  # the `kind` of its changes in the log
    noun: ClassVar[str]
    route: ClassVar[str] = ""  # with one, it is served by the API and edited by hand
    read_only: ClassVar[bool] = False  # it is served, but only play changes it
    # Methods `(self, play) -> Model`, each served beneath the record's address by its name.
    reports: ClassVar[tuple[str, ...]] = ()
    single: ClassVar[bool] = False  # a campaign has exactly one
    public: ClassVar[bool] = True  # if not, only the GM reads it
    narrated: ClassVar[bool] = True  # its changes get lines in the log
    asked_at_creation: ClassVar[tuple[str, ...]] = ("name",)  # the rest is edited in place
    schema_version: ClassVar[int] = 1
    gates: ClassVar[tuple[str, ...]] = ("hidden",)  # the fields, if it has them, that `sight` reads
    # Fields that hold ids, each of which is shown only to those who know of its record.
    discreet: ClassVar[tuple[str, ...]] = ()
    long_texts: ClassVar[tuple[str, ...]] = ()  # fields whose changes are logged as patches
    on_face: ClassVar[frozenset[str]] = frozenset({"noun", "stored_as", "title"})

    id: Annotated[str, Mark.FACE, Mark.BY_PLAY, Mark.QUIET] = ""

    @classmethod
    def upgrade(cls, data: Json, schema_version: int) -> Json:
        """Bring data that an earlier schema stored up to this one."""
        return data

    @classmethod
    def building(cls, values: Json) -> Json:
        """More for the template of the form that makes one, given what is filled in so far."""
        return {}

    @classmethod
    def at_random(cls, dice: Dice) -> Json:
        """Values for that form's "Fill at random" button."""
        return {}

    @classmethod
    def builder(cls, play: "Play") -> Builder:
        return Builder(cls.building, cls.at_random)

    @classmethod
    def marks(cls, field: str) -> list[Any]:
        return cls.model_fields[field].metadata

    @classmethod
    def report_model(cls, report: str) -> type[Model]:
        # Only the return type is resolved, since `Play` is often imported for typing alone.
        model: type[Model] = getattr(cls, report).__annotations__["return"]
        return model

    def stored(self) -> Json:
        return self.model_dump(mode="json", round_trip=True, exclude={"id"}, warnings=False)

    @property
    def title(self) -> str:
        return getattr(self, "name", "") or _(self.noun).capitalize()

    @property
    def line_when_made(self) -> str:
        """For the log, in place of "added"."""
        return ""

    @property
    def lookup_key(self) -> str:
        """If it has one, `play.keyed` finds it by that, without reading the rest of its kind."""
        return ""

    @property
    def owner_id(self) -> str | None:
        """The account that may see more of this than other players."""
        return None

    @property
    def is_hidden(self) -> bool:
        """A field named `hidden` is all that a kind of record needs, to be kept from players."""
        return bool(getattr(self, "hidden", False))

    @property
    def circle(self) -> list[str] | None:
        """If it is private, the accounts that may know of it beside the GMs."""
        return None

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        if self.circle is not None and reader.id not in self.circle:
            return Sight.NOTHING
        return Sight.OPEN if self.public and not self.is_hidden else Sight.NOTHING

    def on_named(self, play: "Play") -> None:
        """An entry that names a hidden record is for those who know of it."""
        if self.is_hidden:
            why = _("{name} is hidden.", name=self.title)
            play.restrict({self.owner_id} if self.owner_id else set(), why=why)

    def on_made_in_secret(self, play: "Play") -> None:
        """What a secret entry makes starts hidden, or can't be made that way."""
        if not self.sight(ANY_MEMBER):
            return
        if not (play.actor.is_gm and "hidden" in type(self).model_fields):
            message = _("Everyone would see the new {noun}, so this can't be done in secret.")
            raise Refusal(message.format(noun=_(self.noun)), field="audience")
        setattr(self, "hidden", True)  # noqa: B010 - only some records have it

    def pictures_in_words(self, reader: Actor) -> set[str]:
        """The ids of those that its text shows this reader, beside any in fields of their own."""
        return set()

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return actor.is_gm and not cls.single

    def may_edit(self, actor: Actor) -> bool:
        return actor.is_gm

    def may_delete(self, actor: Actor) -> bool:
        return self.may_edit(actor) and not self.single

    def on_edit(self, play: "Play", before: Self | None) -> None:
        """Refuse an edit by hand, or apply its consequences. A new record has no `before`."""

    def on_delete(self, play: "Play") -> None:
        """Refuse a deletion by hand, or tidy up after it."""

    def follow_rules(self, play: "Play") -> bool | None:
        """Take note of the campaign's own rules, whenever it is loaded, made or replaced.

        True says that it has put itself in their terms, which is no change to log.
        """

    # For a mapping whose keys the campaign declares.

    @classmethod
    def declared_keys(cls, play: "Play") -> Declared:
        """Those that the actor knows of, for forms and spreadsheets."""
        return {}

    @classmethod
    def key_title(cls, play: "Play", path: Sequence[str]) -> str:
        return path[-1]

    def sight_for(self, path: Sequence[str]) -> Sight:
        """What it takes to read a value."""
        return sight_needed(marks_at(type(self), path))

    def as_shown(self, sight: Sight) -> Self:
        """Called on a copy that already lacks the fields which this sight may not read."""
        return self

    def catch_up(self, play: "Play") -> bool:
        """Apply what the clock has changed since this was stored, and say if it did."""
        return False

    def on_clock_moved(self, ticks: int) -> None:
        """Move any reading of the clock that this keeps, since an undo has moved the clock."""

    @property
    def waiting(self) -> bool:
        """While true, the record is asked for its prompts."""
        return False

    def prompts(self, play: "Play") -> Iterable[Prompt]:
        return ()

    def on_roll(self, play: "Play", action: "Action[Any, Any]", params: "Params") -> None:
        """A waiting record hears of every roll that a character makes."""

    def on_scene_changed(self, scene: "Scene") -> None:
        """A waiting record hears of every change to a scene, such as to who reads it."""


class Approvable(Record):
    """A record that can wait for the GM's yes, which `approve` delivers."""

    entry: int

    def awaits_approval(self) -> bool:
        return True

    def answer(self, play: "Play", *, yes: bool) -> "Result | None":
        raise NotImplementedError

    def approval_prompt(self, text: str) -> Prompt:
        answers = [
            Answer(label=label, action="approve", params={"entry": self.entry, "yes": yes})
            for label, yes in ((_("Allow"), True), (_("Refuse"), False))
        ]
        return Prompt(kind="approval", text=text, entry=self.entry, answers=answers)
