"""Which scene an entry belongs to, and what that scene allows. The engine calls these."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from rules.actions import Action
from rules.campaign import Member, Scene
from rules.errors import Refusal
from rules.fields import Refers
from rules.holdings import Held
from rules.play import Play
from rules.records import Record
from rules.redaction import traits
from rules.sheets import Sheet
from rules.text import _


def follow(play: Play, characters: Iterable[str]) -> None:
    """An entry is where its character is. One about several is where they all are, if anywhere."""
    found = () if play.scene_id else (play.find(Sheet, each) for each in characters)
    sheets = [sheet for sheet in found if sheet and sheet.sight(play.actor)]
    if not play.actor.is_gm:
        sheets = [sheet for sheet in sheets if sheet.owner == play.actor.id][:1]
    if not any(sheet.scene for sheet in sheets):
        return
    # The GM's own characters turn up wherever they are needed.
    played = [sheet for sheet in sheets if sheet.owner in play.players]
    places = {play.whereabouts(sheet) for sheet in played or sheets}
    if len(places) == 1:
        play.following = places.pop()
        if play.scene and play.scene.hidden:
            play.get(Scene, play.scene.id)  # Naming it makes the entry secret.


def characters_in(value: object, *, is_id: bool = False) -> Iterator[str]:
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            refers = Refers(Sheet.stored_as) in traits(field)
            yield from characters_in(getattr(value, name), is_id=refers)
    elif isinstance(value, list):
        for each in value:
            yield from characters_in(each, is_id=is_id)
    elif is_id and isinstance(value, str):
        yield value


def check_scene(play: Play, action: Action[Any, Any]) -> None:
    """Once the rule has run, and the scene is settled. What was begun in it may be finished."""
    scene = play.scene if action.rolls or action.name == "post" else None
    if scene and scene.closed and not play.continues:
        message = _("{name} is closed, so it takes no more posts or rolls. Choose another scene.")
        raise Refusal(message.format(name=scene.name), field="scene")
    if scene := play.private_scene:
        for member in play.named:
            if isinstance(member, Member) and play.has_named(member):
                scene.check_admits(member, field="to")


def keep_scenes_in_step(play: Play) -> None:
    """A private scene stores who reads it, so it must hear of any character changing hands."""
    held = list(play.held.values())
    moved = {each.record.id for each in held if _changed_hands(each)}
    changed = [each.record for each in held if _is_changed_scene(each)]
    touched = [scene for scene in play.all(Scene) if moved & {*scene.characters}] if moved else []
    for scene in (*changed, *touched):
        assert isinstance(scene, Scene)
        scene.count_readers(play)
        for record in play.waiting(Record):
            record.on_scene_changed(scene)


def _changed_hands(held: Held) -> bool:
    if not (isinstance(held.record, Sheet) and held.stored):
        return False
    return held.exists != held.existed or held.record.owner != held.stored["owner"]


def _is_changed_scene(held: Held) -> bool:
    return isinstance(held.record, Scene) and held.exists and held.record.stored() != held.stored
