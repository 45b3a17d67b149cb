"""Things that add dice, or have effects."""

from typing import Annotated, Literal

from pydantic import Field

from rules.fields import Line, Mark, Model, Name
from rules.library.entries import CopiedEntry
from rules.library.mechanics import Effects, Modifiers
from rules.text import _


class Item(Model):
    name: Name = Field(title=_("Name"))
    text: Line = Field("", title=_("In words"))
    modifiers: Modifiers = []
    effects: Effects = []


class LibraryItem(Item, CopiedEntry):
    noun = _("item")
    plural = _("Items")
    copied_to = "items"
    copied_as = Item

    kind: Annotated[Literal["item"], Mark.BY_PLAY] = "item"
