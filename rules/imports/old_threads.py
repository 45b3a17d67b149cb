"""The scene that an old thread becomes. The site performs this itself, and adds the posts."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Scene
from rules.common import editing
from rules.fields import Name
from rules.people import Role
from rules.play import Play
from rules.text import _


class ImportThread(Params):
    name: Name = Field(title=_("Name"))
    hidden: bool
    posts: int = Field(ge=1)


class ThreadImported(Result):
    scene: str
    name: str
    posts: int = Field(description="They are the entries that follow this one.")

    def sentence(self) -> str:
        return _("The GM brings in an old thread: {name}.", name=self.name)


@action("import-thread", _("Import a thread"), role=Role.GM)
def import_thread(play: Play, params: ImportThread) -> ThreadImported:
    values = {"name": params.name, "hidden": params.hidden}
    made = editing.create.rule(play, editing.Create(kind=Scene.stored_as, values=values))
    play.scene_id = play.get(Scene, made.id).id
    return ThreadImported(scene=made.id, name=params.name, posts=params.posts)
