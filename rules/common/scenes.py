from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import HiddenScene, Outside, Scene
from rules.errors import Invalid, Refusal
from rules.fields import Name, Prose
from rules.people import Role
from rules.play import Play
from rules.text import _


class StartScene(Params):
    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Set the scene"))
    outside: Outside = False
    hidden: HiddenScene = False


class SceneStarted(Result):
    scene: str
    name: str
    description: str
    hidden: bool = False

    def sentence(self) -> str:
        if self.hidden:
            return _("A scene is prepared: {name}", name=self.name)
        return _("A new scene: {name}", name=self.name)


@action("start-scene", _("Start a scene"), role=Role.GM)
def start_scene(play: Play, params: StartScene) -> SceneStarted:
    """Make a scene, and make it the one that new entries belong to.

    One that is hidden, or started in secret, waits for `open-scene`.
    """
    return _enter(play, play.add(Scene(**params.model_dump())))


@action("open-scene", _("Open the scene"), role=Role.GM)
def open_scene(play: Play, params: Params) -> SceneStarted:
    """Show a hidden `scene` to everyone, and make it the one that new entries belong to."""
    scene = play.scene
    if scene is None or not play.scene_id:
        raise Invalid(_("Say which scene to open."), field="scene")
    if not scene.hidden:
        raise Refusal(_("{name} is already open.", name=scene.name))
    play.refuse_secrecy(_("A scene can only be opened to everyone."))
    scene.hidden = False
    return _enter(play, scene)


open_scene.unveils = True


def _enter(play: Play, scene: Scene) -> SceneStarted:
    play.scene_id = play.get(Scene, scene.id).id
    if not scene.hidden:
        play.campaign.scene = scene.id
    return SceneStarted(
        scene=scene.id, name=scene.name, description=scene.description, hidden=scene.hidden
    )
