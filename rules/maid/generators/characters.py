"""Rolling a whole character."""

from typing import Annotated

from pydantic import Field, StringConstraints

from rules.actions import Params, Result, action
from rules.common.editing import check_writable
from rules.errors import Forbidden
from rules.fields import AccountId, Choice, Mark
from rules.maid.generators.rolled_attributes import Origin
from rules.maid.generators.sheet_parts import PARTS, Drawn, OwnName, Part, has_part
from rules.maid.generators.starter_tables import find_table
from rules.maid.sheets.kinds import Inhabitant, Servant
from rules.play import Play
from rules.text import _, listed

NameOrRolled = Annotated[
    Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None,
    Field(title=_("Name"), description=_("Leave it empty, and one is rolled.")),
]


class Kind(Choice):
    MAID = "maid", _("Maid")
    BUTLER = "butler", _("Butler")
    MASTER = "master", _("Master")
    NPC = "npc", _("NPC")
    PET = "pet", _("Pet")


def roll_sheet(play: Play, kind: Kind, name: str | None, **values: object) -> Inhabitant:
    """Roll every part. One whose table the GM has deleted is left empty."""
    sheet = blank_sheet(play, kind, name or "?", **values)
    origin = play.add(Origin(character=sheet.id))
    for part in PARTS[kind]:
        if isinstance(part, OwnName):
            if not name:
                part.roll(play, sheet, origin)
        elif has_part(sheet, part) and _can_roll(play, sheet, part):
            part.roll(play, sheet, origin)
    sheet.spirit = sheet.starting_spirit
    if isinstance(sheet, Servant):
        sheet.favor = sheet.starting_favor
    sheet.keep_sheet_secret(play)
    return sheet


def blank_sheet(play: Play, kind: Kind, name: str, **values: object) -> Inhabitant:
    sheet = play.game.kinds[kind].model_validate({"name": name, "owner": play.actor.id, **values})
    assert isinstance(sheet, Inhabitant)
    return play.add(sheet)


def warn_of_no_spirit(play: Play, *sheets: Inhabitant) -> None:
    """For maids and butlers, whom someone has to play."""
    if names := [each.name for each in sheets if isinstance(each, Servant) and not each.spirit]:
        said = _(
            "Spirit is 0 for {names}, so any Stress at all is too much. "
            "“Reroll a part”, on the sheet, can give Will another try."
        )
        play.remark(said.format(names=listed(names)))


def _can_roll(play: Play, sheet: Inhabitant, part: Part) -> bool:
    names = part.table_names(sheet) if isinstance(part, Drawn) else []
    for name in names:
        if find_table(play, name) is None:
            said = _("There is no “{name}” table, so that part is left empty.", name=name)
            play.remark_once(said)
            return False
    return True


class Generate(Params):
    kind: Kind = Field(title=_("Kind"))
    name: NameOrRolled = None
    owner: Annotated[AccountId | None, Mark.TUCKED] = Field(None, title=_("Player"))
    offered: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Offered to players"))
    hidden: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Hidden"))


class RolledPart(Result):
    part: str
    label: str
    value: str


class Generated(Result):
    character: str
    name: str
    noun: str = ""
    levels: list[RolledPart]
    story: list[RolledPart]

    def sentence(self) -> str:
        levels = ", ".join(f"{each.label} {each.value}" for each in self.levels)
        return _("A new {noun}, {name}: {levels}.", noun=self.noun, name=self.name, levels=levels)


@action("maid/generate", _("Roll a character"), rolls=True)
def generate(play: Play, params: Generate) -> Generated:
    """Roll a whole character. Any part can then be rerolled, swapped or typed over."""
    model = play.game.kinds[params.kind]
    if not model.may_create(play.actor):
        raise Forbidden(_("Only the GM can make that kind of character."), field="kind")
    settings = params.model_dump(include={"owner", "offered", "hidden"}, exclude_defaults=True)
    for field, value in settings.items():
        if value != play.actor.id:
            check_writable(play, model, field, new=True)
    if model.companion and play.campaign.settings.lock_numbers:
        request = _("{player} would like to roll a pet, and numbers are locked.")
        play.needs_approval(request.format(player=play.actor.name))
    sheet = roll_sheet(play, params.kind, params.name, **settings)
    sheet.on_edit(play, None)
    play.own(Inhabitant, sheet.id)
    warn_of_no_spirit(play, sheet)
    rolled = [
        RolledPart(part=part.key, label=part.label, value=part.value(sheet))
        for part in PARTS[params.kind]
        if part.value(sheet) and not isinstance(part, OwnName)
    ]
    return Generated(
        character=sheet.id,
        name=sheet.name,
        noun=_(sheet.noun),
        levels=rolled[: len(sheet.levels)],
        story=rolled[len(sheet.levels) :],
    )
