"""The hero and NPC sheets."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.common.advancement import Advance, Advancing
from rules.dice import Dice
from rules.dice import Named as NamedNumber
from rules.dice.formulas import name_for
from rules.fields import Json, Mark, Name, Prose, Suggests
from rules.library.checking import check_mechanics
from rules.looks import ANY_HAIR, BUST
from rules.neko.attributes import Attribute, Attributes, Level, Named
from rules.neko.creation import SUGGESTED_SKILLS, Budget, budgets_so_far, random_sheet
from rules.neko.house_rules import NekoRules
from rules.neko.items import Item
from rules.play import Play
from rules.records import Builder
from rules.text import _
from rules.validation import faults


class Character(Advancing):
    asked_at_creation: ClassVar[tuple[str, ...]] = ("name", "main", "attributes", "skills")

    attributes: Annotated[Attributes, Mark.NUMBER] = Field(Attributes(), title=_("Attributes"))
    main: Annotated[Named, Mark.NUMBER] = Field(Attribute.YES, title=_("Main attribute"))
    skills: Annotated[dict[Name, Level], Mark.NUMBER, Suggests(SUGGESTED_SKILLS)] = Field(
        {}, max_length=30, title=_("Skills"), description=_("Epic powers, never everyday ones.")
    )
    items: Annotated[list[Item], Mark.NUMBER] = Field([], max_length=50, title=_("Items"))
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
        return random_sheet(NekoRules.book(), dice)

    @classmethod
    def builder(cls, play: Play) -> Builder:
        rules = play.house_rules(NekoRules)

        def context(values: Json) -> Json:
            skilled = cls.for_players or bool(values.get("formidable"))
            return {"budgets": budgets_so_far(rules, values, skilled=skilled)}

        return Builder(context, partial(random_sheet, rules))

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        check_mechanics(play, self, before)
        most, had = play.house_rules(NekoRules).most_dice, before._dice if before else {}
        for field, dice in () if play.names_unchecked else self._dice.items():
            if dice > max(most, had.get(field, 0)):
                raise faults({field: [_("This must be {le:,} or less.", le=most)]})

    @property
    def _dice(self) -> dict[str, int]:
        attributes = {f"attributes.{name}": dice for name, dice in self.levels.items()}
        return attributes | {f"skills.{name}": dice for name, dice in self.skills.items()}

    def named_numbers(self) -> dict[str, NamedNumber]:
        skills = {name_for(name): NamedNumber(name, dice) for name, dice in self.skills.items()}
        return skills | {k.value: NamedNumber(k.label, dice) for k, dice in self.levels.items()}

    def advances(self, play: Play) -> list[Advance]:
        rules = play.house_rules(NekoRules)
        attributes = (
            (k.value, k.sayable, n, rules.attribute_price) for k, n in self.levels.items()
        )
        skills = ((name, name, dice, rules.skill_price) for name, dice in self.skills.items())
        return [Advance(*each, most=rules.most_dice) for each in (*attributes, *skills)]

    def advance(self, key: str) -> None:
        if key in tuple(Attribute):
            setattr(self.attributes, key, self.levels[Attribute(key)] + 1)
        else:
            self.skills[key] += 1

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

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        rules = play.house_rules(NekoRules)
        budget = Budget(self.levels, self.main, sum(self.skills.values()), True, rules)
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
