"""Using an item for its effects, in a game with no other rules for that."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.errors import Refusal
from rules.fields import CharacterId, Mark, Name, Option, Options, OwnCharacterId
from rules.library.effects import Casting, Happened, happenings_in_words
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import vocabulary_of
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


def _usable(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Sheet, str(values.get("character")))
    items = getattr(sheet, "items", ()) if sheet and sheet.may_edit(play.actor) else ()
    return [Option(each.name, each.name) for each in items if each.effects]


class UseItem(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    item: Annotated[Name, Options(_usable)] = Field(title=_("Item"))
    targets: Annotated[list[CharacterId], Mark.NOT_REQUESTED] = Field(
        [], max_length=100, title=_("On"), description=_("With nobody, it is used on its user.")
    )


class ItemUsed(Result):
    name: str
    item: str
    happened: list[Happened]

    def sentence(self) -> str:
        used = _("{name} uses “{item}”.", name=self.name, item=self.item)
        return f"{used} {happenings_in_words(self.happened)}".strip()


def _fetch(play: Play, params: UseItem) -> tuple[Sheet, Any]:
    sheet = play.own(Sheet, params.character)
    for item in getattr(sheet, "items", ()):
        if item.name.casefold() == params.item.casefold():
            return sheet, item
    raise Refusal(_("{name} has no “{item}”.", name=sheet.name, item=params.item), field="item")


@action("use-item", _("Use an item"), rolls=True, button=_("Use it"))
def use_item(play: Play, params: UseItem) -> ItemUsed:
    """Have an item's effects. It stays on the sheet."""
    sheet, item = _fetch(play, params)
    targets = [play.get(Sheet, each) for each in dict.fromkeys(params.targets)]
    happened = Casting(play, sheet, item.name).run(item.effects, targets)
    return ItemUsed(name=sheet.name, item=item.name, happened=happened)


@use_item.odds
def what_it_does(play: Play, params: UseItem) -> Odds:
    effects = _fetch(play, params)[1].effects
    notes = mechanics_in_words(vocabulary_of(play), (), effects)
    return Odds(
        chance=None, notes=[*notes, _("It stays on the sheet. Take it off if it is used up.")]
    )
