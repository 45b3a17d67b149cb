from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Outside, Scene
from rules.fields import Name, Prose
from rules.people import Role
from rules.play import Play
from rules.text import _


class StartScene(Params):
    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Set the scene"))
    outside: Outside = False


class SceneStarted(Result):
    scene: str
    name: str
    description: str

    def sentence(self) -> str:
        return _("A new scene: {name}", name=self.name)


@action("start-scene", _("Start a scene"), role=Role.GM)
def start_scene(play: Play, params: StartScene) -> SceneStarted:
    """Make a scene, and make it the one that new entries belong to."""
    scene = play.add(Scene(**params.model_dump()))
    play.campaign.scene = play.scene_id = scene.id
    return SceneStarted(scene=scene.id, name=scene.name, description=scene.description)
