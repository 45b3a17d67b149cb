"""Undo: a new entry that reverses an old one. Both stay in the log."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, runtime_checkable

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import CampaignState, Member, Scene
from rules.clock import Clock
from rules.common.undo_clashes import by_hand, made, refuse_clashes, without_clashes
from rules.draft import shared_in
from rules.errors import Invalid, Refusal
from rules.fields import Json, Seq
from rules.log import EXISTS, UNDO, Audience, Change, LogEntry, target
from rules.patches import patched
from rules.paths import ABSENT, put, reach
from rules.people import Role
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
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
    quoted: str = Field("", description="The start of its text, if it was a roll or bookkeeping.")
    writer: str = Field("", description="Whose it was, if it was a post.")
    title: str = Field("", description="Of the action that made it.")

    def sentence(self) -> str:
        if self.writer:
            return _("A post by {name} is undone.", name=self.writer)
        if what := self.quoted or self.title:
            return _("This is undone: “{what}”", what=what)
        return _("Something is undone.")


@action(UNDO, _("Undo"), role=Role.GM)
def undo(play: Play, params: Undo) -> Undone:
    """Reverse an entry's changes, unless that would clash with what has happened since."""
    entry = play.entry(params.entry)
    changes = by_hand(entry)
    if any(change.kind == Member.stored_as for change in changes):
        raise Refusal(_("Who belongs to the campaign is changed on the Members page, not by undo."))
    if any(c.kind == CampaignState.stored_as and c.path == [EXISTS] for c in changes):
        raise Refusal(_("Making or deleting the campaign can't be undone here."))

    own = _to_reverse(play, changes)
    later = play.store.entries(about={*own, entry.target}, after=entry.seq)
    since = _by_target(change for each in later for change in each.changes)
    for key, changed in own.items():
        changed += _what_time_did_since(changed, since.get(key, []))
    if entry.action == "post":
        own = without_clashes(own, later)  # Its speaker may have moved on since.
    refuse_clashes(entry, own, later)
    with _keeping_time(play, changes, reversing=own):
        # All go at once, so that none of them is tidied up after another.
        for changed in filter(made, own.values()):
            play.held[changed[0].target].exists = False
        for changed in own.values():
            _reverse(play, changed)
    entry.undone_by = play.seq
    current = play.find(Scene, play.campaign.scene)
    if current and current.is_secret:  # It has become so since, or has just become so again.
        play.campaign.scene = None
    if play.scene and play.scene.is_secret and not entry.is_secret:
        play.scene_id = None
    made_by = play.game.all_actions.get(entry.action)
    return Undone(
        entry=entry.seq,
        quoted="" if _hide_again(play, entry, own) else _quoted(entry),
        writer=entry.voice if entry.action == "post" else "",
        title=_(made_by.title) if made_by else "",
    )


def _by_target(changes: Iterable[Change]) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    for change in changes:
        found.setdefault(change.target, []).append(change)
    return found


def _to_reverse(play: Play, changes: list[Change]) -> dict[str, list[Change]]:
    own = _by_target(change for change in changes if not _is_reading_of_clock(change))
    # What it made and is gone again, such as an answered request, needs no undoing.
    return {key: each for key, each in own.items() if not made(each) or _exists(play, each[0])}


def _what_time_did_since(own: list[Change], theirs: list[Change]) -> list[Change]:
    """If the clock went on from the entry's values, its work is put back too, to count afresh."""
    by_clock = [change.path for change in theirs if change.by_clock]
    if made(own) or not any(change.path in by_clock for change in own):
        return []
    first = {tuple(change.path): change for change in reversed(theirs)}
    ours = [change.path for change in own]
    return [c for c in first.values() if c.path in by_clock and c.path not in ours]


def _is_reading_of_clock(change: Change) -> bool:
    return change.kind == Clock.stored_as and change.path[0] in ("since", "ticks")


@contextmanager
def _keeping_time(play: Play, changes: list[Change], reversing: Container[str]) -> Iterator[None]:
    """Time that really passed stays passed, and a skip goes back only for what it touched."""
    of_clock = {c.path[0]: c for c in changes if c.kind == Clock.stored_as}
    reading = play.one(Clock).read(play.now) if of_clock else 0
    yield
    if of_clock.keys() == {"ticks"}:
        back = of_clock["ticks"].old - of_clock["ticks"].new
        models: tuple[type[Record], ...] = (Sheet, *play.game.records)
        for model in models:
            for record in play.all(model):
                if target(record.stored_as, record.id) not in reversing:
                    record.on_clock_moved(back)
        play.one(Clock).ticks += back
    elif of_clock:
        play.one(Clock).ticks, play.one(Clock).since = reading, play.now
    for key, held in list(play.held.items()):
        if key in reversing and held.exists:
            held.record.follow_rules(play)
            held.record.catch_up(play)


