"""Rolled attributes, and what types add to them."""

from rules.fields import CharacterId
from rules.maid.generators.row_text import Shifts
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.kinds import Butler, Inhabitant, Master
from rules.play import Play
from rules.records import Record
from rules.text import _


def attribute_dice(sheet: Inhabitant, attribute: Attribute) -> str:
    if isinstance(sheet, Master):
        return "2" if attribute is Attribute.WILL else "2d6/4"
    if isinstance(sheet, Butler):
        return {Attribute.WILL: "2d6", Attribute.LUCK: "2d6/3"}.get(attribute, "2d6/2")
    return "2d6/3"


class Origin(Record):
    """A sheet's rolls and its types' shifts, kept apart.

    The sheet alone can't say whether a 0 is 1 − 1, or 0 − 1 brought back up to 0.
    """

    stored_as = "origin"
    noun = _("rolls")
    public = False
    narrated = False

    character: CharacterId
    rolled: Shifts = {}
    types: list[Shifts] = []
    powers: dict[str, str] = {}  # those that a butler has from his types

    def level(self, attribute: Attribute) -> int:
        """Both types are applied, and then nothing stays below 0."""
        shift = sum(shifts.get(attribute, 0) for shifts in self.types)
        return max(0, self.rolled.get(attribute, 0) + shift)

    def absorb_changes(self, sheet: Inhabitant) -> None:
        """An attribute that was typed in, raised or lowered counts as if it had been rolled so."""
        for attribute, level in sheet.levels:
            if level != self.level(attribute):
                self.rolled[attribute] = level - sum(each.get(attribute, 0) for each in self.types)

    def apply(self, sheet: Inhabitant) -> None:
        for attribute in Attribute:
            sheet.attributes[attribute] = self.level(attribute)


def stored_origin(play: Play, sheet: Inhabitant) -> Origin | None:
    return next((origin for origin in play.all(Origin) if origin.character == sheet.id), None)
