"""Abilities and items in the library."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.actions import Params, action
from rules.common import editing
from rules.d20.sheet.fighter import PartyId
from rules.d20.sheet.gear import (
    PROTECTIVE,
    Ability,
    Bonus,
    Helps,
    Item,
    Kind,
    Slot,
    modifiers_of,
    put_in,
)
from rules.d20.sheet.party import Party
from rules.dice import parse
from rules.dice.formulas import check_names
from rules.errors import Invalid
from rules.fields import Json, Line, Mark, Only, Positive, Signed
from rules.library.checking import known
from rules.library.copying import Source, entries_where, fetch
from rules.library.entries import CopiedEntry
from rules.library.mechanics import Effects, Modifiers, offering
from rules.library.sentences import in_words, mechanics_in_words
from rules.library.vocabulary import Vocabulary
from rules.people import Role
from rules.play import Play
from rules.records import Record
from rules.text import _

WEAPONS = Only("item_kind", (Kind.WEAPON,))


class AbilityEntry(Ability, CopiedEntry):
    noun = _("ability")
    plural = _("Abilities")
    copied_to = "abilities"
    copied_as = Ability
    not_asked = ("skill", "bonus")

    kind: Annotated[Literal["ability"], Mark.BY_PLAY] = "ability"
    roll: Annotated[Line | None, offering("roll", lambda words: words.skills)] = Field(
        None, title=_("Rolled with")
    )
    modifiers: Modifiers = []

    def check(self, words: Vocabulary, before: Self | None) -> None:
        super().check(words, before)
        if self.roll and self.rolls_dice:
            try:
                check_names(parse(self.roll), words.numbers)
            except Invalid as fault:
                raise Invalid(fault.detail, field="roll") from None
        elif self.roll and self.roll != (before and before.roll):
            self.roll = known(words.skills, self.roll, "roll")

    def sentences(self, words: Vocabulary) -> list[str]:
        return ability_in_words(words, self)

    def given_to(self, play: Play, sheet: Any) -> Json:
        lacks = self.roll and not (self.rolls_dice or sheet.skill_named(self.roll))
        return super().given_to(play, sheet) | ({"skills": {self.roll: 0}} if lacks else {})


def ability_in_words(words: Vocabulary, ability: Ability) -> list[str]:
    said = []
    if ability.effects or ability.roll or ability.mp or not modifiers_of(ability):
        takes = {Slot.MAJOR: _("A major action"), Slot.MINOR: _("A minor action")}
        cost = _("{action}, for {mp} Mp.") if ability.mp else _("{action}.")
        said.append(cost.format(action=takes.get(ability.slot, _("No action")), mp=ability.mp))
    if ability.area:
        said.append(_("On allies in an area.") if ability.on_allies else _("On foes in an area."))
    elif any(each.is_aimed for each in ability.effects):
        reach = _("At any range") if ability.ranged else _("Up close")
        limits = {None: _("{reach}, on any number of targets."), 1: _("{reach}, on one target.")}
        many = limits.get(ability.most_targets, _("{reach}, on up to {most} targets."))
        said.append(many.format(reach=reach, most=ability.most_targets))
    if ability.roll:
        roll = in_words(words, ability.roll) if ability.rolls_dice else words.label(ability.roll)
        goal = getattr(ability.against, "label", _("DC {dc}", dc=ability.against))
        rolled = _("Roll {roll}.") if ability.against is None else _("Roll {roll} against {goal}.")
        said.append(rolled.format(roll=roll, goal=goal))
    return said + mechanics_in_words(words, modifiers_of(ability), ability.effects)


class LibraryItem(CopiedEntry):
    noun = _("item")
    plural = _("Items")
    copied_to = "items"
    copied_as = Item
    the_holders_own = ("quantity", "equipped")
    not_asked = ("skill", "bonus")

    kind: Annotated[Literal["item"], Mark.BY_PLAY] = "item"
    text: Line = Field("", title=_("In words"))
    item_kind: Kind = Field(Kind.OTHER, title=_("Kind"))
    quantity: Positive = Field(1, title=_("Quantity"))
    hit: Annotated[Signed, WEAPONS] = Field(0, title=_("Hit bonus"))
    toughness: Annotated[Signed, Only("item_kind", PROTECTIVE)] = Field(0, title=_("Toughness"))
    ranged: Annotated[bool, WEAPONS] = Field(False, title=_("Ranged"))
    area: Annotated[bool, WEAPONS] = Field(False, title=_("Strikes an area"))
    skill: Helps = None
    bonus: Bonus = 0
    modifiers: Modifiers = Field([], description=_("They count while it is equipped."))
    effects: Effects = Field([], description=_("They happen when it is used."))

    @property
    def item(self) -> Item:
        return Item.model_validate(self.as_copy())

    def sentences(self, words: Vocabulary) -> list[str]:
        facts = [
            self.item_kind is not Kind.OTHER and self.item_kind.label,
            self.hit and _("{amount} to hit", amount=f"{self.hit:+}"),
            self.toughness and _("{amount} Toughness", amount=f"{self.toughness:+}"),
            self.ranged and _("ranged"),
            self.area and _("strikes an area"),
        ]
        kind = ", ".join(str(each) for each in facts if each).replace("-", "−")
        said = [f"{kind}."] if kind else []
        return said + mechanics_in_words(words, modifiers_of(self.item), self.effects)

    def try_on(self, play: Play, sheet: Any) -> None:
        sheet.items.append(self.item.model_copy(update={"equipped": True}))

    def holders(self, play: Play) -> Iterator[tuple[Record, list[Any]]]:
        yield from super().holders(play)
        yield from ((party, party.stash) for party in play.all(Party))


class StockStash(Params):
    party: PartyId = Field(title=_("Party"))
    source: Annotated[
        Source, entries_where(lambda entry, values: isinstance(entry, LibraryItem))
    ] = Field(title=_("From the library"))
    quantity: Positive | None = Field(None, title=_("How many"))


@action("d20/stock-stash", _("Add to a stash from the library"), role=Role.GM, button=_("Add it"))
def stock_stash(play: Play, params: StockStash) -> editing.Written:
    """Put one of the library's items, given by its id or its name, in a party's stash."""
    party, item = play.get(Party, params.party), fetch(play, LibraryItem, params.source).item
    item.quantity = params.quantity or item.quantity
    put_in(party.stash, item)
    return editing.Written(kind=party.stored_as, id=party.id)
