"""The five kinds of inhabitant."""

from typing import Annotated, Literal, Self

from pydantic import Field, computed_field, model_validator

from rules.errors import Refusal
from rules.fields import WHOLE, CharacterId, Choice, Count, Line, Mark, Model, Name, Signed
from rules.maid.attributes import Attribute, Attributes
from rules.maid.uniform import Uniform
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _

SPIRIT_PER_WILL = 10
FAVOR_PER_AFFECTION = 2
MAIDS_BEFORE_A_BUTLER = 2

Phrases = Annotated[list[Line], Field(max_length=12)]


class Status(Choice):
    ACTIVE = "active", _("Active")
    EXPLODING = "exploding", _("Exploding")
    OUT = "out", _("Out")
    DEAD = "dead", _("Dead")
    DISMISSED = "dismissed", _("Dismissed")


class Colours(Model):
    uniform: Line = Field("", title=_("Uniform colour"))
    eyes: Line = Field("", title=_("Eye colour"))
    hair: Line = Field("", title=_("Hair colour"))


class Inhabitant(Sheet):
    asked_at_creation = ("name", "attributes")

    status: Annotated[Status, Mark.FACE, Mark.GM_SETS] = Field(Status.ACTIVE, title=_("Status"))
    attributes: Annotated[Attributes, Mark.NUMBER] = Field(Attributes(), title=_("Attributes"))
    spirit: Annotated[Count, Mark.NUMBER] = Field(
        0,
        title=_("Spirit"),
        description=_("The most Stress that can be borne. Will × 10 at first."),
    )
    stress: Annotated[Count, Mark.NUMBER] = Field(0, title=_("Stress"))
    resident: Annotated[bool, Mark.FACE] = Field(True, title=_("Lives in the mansion"))
    age: Annotated[int, Field(ge=18, le=1_000_000), WHOLE] | None = Field(
        None, title=_("Age"), description=_("Every character is an adult.")
    )
    colours: Colours = Field(Colours(), title=_("Colours"))
    qualities: Phrases = Field([], title=_("Special qualities"))
    roots: Line = Field("", title=_("Roots"))
    weapon: Line = Field("", title=_("Weapon"))
    powers: Phrases = Field([], title=_("Powers"))

    @model_validator(mode="after")
    def _start_spirit(self) -> Self:
        if "spirit" not in self.model_fields_set:
            self.spirit = self.attributes.will * SPIRIT_PER_WILL
        return self

    @property
    def levels(self) -> list[tuple[Attribute, int]]:
        return [(attribute, self.attributes[attribute]) for attribute in Attribute]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def uniform_penalty(self) -> int:
        return sum(self.penalties().values())

    def penalties(self) -> dict[str, int]:
        return {}

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        # A Spirit that was simply Will × 10 stays so, as a sheet is filled in field by field.
        if before and self.spirit == before.spirit == before.attributes.will * SPIRIT_PER_WILL:
            self.spirit = self.attributes.will * SPIRIT_PER_WILL


class Servant(Inhabitant):
    noun = _("maid or butler")
    for_players = True

    favor: Annotated[Signed, Mark.NUMBER] = Field(
        0, title=_("Favor"), description=_("Affection × 2 at first.")
    )
    types: list[Name] = Field([], max_length=2, title=_("Types"))

    @model_validator(mode="after")
    def _start_favor(self) -> Self:
        if "favor" not in self.model_fields_set:
            self.favor = self.attributes.affection * FAVOR_PER_AFFECTION
        return self

    @computed_field  # type: ignore[prop-decorator]
    @property
    def in_debt(self) -> bool:
        return self.favor < 0


class Maid(Servant):
    noun = _("maid")

    kind: Annotated[Literal["maid"], Mark.FACE, Mark.BY_PLAY] = "maid"
    uniform: Uniform = Field(Uniform(), title=_("Uniform"))
    explosion: Line = Field("", title=_("Stress Explosion"))

    def penalties(self) -> dict[str, int]:
        return self.uniform.penalties()


class Butler(Servant):
    noun = _("butler")

    kind: Annotated[Literal["butler"], Mark.FACE, Mark.BY_PLAY] = "butler"

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        if not (before or play.actor.is_gm) and len(play.visible(Maid)) < MAIDS_BEFORE_A_BUTLER:
            raise Refusal(_("A player can make a butler once the campaign has two maids or more."))


class PowerSource(Model):
    name: Name = Field(title=_("Name"))
    used: bool = Field(False, title=_("Used up"))


class Master(Inhabitant):
    noun = _("Master")

    kind: Annotated[Literal["master"], Mark.FACE, Mark.BY_PLAY] = "master"
    power_sources: Annotated[list[PowerSource], Mark.NUMBER] = Field(
        [], max_length=2, title=_("Power Sources")
    )
    favorite_type: Line = Field("", title=_("Favourite Maid Type"))
    explosion: Line = Field("", title=_("Stress Explosion"))


class Npc(Inhabitant):
    noun = _("NPC")
    guarded = True

    kind: Annotated[Literal["npc"], Mark.FACE, Mark.BY_PLAY] = "npc"


class Pet(Inhabitant):
    noun = _("pet")
    for_players = True

    kind: Annotated[Literal["pet"], Mark.FACE, Mark.BY_PLAY] = "pet"
    age: Count | None = Field(None, title=_("Age"))
    keeper: CharacterId | None = Field(None, title=_("Keeper"))

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        if self.keeper and self.keeper != (before and before.keeper):
            play.get(Inhabitant, self.keeper)
