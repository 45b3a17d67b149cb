"""Says a change in a few words: "Stress 3 → 5", or "Items + Mop − Bucket"."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.discretion import pointed_at
from rules.fields import Choice, Mark, Refers
from rules.log import EXISTS
from rules.paths import ABSENT, Path, differences
from rules.people import ANY_MEMBER
from rules.pictures import ShowsPicture
from rules.play import Play
from rules.records import Record
from rules.redaction import models_in, traits
from rules.text import _, number

LONGEST_QUOTED = 60


def change_line(play: Play, model: type[Record], path: Path, old: object, new: object) -> str:
    """Nothing, for a change that the log doesn't tell of."""
    if not model.narrated:
        return ""
    if path == (EXISTS,):
        return _("added") if new else _("removed")
    if path == ("hidden",) and old is not ABSENT:
        return _("now hidden") if new else _("now in view")
    return _line(play, model, path, old, new, discreet=path[0] in model.discreet)


def _line(
    play: Play, model: type[BaseModel], path: Path, old: Any, new: Any, *, discreet: bool = False
) -> str:
    fields = list(_fields_along(model, path))
    if any(Mark.QUIET in each.metadata for each in fields):
        return ""
    field, title = FieldInfo(), path[-1]  # A mapping's key, such as a skill, is its own title.
    if len(fields) < len(path) and issubclass(model, Record):
        title = model.key_title(play, path)
    elif len(fields) == len(path):
        field = fields[-1]
        title = _(field.title or path[-1].replace("_", " ").capitalize())
    if discreet:  # Its line is only for those who know of all that it names.
        field, old, new = FieldInfo(), _titles(play, field, old), _titles(play, field, new)
    if isinstance(old, list) and isinstance(new, list):
        said = _list_changes(play, field, old, new)
        return _("{field} changed", field=title) if said is None else said and f"{title} {said}"
    was, now = _word(play, field, old), _word(play, field, new)
    if was is None or now is None:
        return _("{field} changed", field=title)
    if old is ABSENT or old is None or old == "":
        return f"{title} → {now}"
    return f"{title} {was} → {now}"


def _titles(play: Play, field: FieldInfo, value: Any) -> Any:
    if isinstance(value, list):
        return [_titles(play, field, each) for each in value]
    return next((each.title for each in pointed_at(play, field, value)), None)


def _fields_along(model: type[BaseModel], path: Path) -> Iterator[FieldInfo]:
    if path and (field := model.model_fields.get(path[0])):
        yield field
        for inner in models_in(field)[:1]:
            yield from _fields_along(inner, path[1:])


def _list_changes(play: Play, field: FieldInfo, old: list[Any], new: list[Any]) -> str | None:
    """What came, went and was altered. None if any of that can't be put in a few words."""
    came, went = list(new), []
    for thing in old:
        if thing in came:
            came.remove(thing)
        else:
            went.append(thing)
    if not (came or went):
        return None  # Only their order differs.
    gained = [(_label(play, field, thing), thing) for thing in came]
    lost, altered = [], []
    for thing in went:
        label = _label(play, field, thing)
        twin = next((pair for pair in gained if label and pair[0] == label), None)
        if twin is None:
            lost.append(label)
            continue
        gained.remove(twin)
        if details := _details(play, field, thing, twin[1]):
            altered.append(f"{label} ({details})")
    if not all([*lost, *dict(gained)]):
        return None
    moved = [*(f"+ {label}" for label, _thing in gained), *(f"− {label}" for label in lost)]
    return " · ".join(filter(None, [" ".join(moved), *altered]))


def _details(play: Play, field: FieldInfo, old: object, new: object) -> str:
    lines = (
        _line(play, model, *difference)
        for model in models_in(field)[:1]
        for difference in differences(old, new)
    )
    return ", ".join(filter(None, lines))


def _label(play: Play, field: FieldInfo, thing: object) -> str | None:
    if isinstance(thing, str) and len(thing) > LONGEST_QUOTED:
        return f"{thing[:LONGEST_QUOTED].rstrip()}…"
    if not isinstance(thing, dict):
        return _word(play, field, thing)
    for model in models_in(field):
        if isinstance(getattr(model, "label", None), property):
            return str(getattr(model.model_validate(thing), "label"))  # noqa: B009
    return thing.get("name")


def _word(play: Play, field: FieldInfo, value: Any) -> str | None:
    """A value in a few words, or None if it is too long or too secret to quote."""
    if value is ABSENT or value is None or value == "":
        return _("none")
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, int):
        return number(value)
    if not isinstance(value, str) or len(value) > LONGEST_QUOTED or "||" in value:
        return None
    for trait in traits(field):
        if isinstance(trait, ShowsPicture):
            return None
        if isinstance(trait, Refers):
            held = play.hold(trait.stored_as, value)
            return held.record.title if held and held.record.sight(ANY_MEMBER) else None
        if isinstance(trait, type) and issubclass(trait, Choice):
            return trait(value).label
    return value
