"""Starting and opening scenes, and taking characters to them."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, Params, Result, action
from rules.campaign import Company, HiddenScene, Outside, PrivateScene, Scene, ScenePicture
from rules.errors import Invalid, Refusal
from rules.fields import Mark, Name, Prose
from rules.log import Audience
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _
from rules.writing.citing import notify


class StartScene(Params):
    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Set the scene"))
    characters: Company = []
    private: PrivateScene = False
    outside: Outside = False
    hidden: HiddenScene = False
    closed: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Closed"))
    picture: ScenePicture = None


class SceneStarted(Result):
    scene: str
    name: str
    description: str
    hidden: bool = False
    private: bool = False

    def sentence(self) -> str:
        if self.hidden:
            return _("A scene is prepared: {name}", name=self.name)
        if self.private:
            return _("A private scene: {name}", name=self.name)
        return _("A new scene: {name}", name=self.name)


@action("start-scene", _("Start a scene"))
def start_scene(play: Play, params: StartScene) -> SceneStarted:
    """Make a scene. The GM's becomes the current one, unless it is private.

    One that is hidden, or started in secret, waits for `open-scene`. Players may start one for
    their own characters, if the campaign's settings let them.
    """
    if elsewhere := play.find(Scene, play.following):
        play.leave_unnamed(elsewhere)  # Where its characters are now has no bearing on it.
    scene = play.add(Scene(**params.model_dump()))
    scene.on_edit(play, None)
    return _enter(play, scene)


@action("open-scene", _("Open the scene"), role=Role.GM)
def open_scene(play: Play, params: Params) -> SceneStarted:
    """Show a hidden `scene`, and bring its characters in. Unless private, it becomes current."""
    scene = named_scene(play)
    if not scene.hidden:
        raise Refusal(_("{name} is already open.", name=scene.name))
    play.refuse_secrecy(_("A scene can only be opened to everyone."))
    scene.hidden = False
    _gather(play, scene)
    return _enter(play, scene)


open_scene.unveils = True


def named_scene(play: Play) -> Scene:
    """The `scene` of the request, for an action that is done to it."""
    scene = play.find(Scene, play.scene_id)
    if scene is None:
        raise Invalid(_("Say which scene."), field="scene")
    return scene


def _gather(play: Play, scene: Scene) -> None:
    for sheet in filter(None, (play.find(Sheet, each) for each in scene.characters)):
        sheet.scene = scene.id


def _enter(play: Play, scene: Scene) -> SceneStarted:
    play.scene_id = play.get(Scene, scene.id).id
    if play.actor.is_gm and not (scene.hidden or scene.private or scene.closed):
        play.campaign.scene = scene.id
    return SceneStarted(scene=scene.id, **scene.model_dump(include=set(SceneStarted.model_fields)))


def as_on_the_pages(wanted: Action[Any, Any]) -> Action[Any, Any]:
    """The pages move characters as people would expect, where the API waits to be told."""
    if wanted in (start_scene, open_scene):
        return _as_a_room(wanted)
    return taking_speaker_there(wanted) if wanted.name == "post" else wanted


def _as_a_room(wanted: Action[Any, Any]) -> Action[Any, Any]:
    """A scene with characters of its own takes them there, and leaves the rest where they are."""

    def rule(play: Play, params: Params) -> Result:
        current = play.campaign.scene
        result: Result = wanted.rule(play, params)
        scene = named_scene(play)
        if scene.characters and not (scene.hidden or scene.closed):
            _gather(play, scene)
            play.campaign.scene = current or play.campaign.scene
            sheets = filter(None, (play.find(Sheet, each) for each in scene.characters))
            notify(play, [each.owner for each in sheets if scene.description and not each.hidden])
        return result

    return replace(wanted, rule=rule)


def taking_speaker_there(wanted: Action[Any, Any]) -> Action[Any, Any]:
    """Whoever speaks in a scene goes there, in the same entry."""

    def rule(play: Play, params: Params) -> Result:
        result: Result = wanted.rule(play, params)
        sheet, scene = play.draft.speaker, play.scene
        aside = getattr(params, "ooc", False) or play.draft.audience is not Audience.EVERYONE
        if sheet and scene and not (aside or scene.closed or _needs_no_move(play, sheet, scene)):
            play.bring(sheet, scene.id)
        return result

    return replace(wanted, rule=rule)


def _needs_no_move(play: Play, sheet: Sheet, scene: Scene) -> bool:
    """A group that plays one scene at a time goes on following the current one."""
    follows = sheet.scene is None and scene.id == play.campaign.scene and not scene.characters
    return follows or (scene.hidden and sheet.owner in play.players)
