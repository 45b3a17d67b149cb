"""Moving things, outside a battle: between hand, pack and the party's stash."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.d20.battle.state.battle import check_at_peace
from rules.d20.sheet.fighter import Fighter, PartyId
from rules.d20.sheet.gear import Item, carried, change_hands, named, put_in, take_out
from rules.d20.sheet.party import Party
from rules.errors import Refusal
from rules.fields import Name, Option, Options, OwnCharacterId, Positive
from rules.play import Play
from rules.text import _


def _item_options(items: list[Item]) -> list[Option]:
    return [Option(item.name, f"{item.name} × {item.quantity}") for item in carried(items)]


def _packed(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Fighter, str(values.get("character")))
    return _item_options(sheet.items) if sheet and sheet.may_edit(play.actor) else []


def _stashed(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Fighter, str(values.get("character")))
    party = play.find(Party, sheet.party) if sheet and sheet.may_edit(play.actor) else None
    return _item_options(party.stash) if party else []


class Moving(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    item: Annotated[Name, Options(_packed)] = Field(title=_("Item"))
    quantity: Positive = Field(1, title=_("How many"))


class Stow(Moving):
    party: PartyId | None = Field(
        None, title=_("Party"), description=_("The GM's: whose stash, for a foe's gear.")
    )


class Take(Moving):
    item: Annotated[Name, Options(_stashed)] = Field(title=_("Item"))


class Equip(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    item: Annotated[Name, Options(_packed)] = Field(title=_("Item"))
    equipped: bool = Field(True, title=_("Equipped"))


class GearEquipped(Result):
    name: str = ""
    item: str = ""
    equipped: bool = True

    def sentence(self) -> str:
        said = _("{name} equips {item}.") if self.equipped else _("{name} puts away {item}.")
        return said.format(name=self.name, item=self.item)


@action("d20/equip", _("Equip an item"), button=_("Save"))
def equip(play: Play, params: Equip) -> GearEquipped:
    """Equip an item or put it away, outside a battle. It replaces the last of its kind."""
    sheet = play.own(Fighter, params.character)
    check_at_peace(play, [sheet])
    names = {"name": sheet.name, "item": params.item}
    if named(carried(sheet.items), params.item) is None:
        raise Refusal(_("{name} has no “{item}”.", **names))
    item = named((i for i in carried(sheet.items) if i.equipped != params.equipped), params.item)
    if item is None:
        raise Refusal(_("That is already so."))
    change_hands(sheet.items, [item])
    sheet.settle()
    sheet.keep_sheet_secret(play)
    return GearEquipped(name=sheet.name, item=item.name, equipped=item.equipped)


class MovedItem(Result):
    name: str = ""
    item: str = ""
    quantity: int = 1

    @property
    def what(self) -> str:
        return self.item if self.quantity == 1 else f"{self.item} × {self.quantity}"


class PutInStash(MovedItem):
    def sentence(self) -> str:
        return _("{name} puts {what} in the stash.", name=self.name, what=self.what)


class TakenFromStash(MovedItem):
    def sentence(self) -> str:
        return _("{name} takes {what} from the stash.", name=self.name, what=self.what)


@action("d20/stow", _("Put in the stash"))
def stow(play: Play, params: Stow) -> PutInStash:
    """Move an item from a character's pack to its party's stash."""
    sheet, party = _at_the_stash(play, params, params.party if play.actor.is_gm else None)
    item = _move(params, sheet.items, party.stash, sheet.name)
    sheet.settle()
    return PutInStash(name=sheet.name, item=item.name, quantity=params.quantity)


@action("d20/take", _("Take from the stash"))
def take(play: Play, params: Take) -> TakenFromStash:
    """Move an item from a party's stash to a member's pack."""
    sheet, party = _at_the_stash(play, params)
    if sheet.dead:
        raise Refusal(_("{name} is dead.", name=sheet.name), field="character")
    item = _move(params, party.stash, sheet.items, _("The stash"))
    return TakenFromStash(name=sheet.name, item=item.name, quantity=params.quantity)


def _at_the_stash(play: Play, params: Moving, looters: str | None = None) -> tuple[Fighter, Party]:
    sheet = play.own(Fighter, params.character)
    if (party := sheet.party or looters) is None:
        raise Refusal(_("{name} is in no party, so has no stash.", name=sheet.name))
    check_at_peace(play, [sheet])
    return sheet, play.get(Party, party)


def _move(params: Moving, out_of: list[Item], into: list[Item], holder: str) -> Item:
    item = named(carried(out_of), params.item)
    if item is None:
        raise Refusal(_("{holder} has no “{item}”.", holder=holder, item=params.item))
    if item.quantity < params.quantity:
        raise Refusal(_("{holder} has only {count} of those.", holder=holder, count=item.quantity))
    put_in(into, take_out(out_of, item, params.quantity))
    return item


equip.builds_a_sheet = True
