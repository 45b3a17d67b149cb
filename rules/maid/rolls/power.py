"""Power: a die, with its modifiers, times an attribute."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params
from rules.dice import Dice, Distribution, distribution
from rules.errors import Refusal
from rules.fields import (
    WHOLE,
    CharacterId,
    Mark,
    Model,
    Name,
    Option,
    Options,
    OwnCharacterId,
    Signed,
)
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.hidden_names import entry_name
from rules.maid.sheets.item import MOST_ITEMS, BonusTo, Item, When
from rules.maid.sheets.item_uses import at_hand, fetch, use_up
from rules.maid.sheets.kinds import Inhabitant, Servant
from rules.play import Play
from rules.text import _, signed

MOST_BOOSTS = 50

Boosts = Annotated[int, Field(ge=0, le=MOST_BOOSTS), WHOLE, Mark.NOT_REQUESTED]


def _helpful_items(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    for sheet in play.controlled():
        if sheet.id == values.get("character") and isinstance(sheet, Inhabitant):
            for item in at_hand(play, sheet):
                if item.bonus and item.is_picked and item.uses != 0:
                    yield Option(item.name, item.name, item.bonus.words)


class Entrant(Params):
    """A roller. With no attribute, it waits for its player."""

    character: CharacterId = Field(title=_("Who"))
    attribute: Attribute | None = Field(None, title=_("Attribute"))
    modifier: Signed = Field(0, title=_("Modifier"), description=_("Added to the die."))
    boost_die: Boosts = Field(0, title=_("Boost the die"), description=_("+1 for 1d6 Favor."))
    boost_attribute: Boosts = Field(
        0, title=_("Boost the attribute"), description=_("+1 for 1d6 Favor.")
    )
    items: Annotated[list[Annotated[Name, Options(_helpful_items)]], Mark.NOT_REQUESTED] = Field(
        [],
        max_length=MOST_ITEMS,
        title=_("Use"),
        description=_("Equipped items and curses count anyway."),
    )

    @property
    def boosts(self) -> int:
        return self.boost_die + self.boost_attribute

    def using(self, attribute: Attribute) -> "Roller":
        given = self.model_dump(include=set(Entrant.model_fields))
        return Roller(**given | {"attribute": attribute})


class Roller(Entrant):
    character: OwnCharacterId = Field(title=_("Who"))
    attribute: Attribute = Field(title=_("Attribute"))


class Throw(Model):
    """One roller's part in a roll."""

    character: str | None = Field(description="Null for a hidden character.")
    name: str
    attribute: Attribute
    level: int = Field(description="The attribute, with its boosts and bonuses.")
    die: int
    power: int
    working: str

    def sentence(self) -> str:
        said = _("{name}, {attribute}: {working} = {power}")
        return said.format_map(dict(self) | {"attribute": self.attribute.label})


Terms = list[tuple[str, int]]


@dataclass
class Attempt:
    """All that is known of a roll before the die lands. The roll and its odds both start here."""

    sheet: Inhabitant
    roller: Roller
    to_die: Terms
    to_attribute: Terms
    items: list[Item]  # those that it uses
    best_of: int = 1

    @property
    def level(self) -> int:
        return max(0, self.sheet.attributes[self.roller.attribute] + _total(self.to_attribute))

    @property
    def expression(self) -> str:
        return "1d6" if self.best_of == 1 else f"{self.best_of}d6kh1"

    @property
    def dice_needed(self) -> int:
        return self.roller.boosts + self.best_of

    def power(self, face: int) -> int:
        return max(0, face + _total(self.to_die)) * self.level

    def powers(self) -> Distribution:
        return distribution(self.expression).map(self.power)

    def working(self, face: int | None = None) -> str:
        unrolled = "d6" if self.best_of == 1 else _("best of {count}d6", count=self.best_of)
        level = self.sheet.attributes[self.roller.attribute]
        die = _sum(unrolled if face is None else face, self.to_die)
        return f"{die} × {_sum(level, self.to_attribute)}"

    def throw(self, play: Play, dice: Dice) -> Throw:
        sheet, name = self.sheet, entry_name(play, self.sheet)
        if self.roller.boosts and isinstance(sheet, Servant):
            sheet.pay_dice(play, self.roller.boosts, _("{name} pays", name=name), dice)
        for item in self.items:
            use_up(play, sheet, item)
        die = dice.roll(self.expression, name).total
        return Throw(
            character=None if sheet.unseen_in(play) else sheet.id,
            name=name,
            attribute=self.roller.attribute,
            level=self.level,
            die=die,
            power=self.power(die),
            working=(self._unexplained() if sheet.veiled_in(play) else self).working(die),
        )

    def _unexplained(self) -> "Attempt":
        """The same numbers, with nothing of where they come from."""
        to_die, to_attribute = (
            [(_("modifier"), _total(terms))] for terms in (self.to_die, self.to_attribute)
        )
        return replace(self, to_die=to_die, to_attribute=to_attribute)


def attempt(play: Play, sheet: Inhabitant, roller: Roller, occasion: When) -> Attempt:
    check_can_roll(sheet)
    if roller.boosts:
        if not isinstance(sheet, Servant):
            raise Refusal(_("{name} has no Favor to boost with.", name=sheet.name))
        sheet.check_can_spend(roller.boosts)
    to_die = [*sheet.penalties().items(), (_("boost"), roller.boost_die)]
    to_attribute = [(_("boost"), roller.boost_attribute)]

    offered = [item for item in sheet.items if item.counts_anyway and item.works_for(sheet.id)]
    offered += [fetch(play, sheet, name) for name in roller.items]
    used = []
    for item in {item.name: item for item in offered}.values():
        if item.bonus and item.bonus.applies(roller.attribute, occasion):
            terms = to_die if item.bonus.to is BonusTo.DIE else to_attribute
            terms.append((item.name, item.bonus.amount))
            used.append(item)
    to_die.append((_("modifier"), roller.modifier))
    return Attempt(sheet, roller, to_die, to_attribute, used)


def check_can_roll(sheet: Inhabitant) -> None:
    sheet.check_up_and_about()
    if isinstance(sheet, Servant) and sheet.in_debt:
        raise Refusal(_("{name} is in debt, and can't roll until it is cleared.", name=sheet.name))


def check_indoors(play: Play) -> None:
    if play.scene and play.scene.outside:
        raise Refusal(
            _("This scene is outside the mansion, so it is told in summary, with no rolls.")
        )


def _total(terms: Terms) -> int:
    return sum(amount for _name, amount in terms)


def _sum(first: int | str, terms: Terms) -> str:
    rest = " ".join(f"{signed(amount)} {name}" for name, amount in terms if amount)
    if not rest:
        return str(first)
    floored = isinstance(first, int) and first + _total(terms) < 0
    terms_shown = f"{first} {rest}"
    return _("({sum}, never below 0)", sum=terms_shown) if floored else f"({terms_shown})"
