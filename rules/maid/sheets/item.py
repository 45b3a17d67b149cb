"""Things that a character can own, and what they add to a roll."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.fields import CharacterId, Choice, Count, Line, Mark, Model, Name, Signed
from rules.maid.sheets.attributes import Attribute
from rules.text import _, signed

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


class When(Choice):
    """From the widest to the narrowest: a physical contest is all three."""

    ALWAYS = "always", _("Always")
    CONTEST = "contest", _("In a contest")
    PHYSICAL = "physical", _("In a physical contest")

    def covers(self, occasion: "When") -> bool:
        return list(When).index(self) <= list(When).index(occasion)


class Bonus(Model):
    to: BonusTo = Field(title=_("Adds to"))
    amount: Signed = Field(title=_("Amount"))
    when: When = Field(When.ALWAYS, title=_("When"))

    def applies(self, attribute: Attribute, occasion: When) -> bool:
        return self.to.value in (BonusTo.DIE, attribute) and self.when.covers(occasion)

    @property
    def words(self) -> str:
        to = _("the die") if self.to is BonusTo.DIE else self.to.label
        said = _("{amount} to {to}", amount=signed(self.amount).replace(" ", ""), to=to)
        return said if self.when is When.ALWAYS else f"{said} {self.when.label.lower()}"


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
