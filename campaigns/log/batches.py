"""Reads a run of the log's entries. It stays small, and one bad row doesn't spoil it."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from pydantic import ValidationError

from campaigns.models import Entry
from rules.log import Audience, Earlier, LogEntry

logger = logging.getLogger(__name__)

HEAVIEST = 2_000_000  # characters: twice a page of the longest posts
WEIGHT_OF_A_DIE = 80
ROWS_AT_ONCE = 10
UNREADABLE = "unreadable"  # stands for the action of an entry that is down to its text
QUOTED = (
    *("campaign_id", "seq", "action", "at", "by_id", "by_name", "scene"),
    *("audience", "readers", "speaker", "text", "undone_by"),
)


class Run(NamedTuple):
    entries: list[LogEntry]
    more: bool


def read_run(
    rows: QuerySet[Entry, Any], limit: int, *, history: bool, heaviest: int = HEAVIEST
) -> Run:
    """Up to `limit` entries, and fewer if they are huge.

    Without `history`, a post's earlier texts stay in the database, and one blank stands for them.
    """
    if not history:
        rows = rows.defer("history").annotate(edited=~Q(history=[]))
    entries: list[LogEntry] = []
    weight, more, campaign_id = 0, False, ""
    for row in rows.defer("searchable", "searchable_secrets")[: limit + 1].iterator(ROWS_AT_ONCE):
        if len(entries) == limit or weight > heaviest:
            more = True
            break
        if not history:
            blank = Earlier(text="", until=row.at, changed_by="")
            row.history = [blank] if row.edited else []
        entries.append(readable(row))
        weight, campaign_id = weight + _weight(entries[-1]), row.campaign_id
    fetch_quoted(campaign_id, entries)
    return Run(entries, more)


def fetch_quoted(campaign_id: str, entries: list[LogEntry]) -> None:
    """Give each reply what it answers, as that stands now: its words, and who may read them."""
    replies = [entry for entry in entries if entry.reply_to and not entry.quoted]
    if replies:
        answered = {each.reply_to or 0 for each in replies}
        rows = Entry.objects.filter(campaign=campaign_id, seq__in=answered)
        found = {row["seq"]: readable(Entry(**row)) for row in rows.values(*QUOTED)}
        for reply in replies:
            reply.quoted = found.get(reply.reply_to)


def readable(row: Entry) -> LogEntry:
    try:
        return row.as_record()
    except ValidationError:
        logger.exception("Entry %s of campaign %s can't be read.", row.seq, row.campaign_id)
    kept = ("campaign_id", "seq", "at", "by_id", "by_name", "scene", "text", "note", "undone_by")
    bare = Entry(action=UNREADABLE, **{name: getattr(row, name) for name in kept})
    bare.audience, bare.readers = row.audience, row.readers
    with suppress(ValidationError):
        return bare.as_record()
    bare.audience, bare.readers = Audience.BLIND, {}  # Who may read it is what's damaged.
    return bare.as_record()


def text_only(entry: LogEntry) -> LogEntry:
    """For the same readers."""
    emptied: dict[str, object] = {"rolls": [], "result": {}, "changes": [], "history": []}
    emptied |= {"secrets": [], "quoted": None}
    return entry.model_copy(update=emptied | {"action": UNREADABLE})


def _weight(entry: LogEntry) -> int:
    return (
        len(entry.text)
        + sum(len(roll.dice) for roll in entry.rolls) * WEIGHT_OF_A_DIE
        + sum(len(str(change.old)) + len(str(change.new)) for change in entry.changes)
        + sum(len(each.text) + len(each.source) for each in entry.secrets)
        + sum(len(r.dice) for each in entry.secrets for r in each.rolls) * WEIGHT_OF_A_DIE
        + sum(len(earlier.text) for earlier in entry.history)
    )


BATCH = 200


def in_batches(entries: QuerySet[Entry, Any], *, history: bool) -> Iterator[list[LogEntry]]:
    """Oldest first. Each batch is found by the index, so a long log costs no more for each."""
    after, ordered = 0, entries.order_by("seq")
    while batch := read_run(ordered.filter(seq__gt=after), BATCH, history=history).entries:
        yield batch
        after = batch[-1].seq
