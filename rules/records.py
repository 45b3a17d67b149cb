"""A record is any piece of a campaign's stored state: a sheet, a scene, a contest."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import Field

from rules.dice import Dice
from rules.fields import Json, Mark, Model
from rules.people import Actor, Sight
from rules.text import _

if TYPE_CHECKING:
    from rules.actions import Action, Params, Result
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
    due: datetime | None = None
    answers: list[Answer] = []
    optional: bool = Field(False, description="An offer, which holds nobody up.")
    shelved: bool = Field(False, description="Put off by choice, so nobody is nudged about it.")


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
    def owner_id(self) -> str | None:
        """The account that may see more of this than other players."""
        return None

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        return Sight.OPEN if self.public else Sight.NOTHING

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

    def catch_up(self, play: "Play") -> bool:
        """Apply what the clock has changed since this was stored, and say if it did."""
        return False

    @property
    def waiting(self) -> bool:
        """While true, the record is asked for its prompts."""
        return False

    def prompts(self, play: "Play") -> Iterable[Prompt]:
        return ()

    def on_roll(self, play: "Play", action: "Action[Any, Any]", params: "Params") -> None:
        """A waiting record hears of every roll that a character makes."""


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
