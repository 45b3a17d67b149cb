"""What a stretch of the log comes to, for one reader."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ConfigDict, Field

from rules.campaign import CampaignState, Scene
from rules.change_lines import change_line
from rules.changes import changes_by_clock
from rules.fields import Model
from rules.log import UNDO, Change, LogEntry
from rules.net_change import Difference, NetHistory, or_none
from rules.people import Actor, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.visibility import see_entry

# The running of the campaign is not part of its story.
LEFT_OUT = (CampaignState.stored_as, Scene.stored_as, "session", "table", "member", "entry")
READ_AT_ONCE = 1000

Key = tuple[str, str]  # a record's kind and id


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
    return RunningRecap(first, last).up_to_date(play)


class _Counted(NamedTuple):
    """What is counted of an entry that stands."""

    rolled: bool
    posted: bool
    speaker: tuple[str, str] | None  # id and name
    scene: str | None
    turning_point: TurningPoint | None


@dataclass
class _Tally:
    entries: int = 0
    rolls: int = 0
    posts: int = 0
    cast: dict[str, str] = field(default_factory=dict)
    scenes: dict[str | None, None] = field(default_factory=dict)
    turning_points: list[TurningPoint] = field(default_factory=list)

    def add(self, counted: _Counted) -> None:
        self.entries += 1
        self.rolls += counted.rolled
        self.posts += counted.posted
        self.scenes[counted.scene] = None
        if counted.speaker:
            self.cast.update([counted.speaker])
        if counted.turning_point:
            self.turning_points.append(counted.turning_point)


class RunningRecap:
    """One reader's recap, which reads on from where it had got to in the log."""

    def __init__(self, first: int, last: int | None) -> None:
        self.first, self.last = first, last
        self.place = max(first, 0)
        self.size = 1000  # roughly, in bytes
        # By `seq`, since a later entry may undo, edit, reveal or hide any of them.
        self._counted: dict[int, _Counted | None] = {}
        self._alike: dict[_Counted, _Counted] = {}  # Most are alike, and can share their room.
        self._tally = _Tally()
        self._histories: dict[Key, NetHistory] = {}
        self._order: dict[Key, int] = {}
        self._differences: dict[Key, list[Difference]] = {}  # of those that have any

    def up_to_date(self, play: Play) -> Recap:
        now = play.seq - 1
        # An entry is read as it stands, so a first reading needs none from after the end.
        until = min(now, self.last) if self.last and not self._counted else now
        for after in range(self.place, until, READ_AT_ONCE):
            before = min(after + READ_AT_ONCE, until) + 1
            self._read(play, play.store.entries(after=after, before=before))
        self.place = max(self.place, now)

        tally, known = self._tally, {scene.id: scene for scene in play.visible(Scene)}
        return Recap(
            entries=tally.entries,
            rolls=tally.rolls,
            posts=tally.posts,
            cast=list(tally.cast.values()),
            scenes=[known[each].name for each in tally.scenes if each in known],
            turning_points=tally.turning_points,
            changed=sorted(self._changed(play), key=lambda each: each.kind != Sheet.stored_as),
        )

    def _read(self, play: Play, entries: list[LogEntry]) -> None:
        inside = [entry for entry in entries if self.last is None or entry.seq <= self.last]
        self.size += 100 * len(inside)
        for entry in inside:
            if counted := self._count(play, entry):
                self._tally.add(counted)
        # A sheet shows its true numbers, so a change counts even if its entry is secret.
        for key, changes in _by_record(play, (c for e in inside for c in e.changes)).items():
            self._follow(key, changes)
        self._count_again(play, [c for entry in entries for c in entry.changes])

    def _count(self, play: Play, entry: LogEntry) -> _Counted | None:
        counted = _counted(play, entry)
        if counted and counted.turning_point:
            self.size += 800 + len(entry.text)
        elif counted:
            counted = self._alike.setdefault(counted, counted)
        self._counted[entry.seq] = counted
        return counted

    def _count_again(self, play: Play, changes: list[Change]) -> None:
        """The entries that these changes amend, if they were read before the amendment."""
        named = {c.id for c in changes if c.kind == LogEntry.stored_as and c.id.isdecimal()}
        amended = (seq for seq in map(int, named) if seq <= self.place and seq in self._counted)
        before = {seq: self._counted[seq] for seq in amended}
        for seq in before:
            for entry in play.store.entries(after=seq - 1, before=seq + 1):
                self._count(play, entry)
        # Most edits and all reactions leave the tally as it is.
        if any(self._counted[seq] != was for seq, was in before.items()):
            self._tally = _Tally()
            for counted in filter(None, self._counted.values()):
                self._tally.add(counted)

    def _follow(self, key: Key, changes: list[Change]) -> None:
        self._order.setdefault(key, len(self._order))
        history = self._histories.setdefault(key, NetHistory())
        self.size -= history.size
        for change in changes:
            history.add(change)
        self.size += history.size
        self._differences[key] = history.differences()
        if not self._differences[key]:
            del self._differences[key]

    def _changed(self, play: Play) -> Iterator[Changed]:
        found = {key: (self._histories[key].name, net) for key, net in self._differences.items()}
        sheets = play.all(Sheet)
        unstored = () if self.last else (c for s in sheets for c in changes_by_clock(play, s))
        for key, changes in _by_record(play, unstored).items():
            history = self._histories.get(key, NetHistory()).copy()
            for change in changes:
                history.add(change)
            found[key] = history.name, history.differences()
        for key in sorted(found, key=lambda key: self._order.get(key, len(self._order))):
            if changed := _in_words(play, key, *found[key]):
                yield changed


def _counted(play: Play, entry: LogEntry) -> _Counted | None:
    seen, memorable = see_entry(entry, play.actor), play.game.memorable
    if seen is None or seen.undone or seen.quiet or seen.action == UNDO:
        return None
    turns = _turns(entry, play.actor) or (memorable and seen.whole and memorable(seen))
    return _Counted(
        rolled=bool(seen.rolls),
        posted=seen.action == "post",
        speaker=(seen.speaker.id, seen.speaker.name) if seen.speaker else None,
        scene=seen.scene,
        turning_point=TurningPoint(seq=seen.seq, text=seen.text) if turns else None,
    )


def _turns(entry: LogEntry, reader: Actor) -> bool:
    # What the clock changed is only recorded by the entry, whose text is about something else.
    done = (c for c in entry.changes if c.line and c.seen_by(reader) and not c.by_clock)
    statuses = (c for c in done if c.kind == Sheet.stored_as and c.path == ["status"])
    return entry.sight(reader) >= Sight.OPEN and any(statuses)


def _by_record(play: Play, changes: Iterable[Change]) -> dict[Key, list[Change]]:
    """Those that the reader may see, and that a recap tells of."""
    untold = {*LEFT_OUT, *(k for k, model in play.game.all_records.items() if not model.narrated)}
    found: dict[Key, list[Change]] = {}
    for change in changes:
        if change.kind not in untold and change.seen_by(play.actor):
            found.setdefault((change.kind, change.id), []).append(change)
    return found


def _in_words(play: Play, key: Key, name: str | None, net: list[Difference]) -> Changed | None:
    kind, record_id = key
    held = play.hold(kind, record_id)
    model = type(held.record) if held else play.game.model(kind, {})
    changes = [
        NetChange(field=".".join(path), old=or_none(old), new=or_none(new), text=text)
        for path, old, new in net
        if (text := change_line(play, model, path, old, new))
    ]
    name = name or (held.record.title if held else "")
    return Changed(kind=kind, id=record_id, name=name, changes=changes) if changes else None
