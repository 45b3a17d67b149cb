"""Rolling a mansion, and filling it from a list of names."""

import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from rules.actions import Params, Result, action
from rules.common.tables.files import tidy
from rules.errors import Invalid, Refusal
from rules.fields import Choice, Mark, Prose
from rules.maid.chance.creation import Kind, NameOrRolled, blank_sheet, roll_sheet
from rules.maid.chance.parts import draw
from rules.maid.chance.starters import needed_table
from rules.maid.chance.wording import LONGEST_NAME, clipped
from rules.maid.mansion import Mansion
from rules.maid.sheets import Inhabitant
from rules.people import Role
from rules.play import Play
from rules.text import _, listed

MOST_NAMES = 60
LIST_MARK = re.compile(r"^(?:[-*•]\s|\d+[.)\t])\s*")
KIND_MARK = re.compile(
    rf"\(({'|'.join(Kind)})\)|[,;\t] *({'|'.join(Kind)}) *(?=$|[,;:\t])",
    re.IGNORECASE | re.ASCII,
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
    """Roll the mansion's name, looks, two facilities, World and Mood; or only some `parts`."""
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
    mansion.on_edit(play, before)
    return MansionRolled(mansion=mansion.id, **mansion.model_dump(include={*MansionPart}))


def _as_lines(names: object) -> object:
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return "".join(f"{name}\n" for name in names)
    return names


class FillMansion(Params):
    names: Annotated[Prose, BeforeValidator(_as_lines, json_schema_input_type=str | list[str])] = (
        Field(
            title=_("Names"),
            description=_("One on each line. A line can say more: Mrs Bell (maid): Cooks."),
        )
    )
    kind: Kind = Field(Kind.NPC, title=_("Unless a line says otherwise, each is"))
    rolled: bool = Field(True, title=_("Roll their sheets"))


class Newcomer(NamedTuple):
    name: str
    kind: Kind
    description: str


class MansionFilled(Result):
    characters: list[str]
    names: list[str]

    def sentence(self) -> str:
        return _("Moving in: {names}.", names=listed(self.names))


@action("maid/fill-mansion", _("Fill the mansion"), role=Role.GM, button=_("Move them in"))
def fill_mansion(play: Play, params: FillMansion) -> MansionFilled:
    """Make a character for each name in a pasted list. Those who are here already are skipped."""
    newcomers = list(_newcomers(params.names, params.kind))
    if not 0 < len(newcomers) <= MOST_NAMES:
        raise Invalid(_("Give from 1 to {limit} names.", limit=MOST_NAMES), field="names")
    here = {sheet.name.casefold() for sheet in play.all(Inhabitant) if not sheet.hidden}
    make, sheets = roll_sheet if params.rolled else blank_sheet, []
    for name, kind, description in newcomers:
        if name.casefold() in here:
            play.remark(_("{name} is here already.", name=name))
            continue
        here.add(name.casefold())
        sheets.append(make(play, kind, name, description=description))
        sheets[-1].on_edit(play, None)
    if not sheets:
        raise Refusal(_("Everyone on that list is here already."))
    return MansionFilled(characters=[s.id for s in sheets], names=[s.name for s in sheets])


def _newcomers(text: str, usual: Kind) -> Iterator[Newcomer]:
    lines = tidy(text).split("\n")
    if len(lines) == 1 and not (KIND_MARK.search(text) or ":" in text):
        lines = re.split("[,;\t]", text)
    for number, typed in enumerate(lines, start=1):
        line = LIST_MARK.sub("", typed.strip())
        marked = KIND_MARK.search(line)
        if marked:
            name, description = line[: marked.start()], line[marked.end() :].lstrip(",;:-–— \t")
        else:
            name, description, *_none = [*re.split(r":\s|\t|\s[-–—]\s", line, maxsplit=1), ""]
        name = name.strip(",; \t")
        if len(name) > LONGEST_NAME or (marked and not name):
            message = _("Line {line}: a name has from 1 to {limit} characters.")
            raise Invalid(message.format(line=number, limit=LONGEST_NAME), field="names")
        if name:
            kind = Kind((marked[1] or marked[2]).lower()) if marked else usual
            yield Newcomer(name, kind, description.strip())
