"""An action is a rule with typed parameters and a typed result."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_type_hints

from pydantic import Field, PlainSerializer, StringConstraints, TypeAdapter, WithJsonSchema

from rules.errors import Forbidden
from rules.fields import Choice, Declared, Json, Model, SceneId, Signed
from rules.log import Audience, LogEntry
from rules.people import Actor, Role
from rules.play import Play
from rules.text import _
from rules.visibility import SeenEntry

Chance = Annotated[
    Fraction,
    PlainSerializer(str),
    WithJsonSchema({"type": "string", "examples": ["19/27"], "description": "An exact fraction."}),
]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class Params(Model):
    phrases: ClassVar[dict[str, str]] = {}  # how a request words a field: "to beat {value}"
    # For an everyday roll: the fields that [[check: A + B vs 8]] fills in. By default, A and B
    # are those that it needs beside the character.
    rolled_with: ClassVar[tuple[str, ...]] = ()
    difficulty: ClassVar[str] = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        for name, field in cls.model_fields.items():
            if (field.alias or name) in Envelope.model_fields:
                raise TypeError(f"Rename {cls.__name__}.{name}: every action already takes one.")

    @classmethod
    def for_selection(cls, characters: list[str]) -> Json:
        """What the cards that the GM has ticked fill in."""
        if "characters" in cls.model_fields:
            return {"characters": characters}
        alone = "character" in cls.model_fields and len(characters) == 1
        return {"character": characters[0]} if alone else {}

    @classmethod
    def captions(cls, values: Json) -> tuple[str, str] | None:
        """A title and a button for the form, where these values call for their own."""
        return None

    @classmethod
    def declared_keys(cls, play: Play, values: Json) -> Declared:
        """For a form: the keys of any mapping, given what is filled in so far."""
        return {}

    @classmethod
    def check_words(cls, play: Play) -> list[str]:
        """What to offer after "[[check:", in a game where that is not a fixed few."""
        return []

    @classmethod
    def as_written(cls, play: Play, given: Json) -> Json:
        """For a game that reads more from the words of a [[check: …]] than its fields can."""
        return given

    @classmethod
    def as_requested(cls, play: Play, given: Json) -> tuple[str, bool]:
        """How a request words these, and whether they leave the roller nothing to choose."""
        return cls.describe(given), True

    @classmethod
    def describe(cls, given: Json) -> str:
        """Some of these parameters in a few words: "Skill, to beat 8"."""
        parts = []
        for name, value in given.items():
            field = cls.model_fields.get(name)
            if field is None or value is None or value is False or isinstance(value, list | dict):
                continue
            title = _(field.title or name)
            checked = TypeAdapter[Any](field.rebuild_annotation()).validate_python(value)
            if isinstance(checked, Choice):
                parts.append(checked.label)
            elif name in cls.phrases:
                parts.append(_(cls.phrases[name], value=checked))
            else:
                parts.append(title if checked is True else f"{title.lower()}: {checked}")
        return ", ".join(parts)


class Envelope(Model):
    """What any action takes, beside its own parameters."""

    audience: Audience = Field(Audience.EVERYONE, title=_("Who sees it"))
    note: Note = Field("", title=_("Note"))
    scene: SceneId | None = Field(None, title=_("Scene"))
    dice: Annotated[list[Signed], Field(max_length=2000)] | None = Field(
        None,
        title=_("Real dice"),
        description=_("The faces of dice that were rolled elsewhere, in order."),
    )


class Result(Model):
    """Everyone who sees the entry sees all of its result, so it must hold no other secret."""

    is_outcome: ClassVar[bool] = False  # a roller is shown it whole, even if no die was rolled

    @classmethod
    def of(cls, entry: LogEntry | SeenEntry) -> Self:
        """As it was stored. A field that is added later needs a default."""
        return cls.model_validate(entry.result, extra="ignore")

    def sentence(self) -> str:
        """The entry's text, made from these fields. With none, the entry says what changed."""
        return ""

    def finish(self, entry: LogEntry) -> None:
        """Put on the entry whatever must not be in its result, before it is saved."""


class Said(Result):
    """A result that is handed its sentence, which is then stored only as the entry's text."""

    text: str = Field(exclude=True)

    @classmethod
    def of(cls, entry: LogEntry | SeenEntry) -> Self:
        return cls.model_validate({"text": entry.text} | entry.result, extra="ignore")

    def sentence(self) -> str:
        return self.text


class OtherChance(Model):
    label: str
    chance: Chance


class Odds(Model):
    chance: Chance | None = Field(
        description="Null with nothing to beat, or if it would give away a hidden number."
    )
    working: str = Field("", description="What will be rolled, with each modifier by name.")
    others: list[OtherChance] = Field([], description="Related chances, such as a tie's.")
    notes: list[str] = Field([], description="What is at stake.")


P = TypeVar("P", bound=Params)
R = TypeVar("R", bound=Result)
OddsRule = Callable[[Play, P], Odds]


@dataclass(eq=False)
class Action(Generic[P, R]):
    name: str
    title: str
    rule: Callable[[Play, P], R]
    params: type[P]
    result: type[R]
    role: Role
    rolls: bool
    button: str
    anonymous: bool = False  # its entry is public, and says nothing of who made it
    unveils: bool = False  # its entry tells a secret, so undoing it hides the entry too
    builds_a_sheet: bool = False  # a character may do it before the GM has approved her
    odds_rule: OddsRule[P] | None = None

    @property
    def description(self) -> str:
        return inspect.getdoc(self.rule) or ""

    @property
    def requestable(self) -> bool:
        """Whether the GM can ask players to do it."""
        return self.rolls and self.role is not Role.GM and "character" in self.params.model_fields

    def allows(self, actor: Actor) -> bool:
        return actor.is_gm or self.role in (Role.SPECTATOR, actor.role)

    def check_role(self, actor: Actor) -> None:
        if not self.allows(actor):
            gm_only = self.role is Role.GM
            raise Forbidden(
                _("Only the GM can do that.") if gm_only else _("Spectators can only watch.")
            )

    def result_of(self, entry: LogEntry | SeenEntry) -> R | None:
        """None unless the entry carried out this action, and its reader may see how."""
        return self.result.of(entry) if entry.carried_out == self.name else None

    def odds(self, rule: OddsRule[P]) -> OddsRule[P]:
        """Decorates the function that gives this action's chance, without rolling."""
        self.odds_rule = rule
        return rule


def action(
    name: str, title: str, *, role: Role = Role.PLAYER, rolls: bool = False, button: str = ""
) -> Callable[[Callable[[Play, P], R]], Action[P, R]]:
    """Declares a rule `(play, params) -> result` as an action. `role` is the least that may."""

    def declare(rule: Callable[[Play, P], R]) -> Action[P, R]:
        hints = get_type_hints(rule)
        label = button or (_("Roll") if rolls else title)
        return Action(name, title, rule, hints["params"], hints["return"], role, rolls, label)

    return declare
