"""Works out what an action changed, who may see each change, and how to say it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from rules.fields import Choice, Json, Mark, Refers
from rules.log import EXISTS, Change
from rules.paths import ABSENT, Path, differences, leaves, reach
from rules.people import ANY_MEMBER
from rules.play import Held, Play
from rules.records import Record
from rules.text import _, number
from rules.visibility import SeenChange, readers_of

LONGEST_QUOTED = 60


def changes_to(play: Play, held: Held) -> Iterator[Change]:
    record, now = held.record, held.record.stored()
    if held.exists != held.existed:
        line = _("added") if held.exists else _("removed")
        yield _change(record, (EXISTS,), held.existed, held.exists, line)
    if held.stored is None:
        for path, value in leaves(now) if held.exists else ():
            yield _change(record, path, None, value)
        return
    caught_up = held.caught_up or held.stored
    yield from _edits(play, record, held.stored, caught_up, by_clock=True)
    yield from _edits(play, record, caught_up, now, by_clock=False)


def _edits(
    play: Play, record: Record, before: Json, after: Json, *, by_clock: bool
) -> Iterator[Change]:
    if before == after:
        return
    for path, old, new in differences(before, after):
        line = _describe(play, record, path, old, new) if record.narrated else ""
        change = _change(record, path, old, new, line)
        if by_clock:
            change.by_clock, change.subject = True, _("{name}, as time passed", name=record.title)
        yield change


def _change(record: Record, path: Path, old: object, new: object, line: str = "") -> Change:
    return Change(
        kind=record.stored_as,
        id=record.id,
        path=list(path),
        old=None if old is ABSENT else old,
        new=None if new is ABSENT else new,
        added=old is ABSENT,
        only=readers_of(record, "id" if path == (EXISTS,) else path[0]),
        subject=record.title,
        line=line if record.narrated else "",
    )


def _describe(play: Play, record: Record, path: Path, old: object, new: object) -> str:
    if Mark.QUIET in record.marks(path[0]):
        return ""
    parent = reach(record, path[:-1])
    if isinstance(parent, BaseModel):
        field = type(parent).model_fields[path[-1]]
        title = _(field.title or path[-1].replace("_", " ").capitalize())
    else:
        field, title = FieldInfo(), path[-1]
    if moved := _came_and_went(field, old, new):
        return f"{title} {moved}"
    was, now = _word(play, field, old), _word(play, field, new)
    if was is None or now is None:
        return _("{field} changed", field=title)
    if old is ABSENT or old is None or old == "":
        return f"{title} → {now}"
    return f"{title} {was} → {now}"


def _came_and_went(field: FieldInfo, old: object, new: object) -> str:
    """For a list of named things, such as items: "+ Mop − Bucket"."""
    if not (isinstance(old, list) and isinstance(new, list)):
        return ""
    if not all(isinstance(each, dict) and "name" in each for each in old + new):
        return ""
    before, after = (Counter(_label(field, each) for each in things) for things in (old, new))
    return " ".join([*(f"+ {n}" for n in after - before), *(f"− {n}" for n in before - after)])


def _label(field: FieldInfo, thing: Json) -> str:
    for model in _traits(field.annotation):
        if isinstance(getattr(model, "label", None), property) and isinstance(model, type):
            return str(TypeAdapter[Any](model).validate_python(thing).label)
    return str(thing["name"])


def _word(play: Play, field: FieldInfo, value: Any) -> str | None:
    """A value in a few words, or None if it is too long or too secret to quote."""
    if value is ABSENT or value is None or value == "":
        return _("none")
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, int):
        return number(value)
    if not isinstance(value, str) or len(value) > LONGEST_QUOTED:
        return None
    for trait in (*field.metadata, *_traits(field.annotation)):
        if isinstance(trait, Refers):
            other = play.find_any(trait.stored_as, value)
            return other.title if other and other.sight(ANY_MEMBER) else None
        if isinstance(trait, type) and issubclass(trait, Choice):
            return trait(value).label
    return value


def _traits(annotation: object) -> Iterator[object]:
    yield annotation
    for inner in get_args(annotation):
        yield from _traits(inner)


def lines_by_subject(changes: Iterable[Change | SeenChange]) -> list[str]:
    """["Odile: Stress 3 → 5, Favor 9 → 7", "Wren: added"]"""
    lines: dict[tuple[str, str, str], list[str]] = {}
    for change in changes:
        if change.line:
            lines.setdefault((change.kind, change.id, change.subject), []).append(change.line)
    return [f"{subject}: {', '.join(parts)}" for (*_record, subject), parts in lines.items()]


def summary(changes: list[Change]) -> str:
    said = " ".join(f"{line}." for line in lines_by_subject(changes))
    return said or _("{name}: changed.", name=changes[0].subject)
