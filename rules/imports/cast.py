"""Many characters at once, in one entry. The site performs this itself, for a spreadsheet."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.common import editing
from rules.errors import Invalid, Problem
from rules.fields import AccountId, Json, Model
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


class Newcomer(Model):
    line: int
    values: Json
    player: AccountId | None
    exported: bool = False


class Enrol(Params):
    cast: list[Newcomer] = Field(min_length=1)


class Enrolled(Result):
    """It names and counts nobody, since some may be hidden. The changes say who came."""

    def sentence(self) -> str:
        return _("The GM adds to the cast from a spreadsheet.")


@action("import-cast", _("Import a cast"), role=Role.GM)
def enrol(play: Play, params: Enrol) -> Enrolled:
    for newcomer in params.cast:
        try:
            admit(play, newcomer)
        except Problem as fault:
            raise Invalid(on_line(newcomer.line, fault), field="file") from None
    return Enrolled()


def admit(play: Play, newcomer: Newcomer) -> None:
    kind = Sheet.stored_as
    create = editing.create_as_exported if newcomer.exported else editing.create
    made = create.rule(play, editing.Create(kind=kind, values=newcomer.values))
    # Handed over afterwards, as by hand, so that nothing is consented to in a player's name.
    if newcomer.player:
        handed = editing.Edit(kind=kind, id=made.id, values={"owner": newcomer.player})
        editing.edit.rule(play, handed)


def on_line(line: int, fault: Problem) -> str:
    return _("Line {line}: {fault}", line=line, fault=fault.detail)
