"""Gets the database ready, so that every command works on an empty data folder."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock


def prepare() -> Path | None:
    """Migrate if need be. Returns the backup that was taken first, if there was data to keep."""
    try:
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            executor = MigrationExecutor(connection)
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return None
            worth_keeping = executor.loader.applied_migrations and connection.vendor == "sqlite"
            backup = _back_up() if worth_keeping else None
            call_command("migrate", verbosity=0, interactive=False)
            return backup
    except DatabaseError as fault:
        raise CommandError(f"Can't open the database: {fault}") from None


def _back_up() -> Path:
    file: Path = settings.DATA_FOLDER / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(file)) as copy:
        connection.connection.backup(copy)
    return file
