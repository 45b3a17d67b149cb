"""Rolling a mansion."""

from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.fields import Choice, Mark
from rules.maid.generators.characters import NameOrRolled
from rules.maid.generators.row_text import LONGEST_NAME, clipped
from rules.maid.generators.sheet_parts import draw
from rules.maid.generators.starter_tables import needed_table
from rules.maid.sheets.mansion import Mansion
from rules.people import Role
from rules.play import Play
from rules.text import _

FIRST_ROOMS = (
    _("The attics"),
    _("The Master's study"),
    _("The drawing room"),
    _("The dining room"),
    _("The entrance hall"),
    _("The kitchen"),
)


class MansionPart(Choice):
    NAME = "name", _("Name")
    LOOKS = "looks", _("Looks")
    FACILITIES = "facilities", _("Two facilities")
    WORLD = "world", _("World")
    MOOD = "mood", _("Mood")


class GenerateMansion(Params):
    parts: list[MansionPart] = Field(
        list(MansionPart),
        min_length=1,
        title=_("Roll these"),
        description=_("What is there now is replaced. Facilities that were found in play stay."),
    )
    name: Annotated[NameOrRolled, Mark.TUCKED] = None


class MansionRolled(Result):
    mansion: str
    name: str
    looks: str
    facilities: list[str]
    world: str
    mood: str

    def sentence(self) -> str:
        values = {"name": self.name, "world": self.world, "mood": self.mood}
        return _("The mansion is {name}. Its World is {world}, and its Mood {mood}.", **values)


@action("maid/generate-mansion", _("Roll the mansion"), role=Role.GM, rolls=True)
def generate_mansion(play: Play, params: GenerateMansion) -> MansionRolled:
    """Roll the mansion's name, looks, two facilities, World and Mood; or only some `parts`.

    One that has no rooms yet is given a few.
    """
    mansion = play.one(Mansion)
    before = mansion.model_copy(deep=True)

    def roll(table: str, label: str, *taken: str, limit: int = LONGEST_NAME) -> str:
        return clipped(draw(play, needed_table(play, table), label, taken)[1], limit)

    if params.name:
        mansion.name = params.name
    elif MansionPart.NAME in params.parts:
        mansion.name = roll("Mansion names", _("Name"))
    if MansionPart.LOOKS in params.parts:
        mansion.looks = roll("Mansion looks", _("Looks"), limit=20_000)
    if MansionPart.FACILITIES in params.parts:
        first = roll("Facilities", _("Facility"))
        second = roll("Facilities", _("Facility"), first)
        found = (item.name for item in mansion.items)
        mansion.facilities = list(dict.fromkeys([first, second, *found]))
    if MansionPart.WORLD in params.parts:
        mansion.world = roll("Worlds", _("World"))
    if MansionPart.MOOD in params.parts:
        mansion.mood = roll("Moods", _("Mood"))
    mansion.rooms = mansion.rooms or [_(room) for room in FIRST_ROOMS]
    mansion.on_edit(play, before)
    return MansionRolled(mansion=mansion.id, **mansion.model_dump(include={*MansionPart}))
