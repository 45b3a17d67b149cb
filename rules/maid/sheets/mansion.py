from typing import Annotated, Self

from pydantic import Field

from rules.fields import Line, Name, Prose, Suggests
from rules.library.checking import check_mechanics
from rules.maid.sheets.hidden_ids import refuse_hidden
from rules.maid.sheets.item import Item, ItemKind, Items, told_apart
from rules.people import ANY_MEMBER
from rules.pictures import PictureId
from rules.play import Play
from rules.records import Record
from rules.text import _

WORLDS = (
    "fantasy",
    "early modern",
    "contemporary",
    "space",
    "cyber",
    "post-apocalyptic",
    "wild kingdom",
    "old west",
    "old Edo",
)
MOODS = ("romance", "light", "action", "hard", "dark", "horror")


class Mansion(Record):
    stored_as = "mansion"
    noun = _("mansion")
    route = "mansion"
    single = True

    name: Name = Field(title=_("Name"))
    looks: Prose = Field("", title=_("Looks"))
    location: Line = Field("", title=_("Location"))
    facilities: list[Name] = Field([], max_length=100, title=_("Facilities"))
    rooms: list[Name] = Field(
        [],
        max_length=100,
        title=_("Rooms"),
        description=_("Whoever is in the scene of a room's name is shown in that room."),
    )
    picture: PictureId | None = Field(None, title=_("Picture"))
    world: Annotated[Name, Suggests(WORLDS)] = Field("contemporary", title=_("World"))
    mood: Annotated[Name, Suggests(MOODS)] = Field("light", title=_("Mood"))
    items: Items = Field(
        [],
        title=_("Facilities with rules"),
        description=_("Anyone may use these in a roll, unless one says otherwise."),
    )

    def install(self, play: Play, facility: Item) -> None:
        refuse_hidden(play, facility.mentions, {ANY_MEMBER}, self.name, "items")
        self.items = told_apart([*self.items, facility])
        self._list_facilities()

    def on_edit(self, play: Play, before: Self | None) -> None:
        check_mechanics(play, self, before)
        known = {each for item in before.items for each in item.mentions} if before else set()
        for item in self.items:
            refuse_hidden(play, item.mentions - known, {ANY_MEMBER}, self.name, "items")
        if before:
            struck_off = set(before.facilities) - set(self.facilities)
            self.items = [item for item in self.items if item.name not in struck_off]
            gone = {item.name for item in before.items} - {item.name for item in self.items}
            self.facilities = [name for name in self.facilities if name not in gone]
        self._list_facilities()

    def _list_facilities(self) -> None:
        for item in self.items:
            item.kind, item.equipped = ItemKind.FACILITY, False
        self.facilities += [item.name for item in self.items if item.name not in self.facilities]


def set_up(play: Play) -> None:
    play.add(Mansion(name=play.campaign.name))
