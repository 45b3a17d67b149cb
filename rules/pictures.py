"""Who may see a picture: its uploader, the GMs, and those who may see something that shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, StringConstraints

from rules.errors import Invalid
from rules.fields import Id
from rules.log import target
from rules.records import Record
from rules.redaction import redacted, traits
from rules.store import Picture, PictureStore
from rules.text import _
from rules.visibility import see_entry

if TYPE_CHECKING:
    from rules.play import Play

STORED_AS = "picture"
ENTRIES_AT_ONCE = 20


@dataclass(frozen=True)
class ShowsPicture:
    """The field holds a picture's id. Whoever may read the field may see the picture."""


PictureId = Annotated[Id, StringConstraints(pattern="^[a-z0-9]+$"), ShowsPicture()]


def picture_topic(picture_id: str) -> str:
    """What an entry that shows the picture is filed under."""
    return target(STORED_AS, picture_id)


def visible_picture(play: "Play", picture_id: str) -> Picture | None:
    """None if there is no such picture, or if the actor may not see it: they can't tell which."""
    store = play.store
    if not isinstance(store, PictureStore) or not (picture := store.picture(picture_id)):
        return None
    is_theirs = play.actor.is_gm or picture.uploader == play.actor.id
    return picture if is_theirs or is_shown(play, picture_id) else None


def is_shown(play: "Play", picture_id: str) -> bool:
    """Whether something that the actor may see shows it now."""
    return _in_an_entry(play, picture_id) or _on_a_record(play, picture_id)


def check_pictures(play: "Play", record: Record, before: Record | None) -> None:
    """Refuse an edit that names a picture which its maker can't see, and so would show it."""
    kept = {picture_id for _field, picture_id in pictures_in(before)}
    for field, picture_id in pictures_in(record):
        if picture_id not in kept and not visible_picture(play, picture_id):
            raise Invalid(_("There is no such picture in this campaign."), field=field)


def pictures_in(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """The dotted name and the id of each `PictureId` in a record, at any depth."""
    if isinstance(value, BaseModel):
        for name, inner in vars(value).items():
            if name in _picture_fields(type(value)):
                yield from ((".".join((*path, name)), each) for each in _ids(inner))
            else:
                yield from pictures_in(inner, (*path, name))
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from pictures_in(inner, (*path, str(step)))


@cache
def _picture_fields(model: type[BaseModel]) -> frozenset[str]:
    fields = model.model_fields.items()
    return frozenset(name for name, field in fields if ShowsPicture() in traits(field))


def _ids(value: str | list[str] | dict[str, str] | None) -> list[str]:
    if isinstance(value, dict):
        return list(value.values())
    return [value] if isinstance(value, str) else value or []


def _on_a_record(play: "Play", picture_id: str) -> bool:
    for row in play.store.load_naming(picture_id) if isinstance(play.store, PictureStore) else ():
        record = play.game.revive(row)
        if sight := record.sight(play.actor):
            in_fields = {each for _field, each in pictures_in(redacted(record, sight))}
            if picture_id in in_fields | record.pictures_in_words(play.actor):
                return True
    return False


def _in_an_entry(play: "Play", picture_id: str) -> bool:
    """Newest first, and a few at a time, since one face may be on thousands of posts."""
    about, before = [picture_topic(picture_id)], 0
    while entries := play.store.entries(about=about, before=before, last=ENTRIES_AT_ONCE):
        views = (see_entry(entry, play.actor) for entry in entries)
        if any(picture_id in seen.pictures for seen in views if seen):
            return True
        before = entries[0].seq
    return False
