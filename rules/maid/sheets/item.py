"""Things that a character can own, and what they add to a roll."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.fields import CharacterId, Choice, Count, Line, Mark, Model, Name
from rules.library.mechanics import Aid, Effects, Modifier, Modifiers
from rules.maid.sheets.attributes import Attribute
from rules.text import _

MOST_ITEMS = 100


class ItemKind(Choice):
    EQUIPMENT = "equipment", _("Equipment")
    TOOL = "tool", _("Tool")
    CONSUMABLE = "consumable", _("Consumable")
    FACILITY = "facility", _("Facility")
    PET = "pet", _("Pet")
    TECHNIQUE = "technique", _("Technique")
    CURSE = "curse", _("Curse")
    UNIFORM = "uniform", _("Uniform")
    LIMITED = "limited", _("Limited")


class BonusTo(Choice):
    DIE = "die", _("The die")
    ATHLETICS = "athletics", _("Athletics")
    AFFECTION = "affection", _("Affection")
    SKILL = "skill", _("Skill")
    CUNNING = "cunning", _("Cunning")
    LUCK = "luck", _("Luck")
    WILL = "will", _("Will")
    POWER = "power", _("Power")
    STRESS_TAKEN = "stress_taken", _("Stress taken")
    FAVOR_GAINED = "favor_gained", _("Favor gained")
    UNIFORM_PENALTY = "uniform_penalty", _("The uniform penalty")


class When(Choice):
    ALWAYS = "always", _("Always")
    CONTEST = "contest", _("In a contest")
    PHYSICAL = "physical", _("In a physical contest")
    ATHLETICS = "athletics", _("With Athletics")
    AFFECTION = "affection", _("With Affection")
    SKILL = "skill", _("With Skill")
    CUNNING = "cunning", _("With Cunning")
    LUCK = "luck", _("With Luck")
    WILL = "will", _("With Will")

    def rolling(self, attribute: Attribute) -> list[str]:
        """All the occasions that such a roll is. A physical contest is a contest too."""
        return [self, attribute, *([When.CONTEST] if self is When.PHYSICAL else [])]


class Bonus(Modifier):
    to: BonusTo = Field(title=_("Adds to"))
    when: When = Field(When.ALWAYS, title=_("When"))


class Named(Model):
    name: Name = Field(title=_("Name"))

    @model_validator(mode="before")
    @classmethod
    def _a_name_will_do(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class Item(Named):
    kind: ItemKind = Field(ItemKind.TOOL, title=_("Kind"))
    text: Line = Field("", title=_("What it does"))
    uses: Count | None = Field(
        None, title=_("Uses left"), description=_("Empty for no limit, or one for a consumable.")
    )
    bonus: Bonus | None = Field(None, title=_("Bonus"))
    modifiers: Annotated[Modifiers, Mark.TUCKED] = []
    effects: Annotated[Effects, Mark.TUCKED] = []
    equipped: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Equipped"))
    lent_by: Annotated[CharacterId | None, Mark.TUCKED] = Field(None, title=_("Lent by"))
    only_for: Annotated[CharacterId | None, Mark.TUCKED] = Field(
        None, title=_("Only for"), description=_("Nobody else may use it.")
    )

    @field_validator("bonus", mode="before")
    @classmethod
    def _no_bonus(cls, bonus: object) -> object:
        """A form whose bonus is left blank still sends its `when`."""
        return None if isinstance(bonus, dict) and bonus.keys() <= {"when"} else bonus

    @model_validator(mode="after")
    def _fit_its_kind(self) -> Self:
        if self.kind is ItemKind.CONSUMABLE and self.uses is None:
            self.uses = 1
        if self.equipped and self.kind is not ItemKind.EQUIPMENT:
            raise ValueError(_("Only equipment can be equipped."))
        return self

    @property
    def all_modifiers(self) -> list[Modifier]:
        return [self.bonus, *self.modifiers] if self.bonus else self.modifiers

    @property
    def aid(self) -> Aid:
        return Aid(self.name, self.all_modifiers)

    @property
    def portable(self) -> bool:
        """Whether it can change hands. A knack or a curse can't."""
        return self.kind not in (ItemKind.TECHNIQUE, ItemKind.CURSE, ItemKind.FACILITY)

    @property
    def is_picked(self) -> bool:
        """Whether it counts only when it is picked for a roll."""
        return self.kind not in (ItemKind.EQUIPMENT, ItemKind.CURSE)

    @property
    def counts_anyway(self) -> bool:
        return self.equipped or self.kind is ItemKind.CURSE

    @property
    def mentions(self) -> set[str]:
        return {each for each in (self.lent_by, self.only_for) if each}

    def works_for(self, character: str) -> bool:
        return self.uses != 0 and self.only_for in (None, character)

    def is_called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()


def named(items: list[Item], name: str) -> Item | None:
    return next((item for item in items if item.is_called(name)), None)


def told_apart(items: list[Item]) -> list[Item]:
    """Actions name an item by its name, so a second of one name gets a number."""
    taken: set[str] = set()
    for item in items:
        stem, copy = item.name[:90], 1
        while item.name.casefold() in taken:
            copy += 1
            item.name = f"{stem} ({copy})"
        taken.add(item.name.casefold())
    return items


Items = Annotated[list[Item], Field(max_length=MOST_ITEMS), AfterValidator(told_apart)]