def _hide_again(play: Play, entry: LogEntry, own: dict[str, list[Change]]) -> bool:
    """What told a secret, or built on it while it was told, goes back into hiding with it."""
    told_to_few = entry.is_secret  # such as one player, or a private scene
    for key, changes in own.items():
        secret = play.held[key].record
        was_shown = any(change.path == ["audience"] for change in changes)
        if isinstance(secret, LogEntry) and secret.is_secret and was_shown:
            readers = secret.readers | ({secret.by: secret.by_name} if secret.by else {})
            for each in play.store.entries(about=[key], after=entry.seq - 1):
                _hide(play.find(LogEntry, each.id), secret.audience, readers)
    unveiling = play.game.all_actions.get(entry.action)
    if unveiling and unveiling.unveils:
        if told_to_few:
            entry.readers = {}
            entry.about = [each for each in entry.about if each != shared_in(entry.scene)]
        _hide(entry, Audience.GM, {})
        return True
    return _hide_edit(play, entry)


def _hide_edit(play: Play, entry: LogEntry) -> bool:
    """An edit that unticked Hidden or Private names what is now secret again."""
    for change in entry.changes:
        if change.path in (["hidden"], ["private"]) and change.old is True:
            sight, players = play.held[change.target].record.sight, play.players.values()
            still = {each.id: each.username for each in players if sight(each.actor)}
            if entry.is_secret:  # It was told to a private scene.
                entry.readers = {k: name for k, name in entry.readers.items() if k in still}
                entry.about = [each for each in entry.about if each != shared_in(entry.scene)]
            _hide(entry, Audience.GM, still)
            return True
    return False


def _hide(entry: LogEntry | None, audience: Audience, readers: dict[str, str]) -> None:
    if entry and not entry.is_secret:
        entry.audience = audience
        if audience is Audience.GM:
            entry.readers = {account: n for account, n in readers.items() if account != entry.by}


def _quoted(entry: LogEntry) -> str:
    """Only rolls and bookkeeping. Someone's words may be just what the GM wants gone."""
    is_bookkeeping = entry.rolls or any(change.line for change in entry.changes)
    if entry.action in (undo.name, "post") or not is_bookkeeping:
        return ""
    start = entry.text.partition("\n")[0][:LONGEST_QUOTE]
    return start if start == entry.text else f"{start}…"


def _exists(play: Play, change: Change) -> bool:
    return play.find_any(change.kind, change.id) is not None


def _reverse(play: Play, changes: list[Change]) -> None:
    held = play.hold(changes[0].kind, changes[0].id)
    assert held is not None  # Deleted records are kept.
    if made(changes):
        held.record.on_delete(play)
        return
    # From what was stored: time that has passed since counts afresh, on the restored values.
    data = parse(type(held.record), held.stored).stored()
    for change in reversed(changes):
        if change.path == [EXISTS]:
            held.exists = True
        elif change.path and (field := change.path[0]) in held.record.long_texts:
            data[field] = patched(data[field], change.old)
        elif change.path and _has_room(data, change.path):
            put(data, change.path, _old_value(data, change))
    before = held.record
    try:
        held.record = parse(play.game.model(before.stored_as, data), {**data, "id": before.id})
    except Invalid as fault:
        message = _(
            "Undoing that would leave {name} in an impossible state.", name=held.record.title
        )
        raise Refusal(f"{message} {fault.detail}") from None
    if isinstance(held.record, GuardsUndo):
        held.record.check_undo(play, before)


def _old_value(data: Json, change: Change) -> object:
    now = reach(data, change.path)
    if change.skipped and isinstance(now, list) and isinstance(change.old, list):
        return now[: change.skipped] + change.old
    return ABSENT if change.added else change.old


def _has_room(data: Json, path: list[str]) -> bool:
    """Whether the path runs through objects alone. One from an imported log may not."""
    steps = (reach(data, path[:depth]) for depth in range(1, len(path)))
    return all(each is ABSENT or isinstance(each, dict) for each in steps)
