"""Long reads that see one moment, and hold no writer up."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from campaigns.log.batches import read_run
from campaigns.models import Entry
from rules.log import LogEntry

BATCH = 200


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic`, which is set to take the write lock at once.
        _run("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def in_batches(entries: QuerySet[Entry, Any], *, history: bool) -> Iterator[list[LogEntry]]:
    """Oldest first. Each batch is found by the index, so a long log costs no more for each."""
    after, ordered = 0, entries.order_by("seq")
    while batch := read_run(ordered.filter(seq__gt=after), BATCH, history=history).entries:
        yield batch
        after = batch[-1].seq


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
