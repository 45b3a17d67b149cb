"""Power: a die, with its modifiers, times an attribute."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params
from rules.dice import Dice, Distribution, Expression, distribution
from rules.errors import Refusal
from rules.fields import (
    WHOLE,
    CharacterId,
    Line,
    Mark,
    Model,
    Name,
    Option,
    Options,
    OwnCharacterId,
    Reworded,
    Signed,
)
from rules.library.mechanics import Aid, terms_of
from rules.library.sentences import modifier_in_words
from rules.library.vocabulary import vocabulary_of
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.hidden_names import entry_name
from rules.maid.sheets.house_rules import MaidRules
from rules.maid.sheets.item import MOST_ITEMS, BonusTo, Item, When
from rules.maid.sheets.item_uses import at_hand, fetch, use_up
from rules.maid.sheets.kinds import Inhabitant, Servant
from rules.maid.sheets.power_uses import check_may_use, costs_of, fetch_power, pay_for
from rules.maid.sheets.powers import Power
from rules.maid.stress import stress_taken
from rules.play import Play
from rules.text import _, signed

MOST_BOOSTS = 50
MOST_POWERS = 12

PRICED = Reworded(
    hint=lambda play: _("+1 for {dice} Favor.", dice=play.house_rules(MaidRules).boost_dice)
)
Boosts = Annotated[int, Field(ge=0, le=MOST_BOOSTS), WHOLE, Mark.NOT_REQUESTED, PRICED]


def _roller(play: Play, values: Mapping[str, Any]) -> Inhabitant | None:
    sheet = play.find(Inhabitant, str(values.get("character")))
    return sheet if sheet and sheet.may_edit(play.actor) else None


def _helpful_items(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    words = vocabulary_of(play)
    for item in at_hand(play, sheet) if (sheet := _roller(play, values)) else ():
        if item.all_modifiers and item.is_picked and item.uses != 0:
            said = (modifier_in_words(words, each) for each in item.all_modifiers)
            yield Option(item.name, item.name, " ".join(said))


def _helpful_powers(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    words = vocabulary_of(play)
    for power in sheet.known_powers(play).values() if (sheet := _roller(play, values)) else ():
        if power.modifiers and not power.passive:
            said = power.model_copy(update={"effects": []}).sentences(words)
            yield Option(power.name, power.name, " ".join(said))


class Entrant(Params):
    """A roller. With no attribute, it waits for its player."""

    character: CharacterId = Field(title=_("Who"))
    attribute: Attribute | None = Field(None, title=_("Attribute"))
    modifier: Signed = Field(0, title=_("Modifier"), description=_("Added to the die."))
    boost_die: Boosts = Field(0, title=_("Boost the die"), description=_("+1, paid in Favor."))
    boost_attribute: Boosts = Field(
        0, title=_("Boost the attribute"), description=_("+1, paid in Favor.")
    )
    items: Annotated[list[Annotated[Name, Options(_helpful_items)]], Mark.NOT_REQUESTED] = Field(
        [],
        max_length=MOST_ITEMS,
        title=_("Use"),
        description=_("Equipped items and curses count anyway."),
    )
    powers: Annotated[list[Annotated[Line, Options(_helpful_powers)]], Mark.NOT_REQUESTED] = Field(
        [], max_length=MOST_POWERS, title=_("Powers"), description=_("Passive ones count anyway.")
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
    paid_for: list[Power] = field(default_factory=list)
    to_power: Terms = field(default_factory=list)
    to_stress: Terms = field(default_factory=list)  # if it loses

    @property
    def level(self) -> int:
        return max(0, self.sheet.attributes[self.roller.attribute] + _total(self.to_attribute))

    @property
    def expression(self) -> str:
        return "1d6" if self.best_of == 1 else f"{self.best_of}d6kh1"

    @property
    def to_roll(self) -> list[str | Expression]:
        """In the order that its dice are typed."""
        boosts = [self.sheet.rules.boosts(self.roller.boosts)[1]] if self.roller.boosts else []
        costs = (cost for each in self.paid_for for cost in costs_of(self.sheet, each).values())
        return [*boosts, *costs, self.expression]

    def power(self, face: int) -> int:
        rolled = max(0, face + _total(self.to_die)) * self.level
        return max(0, rolled + _total(self.to_power)) if self.level else 0

    def powers(self) -> Distribution:
        return distribution(self.expression).map(self.power)

    def working(self, face: int | None = None) -> str:
        unrolled = "d6" if self.best_of == 1 else _("best of {count}d6", count=self.best_of)
        level = self.sheet.attributes[self.roller.attribute]
        die = _sum(unrolled if face is None else face, self.to_die)
        added = _terms(self.to_power) if self.level else ""
        return f"{die} × {_sum(level, self.to_attribute)} {added}".strip()

    def stress(self, winning_power: int) -> int:
        return max(0, stress_taken(winning_power, self.level) + _total(self.to_stress))

    def stress_working(self, play: Play) -> str:
        return _terms((self._unexplained() if self.sheet.veiled_in(play) else self).to_stress)

    def throw(self, play: Play, dice: Dice) -> Throw:
        sheet, name = self.sheet, entry_name(play, self.sheet)
        if self.roller.boosts and isinstance(sheet, Servant):
            price = dice.roll(self.to_roll[0], _("{name} pays", name=name)).total
            sheet.change_favor(play, -price)
        for power in self.paid_for:
            pay_for(play, sheet, power, dice)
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
        lists = ("to_die", "to_attribute", "to_power", "to_stress")
        summed: Any = {name: [(_("modifier"), _total(getattr(self, name)))] for name in lists}
        return replace(self, **summed)


def attempt(play: Play, sheet: Inhabitant, roller: Roller, occasion: When) -> Attempt:
    check_can_roll(sheet)
    picked = {each.id: each for each in (fetch_power(play, sheet, n) for n in roller.powers)}
    paid_for = [power for power in picked.values() if not power.passive]
    check_may_use(play, sheet, paid_for, sheet.rules.boosts(roller.boosts)[0])
    worn = [item for item in sheet.items if item.counts_anyway and item.works_for(sheet.id)]
    items = {item.name: item for item in (*worn, *(fetch(play, sheet, n) for n in roller.items))}
    taken_up = (item.aid for item in items.values() if item not in worn)
    aids = [*sheet.aids(play), *taken_up, *(power.aid for power in paid_for)]
    when, attribute = occasion.rolling(roller.attribute), roller.attribute
    uniform = sheet.uniform_terms(aids, when)
    in_play: list[str] = [BonusTo.DIE, attribute, BonusTo.POWER]
    in_play += [BonusTo.UNIFORM_PENALTY] if uniform else []
    in_play += [] if occasion is When.ALWAYS else [BonusTo.STRESS_TAKEN]

    def to(what: str, among: list[Aid] = aids) -> Terms:
        return terms_of(among, [what], when)

    return Attempt(
        sheet,
        roller,
        [
            *uniform,
            (_("boost"), roller.boost_die),
            *to(BonusTo.DIE),
            (_("modifier"), roller.modifier),
        ],
        [(_("boost"), roller.boost_attribute), *to(attribute)],
        [item for item in items.values() if any(to(what, [item.aid]) for what in in_play)],
        paid_for=paid_for,
        to_power=to(BonusTo.POWER),
        to_stress=to(BonusTo.STRESS_TAKEN),
    )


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


def _terms(terms: Terms) -> str:
    return " ".join(f"{signed(amount)} {name}" for name, amount in terms if amount)


def _sum(first: int | str, terms: Terms) -> str:
    rest = _terms(terms)
    if not rest:
        return str(first)
    floored = isinstance(first, int) and first + _total(terms) < 0
    terms_shown = f"{first} {rest}"
    return _("({sum}, never below 0)", sum=terms_shown) if floored else f"({terms_shown})"
