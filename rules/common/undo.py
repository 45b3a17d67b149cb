"""Undo: a new entry that reverses an old one. Both stay in the log."""

from typing import Any, Protocol, runtime_checkable

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import CampaignState, Member
from rules.errors import Invalid, Refusal
from rules.fields import Json, Seq
from rules.log import EXISTS, Change, LogEntry, target
from rules.paths import ABSENT, overlap, put, reach
from rules.people import Role
from rules.play import Play
from rules.text import _
from rules.validation import parse

LONGEST_QUOTE = 120


@runtime_checkable
class GuardsUndo(Protocol):
    """A record with something in it that is not the GM's to put back."""

    def check_undo(self, play: Play, before: Any) -> None: ...


class Undo(Params):
    entry: Seq = Field(title=_("Entry"))


class Undone(Result):
    entry: int
    quoted: str = Field(exclude=True)

    def sentence(self) -> str:
        said = _("Entry {seq} is undone.", seq=self.entry)
        return f"{said} “{self.quoted}”" if self.quoted else said


@action("undo", _("Undo"), role=Role.GM)
def undo(play: Play, params: Undo) -> Undone:
    """Reverse an entry's changes, unless that would clash with what has happened since."""
    entry = play.entry(params.entry)
    changes = [change for change in entry.changes if not change.by_clock]
    if any(change.kind == Member.stored_as for change in changes):
        raise Refusal(_("Who belongs to the campaign is changed on the Members page, not by undo."))
    if any(c.kind == CampaignState.stored_as and c.path == [EXISTS] for c in changes):
        raise Refusal(_("Making or deleting the campaign can't be undone here."))

    by_target: dict[str, list[Change]] = {}
    for change in changes:
        by_target.setdefault(change.target, []).append(change)
    # What it made and is gone again, such as an answered request, needs no undoing.
    by_target = {
        key: own for key, own in by_target.items() if not _made(own) or _exists(play, own[0])
    }
    _refuse_clashes(play, entry, by_target)
    for own in by_target.values():
        _reverse(play, own)
    # Only now, as the clock itself may have been put back.
    for key in by_target:
        if play.held[key].exists:
            play.held[key].record.catch_up(play)
    entry.undone_by = play.seq
    return Undone(entry=entry.seq, quoted=_quoted(entry))


def _quoted(entry: LogEntry) -> str:
    """Only rolls and bookkeeping. Someone's words may be just what the GM wants gone."""
    is_bookkeeping = entry.rolls or any(change.line for change in entry.changes)
    if entry.action in (undo.name, "post") or not is_bookkeeping:
        return ""
    return entry.text if len(entry.text) <= LONGEST_QUOTE else f"{entry.text[:LONGEST_QUOTE]}…"


def _made(changes: list[Change]) -> bool:
    return any(change.path == [EXISTS] and change.new for change in changes)


def _exists(play: Play, change: Change) -> bool:
    return play.find_any(change.kind, change.id) is not None


def _refuse_clashes(play: Play, entry: LogEntry, by_target: dict[str, list[Change]]) -> None:
    # Whatever built on the entry itself, or on a record that it made, needs it to stand.
    relied_on = {target(entry.stored_as, entry.id)}
    relied_on |= {key for key, own in by_target.items() if _made(own)}
    for later in reversed(play.store.entries(about={*by_target, *relied_on}, after=entry.seq)):
        cancels_out = later.undone_by or (
            later.action == undo.name and later.result["entry"] >= entry.seq
        )
        if not cancels_out and (relied_on & set(later.about) or _collides(later, by_target)):
            raise Refusal(
                _(
                    "Entry {later} has built on entry {seq} since. Undo that one first.",
                    later=later.seq,
                    seq=entry.seq,
                )
            )


def _collides(later: LogEntry, by_target: dict[str, list[Change]]) -> bool:
    return any(
        theirs.path == [EXISTS] or overlap(theirs.path, ours.path)
        for theirs in later.changes
        if not theirs.by_clock
        for ours in by_target.get(theirs.target, ())
    )


def _reverse(play: Play, changes: list[Change]) -> None:
    held = play.hold(changes[0].kind, changes[0].id)
    assert held is not None  # Deleted records are kept.
    if _made(changes):
        held.exists = False
        held.record.on_delete(play)
        return
    # From what was stored: time that has passed since counts afresh, on the restored values.
    data = parse(type(held.record), held.stored).stored()
    for change in reversed(changes):
        if change.path == [EXISTS]:
            held.exists = True
        elif change.path and _has_room(data, change.path):
            put(data, change.path, ABSENT if change.added else change.old)
    before = held.record
    try:
        held.record = parse(type(held.record), {**data, "id": held.record.id})
    except Invalid as fault:
        message = _(
            "Undoing that would leave {name} in an impossible state.", name=held.record.title
        )
        raise Refusal(f"{message} {fault.detail}") from None
    if isinstance(held.record, GuardsUndo):
        held.record.check_undo(play, before)


def _has_room(data: Json, path: list[str]) -> bool:
    """Whether the path runs through objects alone. One from an imported log may not."""
    steps = (reach(data, path[:depth]) for depth in range(1, len(path)))
    return all(each is ABSENT or isinstance(each, dict) for each in steps)
