"""What a stretch of the log comes to, for one reader."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict, Field

from rules.campaign import CampaignState, Scene
from rules.fields import Model
from rules.log import EXISTS, LogEntry, target
from rules.people import Actor, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.visibility import SeenChange, SeenEntry, see_entry

ARROW = " → "
# The running of the campaign is not part of its story.
LEFT_OUT = (CampaignState.stored_as, Scene.stored_as, "session", "table")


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
    # A change by the clock has a subject of its own, which is not the record's name.
    changes = (change for entry in logged if entry.sight(play.actor) for change in entry.changes)
    names = {c.target: c.subject for c in changes if c.seen_by(play.actor) and not c.by_clock}
    standing = [entry for entry in seen if not entry.undone and entry.action != "undo"]
    scenes = (play.find(Scene, each) for each in dict.fromkeys(e.scene for e in standing))
    return Recap(
        entries=len(standing),
        rolls=sum(1 for entry in standing if entry.rolls),
        posts=sum(1 for entry in standing if entry.action == "post"),
        cast=list({e.speaker.id: e.speaker.name for e in standing if e.speaker}.values()),
        scenes=[scene.name for scene in scenes if scene],
        turning_points=[TurningPoint(seq=e.seq, text=e.text) for e in standing if e.seq in turning],
        # An undo's own changes cancel those of the entry that it undid.
        changed=sorted(_changed(seen, names), key=lambda each: each.kind != Sheet.stored_as),
    )


def _turns(entry: LogEntry, reader: Actor) -> bool:
    # What the clock changed is only recorded by the entry, whose text is about something else.
    done = (c for c in entry.changes if c.line and c.seen_by(reader) and not c.by_clock)
    statuses = (c for c in done if c.kind == Sheet.stored_as and c.path == ["status"])
    return entry.sight(reader) >= Sight.OPEN and any(statuses)


def _changed(entries: list[SeenEntry], names: dict[str, str]) -> Iterator[Changed]:
    histories: dict[tuple[str, str], dict[str, list[SeenChange]]] = {}
    for change in (change for entry in entries for change in entry.changes):
        if change.line and change.kind not in LEFT_OUT:
            record = (change.kind, change.id)
            histories.setdefault(record, {}).setdefault(change.field, []).append(change)
            names.setdefault(target(*record), change.subject)
    for (kind, record_id), fields in histories.items():
        existence = fields.get(EXISTS)
        if existence and not existence[-1].new:
            fields = {EXISTS: existence}  # Of what is gone, only its going is news.
        net = [
            _net(steps[0], steps[-1]) for steps in fields.values() if steps[0].old != steps[-1].new
        ]
        if net:
            yield Changed(kind=kind, id=record_id, name=names[target(kind, record_id)], changes=net)


def _net(first: SeenChange, last: SeenChange) -> NetChange:
    """From "Favor 3 → 5" and "Favor 9 → 7" comes "Favor 3 → 7"."""
    text = last.line
    if first.line.count(ARROW) == last.line.count(ARROW) == 1:
        text = first.line.partition(ARROW)[0] + ARROW + last.line.partition(ARROW)[2]
    return NetChange(field=last.field, old=first.old, new=last.new, text=text)
