"""The numbers of a game that a GM may change. Each game declares its own."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Self

from rules.fields import Json, Model
from rules.text import _, listed, number
from rules.validation import parse

if TYPE_CHECKING:
    from rules.play import Play


@dataclass(frozen=True)
class Under:
    """The heading that a house rule has in the GM's form, as do those that follow it."""

    heading: str


class HouseRules(Model):
    """Each field's default is the book's. `{{field}}` in the game's rules text shows it."""

    @classmethod
    @cache
    def book(cls) -> Self:
        return cls()

    @classmethod
    def with_changes(cls, changes: Json) -> Self:
        return parse(cls, changes) if changes else cls.book()

    @property
    def changes(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    def in_words(self, name: str) -> str:
        value = getattr(self, name)
        if value is None:
            return _("all")
        if isinstance(value, list):
            return listed(each[:1].upper() + each[1:] for each in value) or _("none")
        return number(value) if isinstance(value, int) else str(value)

    def on_change(self, play: "Play", before: Self) -> None:
        """Bring the campaign into line, or refuse."""
