"""Works out what an action changed, and who may see each change."""

from collections.abc import Iterable, Iterator, Sequence

from rules.change_lines import change_line
from rules.discretion import pointed_at
from rules.fields import Json
from rules.holdings import Held
from rules.log import EXISTS, Change
from rules.patches import patches_between
from rules.paths import ABSENT, Path, differences, leaves
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.records import Record
from rules.text import _
from rules.visibility import SeenChange, readers_of


def changes_to(play: Play, held: Held) -> Iterator[Change]:
    record, now = held.record, held.record.stored()
    if held.exists != held.existed:
        line = change_line(play, type(record), (EXISTS,), held.existed, held.exists)
        line = (held.exists and record.line_when_made) or line
        yield _change(play, record, (EXISTS,), held.existed, held.exists, line)
    if held.stored is None:
        for path, value in leaves(now) if held.exists else ():
            yield _change(play, record, path, None, value)
        return
    yield from changes_by_clock(play, record)
    yield from _edits(play, record, held.caught_up or held.stored, now)


def changes_by_clock(play: Play, record: Record) -> Iterator[Change]:
    """What time has done to a record since it was stored."""
    held = play.hold(record.stored_as, record.id)
    if held and held.stored and held.caught_up:
        for change in _edits(play, record, held.stored, held.caught_up):
            change.by_clock = True
            change.subject = _("{name}, as time passed", name=record.title)
            yield change


def _edits(play: Play, record: Record, before: Json, after: Json) -> Iterator[Change]:
    if before == after:
        return
    gates = {name: before[name] for name in record.gates if before.get(name) != after.get(name)}
    for path, old, new in differences(before, after):
        if path[0] not in type(record).model_fields:
            yield _dropped(play, record, before, path, old)
            continue
        line = change_line(play, type(record), path, old, new)
        if path[0] in record.long_texts:
            old, new = patches_between(old, new)
        change = _change(play, record, path, old, new, line)
        if gates and path[0] not in gates:
            # The old value is for those who could read it then.
            then = _readers(record.model_copy(update=gates), path)
            change.only = _both(then, change.only)
        yield change


def _dropped(play: Play, record: Record, before: Json, path: Path, old: object) -> Change:
    """Only the kind that it was knows this field's name, and who could read it."""
    former = play.game.model(record.stored_as, before).model_validate(before | {"id": record.id})
    line = change_line(play, type(former), path, old, ABSENT)
    change = _change(play, former, path, old, ABSENT, line)
    change.only = _both(change.only, _readers(record, ("id",)))
    return change


def _both(some: list[str] | None, others: list[str] | None) -> list[str] | None:
    if some is None or others is None:
        return others if some is None else some
    return [account for account in some if account in others]


def _readers(record: Record, path: Path) -> list[str] | None:
    """Who may read a value beside the GMs, or None if every member may."""
    if record.circle is None:
        return readers_of(record, path[0], path[1:])
    needed = max(record.sight_for(path), Sight.FACE)
    return [each for each in record.circle if record.sight(Actor(each, "", Role.PLAYER)) >= needed]


def _change(
    play: Play, record: Record, path: Path, old: object, new: object, line: str = ""
) -> Change:
    only = _readers(record, ("id",) if path == (EXISTS,) else path)
    for value in (old, new) if path[0] in record.discreet else ():
        for other in pointed_at(play, type(record).model_fields[path[0]], value):
            only = _both(only, _readers(other, ("id",)))
    return Change(
        kind=record.stored_as,
        id=record.id,
        path=list(path),
        old=None if old is ABSENT else old,
        new=None if new is ABSENT else new,
        added=old is ABSENT,
        only=only,
        subject=record.title,
        line=line,
    )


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


def news_from_the_clock(changes: Sequence[Change | SeenChange]) -> list[str]:
    """All that time did to a record whose status it changed. A mere ticking down is no news."""
    turned = {c.id for c in changes if c.by_clock and c.path == ["status"]}
    return lines_by_subject(c for c in changes if c.by_clock and c.id in turned)
