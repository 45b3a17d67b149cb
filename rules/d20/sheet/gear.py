"""Items and abilities."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from rules import dice
from rules.d20.sheet.house_rules import SKILLS, rules_of
from rules.errors import Invalid
from rules.fields import (
    Choice,
    Count,
    Line,
    Mark,
    Model,
    Name,
    Only,
    Option,
    Options,
    Positive,
    Prose,
    Signed,
    Suggests,
)
from rules.library.mechanics import Effects, Modifier, Modifiers
from rules.play import Play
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


def modifiers_of(aid: "Item | Ability") -> list[Modifier]:
    """`skill` and `bonus` are one more."""
    if not (aid.skill and aid.bonus):
        return aid.modifiers
    return [Modifier(to=aid.skill, amount=aid.bonus), *aid.modifiers]


class Item(Model):
    name: Name = Field(title=_("Name"))
    kind: Kind = Field(Kind.OTHER, title=_("Kind"))
    quantity: Count = Field(1, title=_("Quantity"))
    hit: Annotated[Signed, WEAPONS] = Field(0, title=_("Hit bonus"))
    toughness: Annotated[Signed, Only("kind", PROTECTIVE)] = Field(0, title=_("Toughness"))
    equipped: bool = Field(False, title=_("Equipped"))
    ranged: Annotated[bool, WEAPONS] = Field(False, title=_("Ranged"))
    area: Annotated[bool, WEAPONS] = Field(False, title=_("Strikes an area"))
    text: Annotated[Line, Mark.TUCKED] = Field("", title=_("In words"))
    skill: Helps = None
    bonus: Bonus = 0
    modifiers: Annotated[Modifiers, Mark.TUCKED] = []
    effects: Annotated[Effects, Mark.TUCKED] = []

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
        return self.kind in (Kind.WEAPON, *PROTECTIVE) or bool(modifiers_of(self))


class Defence(Choice):
    TOUGHNESS = "toughness", _("Toughness")
    SPELL_POWER = "spell_power", _("Spell Power")


def _defence_or_dc(given: object) -> object:
    if given is None or given in tuple(Defence) or type(given) is int:
        return given
    if isinstance(given, str) and given.isascii() and given.isdecimal() and len(given) < 5:
        return int(given)
    raise Invalid(_("This must be toughness, spell_power or a whole number."))


def _defences(play: Play, values: Mapping[str, Any]) -> list[Option]:
    now = values.get("against")
    dcs = {str(dc): dc for dc in rules_of(play).named_dcs}
    dcs |= {str(now): now} if now and now not in tuple(Defence) else {}
    return [
        *(Option(each.value, each.label) for each in Defence),
        *(Option(dc, _("DC {dc}", dc=dc)) for dc in dcs.values()),
    ]


Against = Annotated[Defence | Count | None, BeforeValidator(_defence_or_dc), Options(_defences)]


class Ability(Model):
    name: Name = Field(title=_("Name"))
    text: Prose = Field("", title=_("What it does"))
    slot: Slot = Field(Slot.MAJOR, title=_("Action"))
    mp: Count = Field(0, title=_("Mp cost"), validation_alias=AliasChoices("mp", "mp_cost", "cost"))
    area: bool = Field(False, title=_("Strikes an area"))
    ranged: bool = Field(False, title=_("Reaches other areas"))
    roll: Annotated[Line | None, Suggests(SKILLS)] = Field(
        None, title=_("Roll"), description=_("A skill, or dice such as 1d4+1, or nothing.")
    )
    against: Against = Field(
        None, title=_("Against"), description=_("With nothing to beat, its effects just work.")
    )
    effects: Effects = []
    modifiers: Annotated[Modifiers, Mark.TUCKED] = []
    most_targets: Annotated[Positive | None, Mark.TUCKED] = Field(
        None, title=_("Most targets"), description=_("Empty for any number.")
    )
    on_allies: Annotated[bool, Mark.TUCKED] = Field(
        False, title=_("Meant for allies"), description=_("In an area, it takes in them, not foes.")
    )
    skill: Helps = None
    bonus: Bonus = 0

    @model_validator(mode="after")
    def _has_a_skill_to_roll(self) -> Self:
        if self.against is not None:
            self.roll = self.roll or self.skill
            if not self.roll or self.rolls_dice:
                raise Invalid(_("To be set against something, it needs a skill."), field="roll")
        return self

    @property
    def rolls_dice(self) -> bool:
        """Dice of its own, and not a skill."""
        try:
            return bool(self.roll and dice.parse(self.roll))
        except Invalid:
            return False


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
