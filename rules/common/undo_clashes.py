"""Whether what has happened since an entry stands in the way of undoing it."""

from rules.errors import Refusal
from rules.log import EXISTS, UNDO, Change, LogEntry
from rules.passages import opening_words
from rules.paths import overlap
from rules.text import _


def refuse_clashes(entry: LogEntry, own: dict[str, list[Change]], later: list[LogEntry]) -> None:
    """`own` holds the changes to reverse, by target."""
    # Whatever built on the entry itself, or on a record that it made, needs it to stand.
    relied_on = {entry.target, *(key for key, changes in own.items() if made(changes))}
    for each in reversed(_standing(entry, later)):
        if relied_on & set(each.about) or _collides(each, own):
            message = _("Entry {seq} has built on this since. Undo that one first: “{words}”")
            raise Refusal(message.format(seq=each.seq, words=opening_words(each.text)))


def without_clashes(own: dict[str, list[Change]], later: list[LogEntry]) -> dict[str, list[Change]]:
    """Less the moves between scenes, if anything has come after them."""
    moves = {
        key: changes
        for key, changes in own.items()
        if all(change.kind == "scene" or change.path == ["scene"] for change in changes)
    }
    overtaken = any(_collides(each, moves) for each in later)
    return {key: changes for key, changes in own.items() if not (overtaken and key in moves)}


def made(changes: list[Change]) -> bool:
    return any(change.path == [EXISTS] and change.new for change in changes)


def by_hand(entry: LogEntry) -> list[Change]:
    return [change for change in entry.changes if not change.by_clock]


def _standing(entry: LogEntry, later: list[LogEntry]) -> list[LogEntry]:
    """Less those that cancel out: an entry, and the one that undid it or took it back."""
    standing = {
        each.target: each
        for each in later
        if not (each.undone_by or (each.action == UNDO and each.result["entry"] >= entry.seq))
    }
    built_on = {key for each in standing.values() for key in each.about if key in standing}
    linked = [e for key, e in standing.items() if key in built_on or built_on & set(e.about)]
    changes = [change for each in linked for change in by_hand(each)]
    first = {(c.target, *c.path): _value(c.old) for c in reversed(changes)}
    last = {(c.target, *c.path): _value(c.new) for c in changes}
    for each in linked:
        places = [(c.target, *c.path) for c in by_hand(each)]
        if places and all(first[place] == last[place] for place in places):
            del standing[each.target]
    return list(standing.values())


def _value(stored: object) -> object:
    return None if stored in ([], {}) else stored  # Emptied is as good as never there.


def _collides(later: LogEntry, own: dict[str, list[Change]]) -> bool:
    return any(
        theirs.path == [EXISTS] or overlap(theirs.path, ours.path)
        for theirs in by_hand(later)
        for ours in own.get(theirs.target, ())
    )
