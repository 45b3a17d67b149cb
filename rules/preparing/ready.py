"""What the GM has made in secret, and the one action that runs each."""

from typing import Protocol, runtime_checkable

from pydantic import Field

from rules.campaign import Scene
from rules.fields import Model
from rules.passages import opening_words
from rules.play import Play
from rules.records import Answer
from rules.sheets import Sheet
from rules.text import _, listed

MOST_NAMED = 8


class Ready(Model):
    kind: str = Field(description="`scene`, `page`, or a game's own, such as `battle`.")
    id: str
    title: str
    noun: str = Field(description="What to call it, such as “Handout”.")
    details: list[str] = Field([], description="A few lines on what running it will show.")
    run: Answer
    obstacle: str = Field("", description="Why it can't be run just now, if it can't.")


@runtime_checkable
class Preparable(Protocol):
    """A game's record that is listed in Prep while it is hidden."""

    def ready(self, play: Play) -> Ready | None: ...


def run_it(action: str, **params: object) -> Answer:
    return Answer(label=_("Run it"), action=action, params=params)


def some_of(names: list[str]) -> str:
    rest = [_("{count} more", count=len(names) - MOST_NAMED)] if names[MOST_NAMED:] else []
    return listed([*names[:MOST_NAMED], *rest])


def prepared(play: Play) -> list[Ready]:
    """The scenes and then the game's own, each in the order that they were made."""
    play.require_gm(_("Prep is the GM's."))
    found = [_scene(play, scene) for scene in play.all(Scene) if scene.hidden]
    for model in play.game.records:
        if issubclass(model, Preparable):
            found += filter(None, (each.ready(play) for each in play.all(model) if each.is_hidden))
    return found


def _scene(play: Play, scene: Scene) -> Ready:
    with play.reading_only(Sheet, "name"):
        names = [sheet.name for each in scene.characters if (sheet := play.find(Sheet, each))]
    company = _("With {names}.", names=some_of(names)) if names else ""
    return Ready(
        kind=Scene.stored_as,
        id=scene.id,
        title=scene.name,
        noun=_("Private scene") if scene.private else _("Scene"),
        details=list(filter(None, [opening_words(scene.description), company])),
        run=run_it("open-scene", scene=scene.id),
    )
