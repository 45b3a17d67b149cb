"""Finding an item to use, and wearing it out."""

from rules.errors import Refusal
from rules.maid.sheets.item import Item, ItemKind, named
from rules.maid.sheets.kinds import Inhabitant
from rules.maid.sheets.mansion import Mansion
from rules.play import Play
from rules.text import _


def at_hand(play: Play, sheet: Inhabitant) -> list[Item]:
    """A character's own items, then the mansion's facilities."""
    mansion = play.one(Mansion)
    plain = [name for name in mansion.facilities if not named(mansion.items, name)]
    return [*sheet.items, *mansion.items, *(Item(name=n, kind=ItemKind.FACILITY) for n in plain)]


def fetch(play: Play, sheet: Inhabitant, name: str) -> Item:
    """An item that this character can use now."""
    item = named(at_hand(play, sheet), name)
    if item is None:
        raise lacks(sheet, name)
    if item.uses == 0:
        raise Refusal(_("“{item}” has no uses left.", item=item.name))
    if not item.works_for(sheet.id):
        raise Refusal(_("“{item}” is not for {name} to use.", item=item.name, name=sheet.name))
    if item.kind is ItemKind.EQUIPMENT and not item.equipped:
        raise Refusal(_("“{item}” works only while it is equipped.", item=item.name))
    return item


def lacks(sheet: Inhabitant, name: str) -> Refusal:
    return Refusal(_("{name} has nothing called “{item}”.", name=sheet.name, item=name))


def use_up(play: Play, sheet: Inhabitant, item: Item) -> None:
    """Spend one use, if it counts them."""
    if not item.uses:
        return
    item.uses -= 1
    if item.uses == 0:
        if not sheet.veiled_in(play):
            sheet.remark(play, _("That was the last of “{item}”."), item=item.name)
        if item.kind is ItemKind.CONSUMABLE and item in sheet.items:
            sheet.items.remove(item)
