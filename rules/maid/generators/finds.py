"""Finding an item. Its row says what it is: "Name (kind, bonus, uses): what it does"."""

import re

from pydantic import Field

from rules.actions import Params, Result, action
from rules.fields import Json, OwnCharacterId
from rules.maid.generators.row_text import ATTRIBUTE, LONGEST_NAME, amount, clipped, parts_of
from rules.maid.generators.starter_tables import needed_table
from rules.maid.sheets.attributes import Attribute, Attributes
from rules.maid.sheets.item import Bonus, BonusTo, Item, ItemKind, When
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.tables import roll_on
from rules.text import _

BONUS = re.compile(
    rf"([-+−–]) ?([0-9]{{0,2}}) ?(?:to )?(?:the )?(die|{ATTRIBUTE})"
    r"(?: always| in (?:a )?(physical )?(contest)s?)?"
)
USES = re.compile(r"([0-9]{1,4}) uses?")
LEVEL = re.compile(rf"({ATTRIBUTE}) ([0-9]{{1,2}})")


def read_item(row: str) -> tuple[Item, Attributes]:
    """An item, and its attributes if it is a pet. Words that aren't understood stay in its text."""
    name, terms, text = parts_of(row)
    values: Json = {}
    attributes, unread = Attributes(), []
    for term in terms:
        words = " ".join(term.lower().split())
        if words in list(ItemKind):
            values["kind"] = words
        elif (bonus := BONUS.fullmatch(words)) and "bonus" not in values:
            when = When.PHYSICAL if bonus[4] else When.CONTEST if bonus[5] else When.ALWAYS
            values["bonus"] = Bonus(
                to=BonusTo(bonus[3]), amount=amount(bonus[1], bonus[2]), when=when
            )
        elif uses := USES.fullmatch(words):
            values["uses"] = int(uses[1])
        elif (level := LEVEL.fullmatch(words)) and values.get("kind") == ItemKind.PET:
            attributes[Attribute(level[1])] = int(level[2])
        else:
            unread.append(term)
    if len(name) > LONGEST_NAME:
        text = row
    elif unread:
        text = f"({', '.join(unread)}) {text}".strip()
    return Item(name=clipped(name, LONGEST_NAME), text=clipped(text), **values), attributes


class FindItem(Params):
    character: OwnCharacterId = Field(title=_("Who finds it"))


class ItemFound(Result):
    total: int
    text: str
    character: str
    name: str
    item: Item

    def sentence(self) -> str:
        return _("{name} finds: {text}", name=self.name, text=self.text)


@action("maid/find-item", _("Find an item"), rolls=True)
def find_item(play: Play, params: FindItem) -> ItemFound:
    """Roll d666 for an item, which goes on the sheet. A player's request waits for the GM's yes."""
    sheet = play.own(Inhabitant, params.character)
    sheet.check_up_and_about()
    sheet.keep_sheet_secret(play)
    table = needed_table(play, "Items")
    play.needs_approval(_("{name} would like to look for an item.", name=sheet.name))
    rolled = roll_on(play, table, _("Item"))
    item, attributes = read_item(rolled.text)
    sheet.receive(play, item, attributes)
    if item.kind is ItemKind.FACILITY:
        play.remark(_("It is now part of the mansion."))
    elif item.kind is ItemKind.PET:
        play.remark(_("{pet} joins the household.", pet=item.name))
    return ItemFound(
        total=rolled.total, text=rolled.text, character=sheet.id, name=sheet.name, item=item
    )
