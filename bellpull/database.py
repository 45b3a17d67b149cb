"""Gets the database ready, so that every command works on an empty data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from bellpull.backups.files import keep_a_copy

ADVISORY_LOCK = 0xBE11


def prepare() -> Path | None:
    """Migrate if need be. Returns the backup that was taken first, if there was data to keep."""
    with alone():
        if is_up_to_date():
            return None
        backup = keep_a_copy("upgrade") if has_tables() else None
        call_command(migrate.Command(), verbosity=0, interactive=False)
        return backup


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def has_tables() -> bool:
    return bool(MigrationExecutor(connection).loader.applied_migrations)


@contextmanager
def alone() -> Iterator[None]:
    """One command at a time changes or copies the tables, even among several servers."""
    try:
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            _advise("pg_advisory_lock")
            try:
                yield
            finally:
                _advise("pg_advisory_unlock")
    except DatabaseError as fault:
        raise CommandError(f"Can't open the database: {fault}") from None


def _advise(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [ADVISORY_LOCK])
