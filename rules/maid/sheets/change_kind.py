"""Turning an NPC into a maid, a butler or a Master."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.fields import Choice, OwnCharacterId
from rules.maid.sheets.kinds import Npc
from rules.people import Role
from rules.play import Play
from rules.text import _


class Post(Choice):
    MAID = "maid", _("Maid")
    BUTLER = "butler", _("Butler")
    MASTER = "master", _("Master")


class Recast(Params):
    character: OwnCharacterId = Field(title=_("The NPC"))
    kind: Post = Field(
        title=_("Becomes"), description=_("Players can then read the sheet, unless it is hidden.")
    )


class KindChanged(Result):
    name: str = ""
    noun: str = ""

    def sentence(self) -> str:
        return _("{name} is now a {noun}.", name=self.name, noun=self.noun)


@action("maid/recast", _("Make a maid, butler or Master"), role=Role.GM, button=_("Change it"))
def recast(play: Play, params: Recast) -> KindChanged:
    """Turn an NPC into another kind. It keeps its id and all on its sheet, and may start Favor."""
    npc = play.own(Npc, params.character)
    sheet = play.game.kinds[params.kind].model_validate(dict(npc) | {"kind": params.kind.value})
    play.replace(sheet)
    sheet.on_edit(play, None)
    return KindChanged(name=sheet.name, noun=_(sheet.noun))
