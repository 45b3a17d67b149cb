"""The hero and NPC sheets."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.dice import Dice
from rules.fields import Json, Mark, Name, Prose, Suggests
from rules.looks import ANY_HAIR, BUST
from rules.neko.attributes import Attribute, Attributes, Level, Named
from rules.neko.creation import SUGGESTED_SKILLS, Budget, budgets_so_far, random_sheet
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _
from rules.validation import faults


class Character(Sheet):
    asked_at_creation: ClassVar[tuple[str, ...]] = ("name", "main", "attributes", "skills")

    attributes: Annotated[Attributes, Mark.NUMBER] = Field(Attributes(), title=_("Attributes"))
    main: Annotated[Named, Mark.NUMBER] = Field(Attribute.YES, title=_("Main attribute"))
    skills: Annotated[dict[Name, Level], Mark.NUMBER, Suggests(SUGGESTED_SKILLS)] = Field(
        {}, max_length=30, title=_("Skills"), description=_("Epic powers, never everyday ones.")
    )
    deal: Prose = Field("", title=_("What is their deal?"))
    looks: Prose = Field("", title=_("Looks"))
    family: Prose = Field("", title=_("Family"))
    social_life: Prose = Field("", title=_("Social life"))
    wants: Prose = Field("", title=_("What they want"))
    obstacle: Prose = Field("", title=_("What keeps it from them"))

    @field_validator("skills")
    @classmethod
    def _distinct(cls, skills: dict[str, int]) -> dict[str, int]:
        if len({name.casefold() for name in skills}) < len(skills):
            raise ValueError(_("Two of these skills have the same name."))
        return skills

    @model_validator(mode="after")
    def _highest_is_main_by_default(self) -> Self:
        if "main" not in self.model_fields_set:
            self.main = max(self.levels, key=self.levels.__getitem__)
        return self

    @classmethod
    def at_random(cls, dice: Dice) -> Json:
        return random_sheet(dice)

    @property
    def levels(self) -> dict[Attribute, int]:
        return self.attributes.levels()

    @property
    def skilled(self) -> bool:
        return True

    @property
    def in_brief(self) -> list[str]:
        return [f"{attribute.label} {level}" for attribute, level in self.levels.items()]


class Hero(Character):
    noun = _("hero")
    cameo_layers = (BUST, ("scarf", "collar"), ANY_HAIR, ("", "mask", "blossom"))
    for_players = True

    kind: Annotated[Literal["hero"], Mark.FACE, Mark.BY_PLAY] = "hero"

    @classmethod
    def building(cls, values: Json) -> Json:
        return {"budgets": budgets_so_far(values, skilled=True)}

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        budget = Budget(self.levels, self.main, sum(self.skills.values()), skilled=True)
        if not (before or play.actor.is_gm) and budget.faults():
            raise faults(budget.faults())


class Npc(Character):
    noun = _("NPC")
    guarded = True
    asked_at_creation = (*Character.asked_at_creation, "formidable")

    kind: Annotated[Literal["npc"], Mark.FACE, Mark.BY_PLAY] = "npc"
    formidable: Annotated[bool, Mark.GM_SETS] = Field(
        False, title=_("Formidable"), description=_("Only a formidable NPC has skills.")
    )

    @property
    def skilled(self) -> bool:
        return self.formidable

    @classmethod
    def building(cls, values: Json) -> Json:
        return {"budgets": budgets_so_far(values, skilled=bool(values.get("formidable")))}
