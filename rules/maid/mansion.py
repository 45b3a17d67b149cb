from typing import Annotated

from pydantic import Field

from rules.fields import Json, Line, Name, Prose, Suggests
from rules.maid.sheets import Inhabitant, Master, Status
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
    world: Annotated[Name, Suggests(WORLDS)] = Field("contemporary", title=_("World"))
    mood: Annotated[Name, Suggests(MOODS)] = Field("light", title=_("Mood"))


def set_up(play: Play) -> None:
    play.add(Mansion(name=play.campaign.name))


def residents(play: Play) -> list[Inhabitant]:
    """Whoever lives in the mansion now, by name."""
    living_here = (
        sheet
        for sheet in play.all(Inhabitant)
        if sheet.resident
        and not sheet.hidden
        and sheet.status not in (Status.DEAD, Status.DISMISSED)
    )
    return sorted(living_here, key=lambda sheet: sheet.name.casefold())


def page(play: Play) -> Json:
    return {
        "mansion": play.show(play.one(Mansion)),
        "masters": [play.show(master) for master in play.visible(Master)],
        "residents": [play.show(sheet) for sheet in residents(play)],
    }
