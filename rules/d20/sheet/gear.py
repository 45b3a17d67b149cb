"""Items and abilities."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Protocol, TypeVar

from pydantic import AliasChoices, Field

from rules.fields import Choice, Count, Line, Mark, Model, Name, Only, Prose, Signed
from rules.text import _

MOST_ITEMS = 200


class Kind(Choice):
    WEAPON = "weapon", _("Weapon")
    ARMOR = "armor", _("Armor")
    SHIELD = "shield", _("Shield")
    TRAUMA_KIT = "trauma-kit", _("Trauma kit")
    OTHER = "other", _("Other")


class Slot(Choice):
    MINOR = "minor", _("Minor")
    MAJOR = "major", _("Major")
    NONE = "none", _("No action")


PROTECTIVE = (Kind.ARMOR, Kind.SHIELD)
WEAPONS = Only("kind", (Kind.WEAPON,))

Helps = Annotated[Name | None, Field(title=_("Skill that it helps")), Mark.TUCKED]
Bonus = Annotated[Signed, Field(title=_("Bonus to that skill")), Mark.TUCKED]


class Item(Model):
    name: Name = Field(title=_("Name"))
    kind: Kind = Field(Kind.OTHER, title=_("Kind"))
    quantity: Count = Field(1, title=_("Quantity"))
    hit: Annotated[Signed, WEAPONS] = Field(0, title=_("Hit bonus"))
    toughness: Annotated[Signed, Only("kind", PROTECTIVE)] = Field(0, title=_("Toughness"))
    equipped: bool = Field(False, title=_("Equipped"))
    ranged: Annotated[bool, WEAPONS] = Field(False, title=_("Ranged"))
    area: Annotated[bool, WEAPONS] = Field(False, title=_("Strikes an area"))
    skill: Helps = None
    bonus: Bonus = 0

    @property
    def in_use(self) -> bool:
        return self.equipped and self.quantity > 0

    @property
    def in_hand(self) -> bool:
        return self.in_use and self.kind is not Kind.ARMOR

    @property
    def consumable(self) -> bool:
        return self.kind is Kind.TRAUMA_KIT or (self.kind is Kind.OTHER and not self.equipped)

    @property
    def counts_when_equipped(self) -> bool:
        return self.kind in (Kind.WEAPON, *PROTECTIVE) or bool(self.skill and self.bonus)


class Ability(Model):
    name: Name = Field(title=_("Name"))
    text: Prose = Field("", title=_("What it does"))
    slot: Slot = Field(Slot.MAJOR, title=_("Action"))
    mp: Count = Field(0, title=_("Mp cost"), validation_alias=AliasChoices("mp", "mp_cost", "cost"))
    area: bool = Field(False, title=_("Strikes an area"))
    roll: Line | None = Field(
        None, title=_("Roll"), description=_("A skill, or dice such as 1d4+1, or nothing.")
    )
    skill: Helps = None
    bonus: Bonus = 0


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def named(things: Iterable[N], name: str) -> N | None:
    return next((each for each in things if each.name.casefold() == name.casefold()), None)


def carried(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.quantity]


def best_weapon(items: Iterable[Item]) -> Item | None:
    weapons = (item for item in items if item.in_use and item.kind is Kind.WEAPON)
    return max(weapons, key=lambda weapon: weapon.hit, default=None)


def best_protection(items: Iterable[Item], kind: Kind) -> Item | None:
    """One suit of armor counts, and one shield."""
    worn = (item for item in items if item.in_use and item.kind is kind)
    return max(worn, key=lambda item: item.toughness, default=None)


def spare_weapon(items: Iterable[Item]) -> Item | None:
    weapons = (item for item in carried(items) if item.kind is Kind.WEAPON and not item.equipped)
    return max(weapons, key=lambda weapon: weapon.hit, default=None)


def trauma_kit(items: Iterable[Item]) -> Item | None:
    return next((item for item in carried(items) if item.kind is Kind.TRAUMA_KIT), None)


def take_out(items: list[Item], item: Item, quantity: int = 1) -> Item:
    item.quantity -= quantity
    if not item.quantity:
        items[:] = [each for each in items if each is not item]
    return item.model_copy(update={"quantity": quantity, "equipped": False})


def put_in(items: list[Item], item: Item, *, at: int | None = None) -> Item:
    """Add an item, stacked with any just like it, and return the stack. `at` is its old index."""
    for each in items if at is None else items[at : at + 1]:
        if each.model_copy(update={"quantity": item.quantity}) == item:
            each.quantity += item.quantity
            return each
    line = item.model_copy()
    items.insert(len(items) if at is None else at, line)
    return line


def change_hands(items: list[Item], chosen: Sequence[Item]) -> None:
    """What was in use is put away. A weapon, shield or armor replaces the last of its kind."""
    drawn = [item for item in chosen if not item.equipped]
    replaced = {item.kind for item in drawn} & {Kind.WEAPON, *PROTECTIVE}
    for item in (*chosen, *(each for each in items if each.kind in replaced)):
        item.equipped = False
    for item in drawn:
        item.equipped = True
