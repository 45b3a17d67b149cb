"""What a stretch of the log comes to, for one reader."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pydantic import ConfigDict, Field

from rules.campaign import CampaignState, Scene
from rules.change_lines import change_line
from rules.changes import changes_by_clock
from rules.fields import Json, Model
from rules.log import EXISTS, Change, LogEntry
from rules.paths import ABSENT, differences, put, reach
from rules.people import Actor, Sight
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.visibility import see_entry

# The running of the campaign is not part of its story.
LEFT_OUT = (CampaignState.stored_as, Scene.stored_as, "session", "table", "member")


class NetChange(Model):
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True)

    field: str
    old: Any = Field(alias="from")
    new: Any = Field(alias="to")
    text: str


class Changed(Model):
    kind: str
    id: str
    name: str
    changes: list[NetChange]


class TurningPoint(Model):
    seq: int
    text: str


class Recap(Model):
    entries: int
    rolls: int = Field(description="Entries with dice.")
    posts: int
    cast: list[str] = Field(description="The names of the characters who acted.")
    scenes: list[str] = Field(description="The names of the scenes that were played in.")
    turning_points: list[TurningPoint] = Field(
        description="Where a character's status changed, and the game's other big moments."
    )
    changed: list[Changed] = Field(description="Each record's net change, from start to end.")


def recap_of(play: Play, first: int, last: int | None) -> Recap:
    """Of the entries after `first`, up to and with `last`."""
    logged = play.store.entries(after=first, before=last + 1 if last else 0)
    turning = {entry.seq for entry in logged if _turns(entry, play.actor)}
    seen = list(filter(None, (see_entry(entry, play.actor) for entry in logged)))
    if memorable := play.game.memorable:
        turning |= {entry.seq for entry in seen if entry.whole and memorable(entry)}
    # A sheet shows its true numbers, so a change counts even if its entry is secret.
    changes = [change for entry in logged for change in entry.changes]
    if last is None:
        changes += _not_yet_stored(play)
    changed = _changed(play, [change for change in changes if change.seen_by(play.actor)])
    standing = [entry for entry in seen if not entry.undone and entry.action != "undo"]
    scenes = (play.find(Scene, each) for each in dict.fromkeys(e.scene for e in standing))
    return Recap(
        entries=len(standing),
        rolls=sum(1 for entry in standing if entry.rolls),
        posts=sum(1 for entry in standing if entry.action == "post"),
        cast=list({e.speaker.id: e.speaker.name for e in standing if e.speaker}.values()),
        scenes=[scene.name for scene in scenes if scene and scene.sight(play.actor)],
        turning_points=[TurningPoint(seq=e.seq, text=e.text) for e in standing if e.seq in turning],
        changed=sorted(changed, key=lambda each: each.kind != Sheet.stored_as),
    )


def _turns(entry: LogEntry, reader: Actor) -> bool:
    # What the clock changed is only recorded by the entry, whose text is about something else.
    done = (c for c in entry.changes if c.line and c.seen_by(reader) and not c.by_clock)
    statuses = (c for c in done if c.kind == Sheet.stored_as and c.path == ["status"])
    return entry.sight(reader) >= Sight.OPEN and any(statuses)


def _not_yet_stored(play: Play) -> Iterator[Change]:
    for sheet in play.all(Sheet):
        yield from changes_by_clock(play, sheet)


def _changed(play: Play, changes: list[Change]) -> Iterator[Changed]:
    histories: dict[tuple[str, str], list[Change]] = {}
    for change in changes:
        if change.kind not in LEFT_OUT and change.kind != LogEntry.stored_as:
            histories.setdefault((change.kind, change.id), []).append(change)
    for (kind, record_id), history in histories.items():
        held = play.hold(kind, record_id)
        model = type(held.record) if held else play.game.model(kind, {})
        # A change by the clock has a subject of its own, which is not the record's name.
        names = [change.subject for change in history if not change.by_clock]
        name = names[-1] if names or held is None else held.record.title
        if net := list(_net(play, model, history)):
            yield Changed(kind=kind, id=record_id, name=name, changes=net)


def _net(play: Play, model: type[Record], history: list[Change]) -> Iterator[NetChange]:
    """From how the record stood before its first change, and after its last."""
    start: Json = {}
    end: Json = {}
    made = history[0].path == [EXISTS] and history[0].new
    for change in reversed(history):
        # Something new starts from the values that it was made with.
        first_value = made and change.old is None and not change.line
        _set(start, change, change.new if first_value else ABSENT if change.added else change.old)
    for change in history:
        _set(end, change, change.new)
    if end.get(EXISTS) is False:  # Of what is gone, only its going is news.
        start, end = {EXISTS: start[EXISTS]}, {EXISTS: False}
    for path, new, old in differences(end, start):  # in the order that they first changed
        before = None if old is ABSENT else old
        after = None if new is ABSENT else new
        if before != after and (text := change_line(play, model, path, old, new)):
            yield NetChange(field=".".join(path), old=before, new=after, text=text)


def _set(values: Json, change: Change, value: object) -> None:
    for depth in range(1, len(change.path)):
        if not isinstance(reach(values, change.path[:depth]), dict):
            put(values, change.path[:depth], {})
    put(values, change.path, value if value is ABSENT else deepcopy(value))
