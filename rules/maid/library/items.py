"""An item in the library."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.fields import Count, Json, Line, Mark, Model
from rules.library.entries import CopiedEntry
from rules.library.mechanics import Effects, Modifiers
from rules.library.sentences import modifier_in_words
from rules.library.vocabulary import Vocabulary
from rules.maid.sheets.item import Bonus, Item, ItemKind
from rules.maid.sheets.mansion import Mansion
from rules.play import Play
from rules.records import Record
from rules.text import _


class LibraryItem(CopiedEntry):
    noun = _("item")
    plural = _("Items")
    copied_to = "items"
    copied_as = Item
    the_holders_own = ("uses", "equipped", "lent_by", "only_for")
    not_asked = ("bonus",)

    kind: Annotated[Literal["item"], Mark.BY_PLAY] = "item"
    text: Line = Field("", title=_("In words"))
    item_kind: ItemKind = Field(ItemKind.TOOL, title=_("Kind"))
    uses: Count | None = Field(
        None, title=_("Uses"), description=_("Empty for no limit, or one for a consumable.")
    )
    bonus: Bonus | None = Field(None, title=_("Bonus"))
    modifiers: Modifiers = []
    effects: Effects = []

    def sentences(self, words: Vocabulary) -> list[str]:
        said = [_("{kind}.", kind=self.item_kind.label)]
        said += [modifier_in_words(words, self.bonus)] if self.bonus else []
        return [*said, *super().sentences(words)]

    def try_on(self, play: Play, sheet: Any) -> None:
        super().try_on(play, sheet)
        sheet.items[-1].equipped = self.item_kind is ItemKind.EQUIPMENT

    def holders(self, play: Play) -> Iterator[tuple[Record, list[Any]]]:
        yield from super().holders(play)
        yield play.one(Mansion), play.one(Mansion).items

    def updated(self, copy: Json, fresh: Json) -> Model:
        """Whether it lives on a sheet or in the mansion can't change."""
        apart = {ItemKind.FACILITY, ItemKind.PET} & {copy["kind"], fresh["kind"]}
        kind = copy["kind"] if apart else fresh["kind"]
        equipped = copy["equipped"] and kind == ItemKind.EQUIPMENT
        return super().updated(copy | {"equipped": equipped}, fresh | {"kind": kind})
