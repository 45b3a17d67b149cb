"""What play takes for granted about its own records and entries, checked on imported ones."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, get_args

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from bellpull.archive.format import ID, Stored
from rules.campaign import WEEK, CampaignState, Member
from rules.clock import Clock
from rules.common.approval import Waiting
from rules.dice import Roll
from rules.errors import Invalid
from rules.game import Game
from rules.log import EXISTS, Change, LogEntry
from rules.records import Record
from rules.sheets import Sheet
from rules.validation import explain, faults

M = TypeVar("M", bound=BaseModel)

YEARS = range(100, 9001)
LARGEST_NUMBER = 2**53
ACTION = re.compile(r"[a-z0-9-]{1,29}(/[a-z0-9-]{1,30})?")
IS_ID = re.compile(ID).fullmatch
# All that a later action changes in an entry. Undo would put any other change back unchecked.
AMENDABLE = {"text", "history", "deleted", "audience", "readers", "revealed_by", "undone_by"}
AMENDABLE |= {"about", "cited", "secrets", "reactions"}
AMENDABLE_RESULTS = (["result", "text"], ["result", "source"])


def validated(model: type[M], data: object) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explain(error.errors()) from None


def checked_record(game: Game, stored: Stored) -> Record:
    model = game.model(stored.stored_as, stored.data)
    if stored.schema_version > model.schema_version:
        raise Invalid(_("A newer Bellpull wrote this. Upgrade this server first."))
    data = model.upgrade(stored.data, stored.schema_version)
    record = validated(model, data | {"id": stored.id})
    _check_years([stored.created_at, stored.deleted_at])
    _check_range(record)
    return record


def _check_years(times: Iterable[datetime | None]) -> None:
    """For times that a server's clock gave. One that a person typed may be in any year."""
    if any(each and each.year not in YEARS for each in times):
        raise Invalid(_("This time needs a year from 100 to 9000."))


def _check_range(value: object) -> None:
    """Sums on times and numbers must not overflow later."""
    if isinstance(value, datetime) and value.tzinfo is None:
        raise Invalid(_("A time needs its zone."))
    if isinstance(value, Clock):
        _check_years([value.since])
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise Invalid(_("This holds a number that is too large."))
    if isinstance(value, Clock) and value.minute_seconds is not None:
        _require("minute_seconds", 1 <= value.minute_seconds <= WEEK)
    inner = vars(value) if isinstance(value, BaseModel) else value
    if isinstance(inner, dict | list):
        for each in inner.values() if isinstance(inner, dict) else inner:
            _check_range(each)


def check_entry(game: Game, entry: LogEntry, kinds: Mapping[str, str], last: int) -> None:
    """`kinds` has the `stored_as` of each record that was imported."""
    times = [entry.at, *(each.until for each in entry.history)]
    _check_range(times)
    _check_years(times)
    _require("action", ACTION.fullmatch(entry.action))
    _require("by_name", len(entry.by_name) <= 150)
    _require("scene", entry.scene is None or kinds.get(entry.scene) == "scene")
    _require("about", all(len(each) <= 100 for each in entry.about))
    _require("undone_by", entry.undone_by is None or entry.seq < entry.undone_by <= last)
    _require("revealed_by", entry.revealed_by is None or entry.seq < entry.revealed_by <= last)
    _require("rolls", all(map(_could_be_rolled, entry.rolls)))
    if speaker := entry.speaker:
        _require("speaker.id", kinds.get(speaker.id) == Sheet.stored_as)
        _require("speaker.portrait", speaker.portrait is None or IS_ID(speaker.portrait))
    for index, change in enumerate(entry.changes):
        _require(f"changes.{index}", _could_be_changed(game, entry, change, kinds))
        _check_undoable(change, entry)
    if action := game.all_actions.get(entry.action):
        # Only a player's action can wait for the GM, and then that is all its result says.
        waited = action.role != "gm" and entry.result.keys() == Waiting.model_fields.keys()
        _check_result(Waiting if waited else action.result, entry)


def _could_be_rolled(roll: Roll) -> bool:
    return all(1 <= die.value <= die.sides for die in roll.dice if die.sides == 6)


def _could_be_changed(
    game: Game, entry: LogEntry, change: Change, kinds: Mapping[str, str]
) -> bool:
    if not change.path:
        return False
    if change.kind == Member.stored_as:
        return True  # Undo leaves these alone.
    if change.kind == LogEntry.stored_as:
        earlier = re.fullmatch("[1-9][0-9]{0,9}", change.id) and int(change.id) < entry.seq
        return bool(earlier) and (change.path[0] in AMENDABLE or change.path in AMENDABLE_RESULTS)
    if kinds.get(change.id) != change.kind:
        return False
    if change.kind == Sheet.stored_as:
        return change.path != ["portrait"] or not change.old or bool(IS_ID(str(change.old)))
    if change.path == [EXISTS] and game.all_records[change.kind].single:
        # They come and go with the campaign, which undo refuses to touch.
        return any(c.kind == CampaignState.stored_as and c.path == [EXISTS] for c in entry.changes)
    return True


def _check_undoable(change: Change, entry: LogEntry) -> None:
    """Undo checks what it puts back against the record's model, which sets no range for these."""
    if change.old is None or change.path == [EXISTS]:
        return
    if change.kind == Clock.stored_as:
        any_clock = {"since": entry.at, "minute_seconds": None}
        _check_range(validated(Clock, any_clock | {change.path[0]: change.old}))
    elif change.kind == LogEntry.stored_as and change.path[0] in ("undone_by", "revealed_by"):
        _require(change.path[0], isinstance(change.old, int) and 0 < change.old < entry.seq)


def _check_result(model: type[BaseModel], entry: LogEntry) -> None:
    """Rules read earlier results, so each must have its fields, and of the right types."""
    try:
        model.model_validate_json(to_json(entry.result), strict=True, extra="ignore")
    except ValidationError as error:
        unlogged = _unlogged(model)
        wrong = [
            each
            for each in error.errors()
            if not (each["type"] == "missing" and each["loc"][-1] in unlogged)
        ]
        if wrong:
            raise explain(wrong, within="result") from None


@cache
def _unlogged(model: type[BaseModel]) -> frozenset[str]:
    return _unlogged_fields(model)


def _unlogged_fields(annotation: Any) -> frozenset[str]:
    """Some fields only serve a result's sentence, and are never stored."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        own = frozenset(name for name, field in fields.items() if field.exclude)
        return own.union(*(_unlogged_fields(field.annotation) for field in fields.values()))
    inner = (each for each in get_args(annotation) if isinstance(each, type) or get_args(each))
    return frozenset[str]().union(*map(_unlogged_fields, inner))


def _require(field: str, holds: object) -> None:
    if not holds:
        raise faults({field: [_("This doesn't fit the rest of the campaign.")]})
