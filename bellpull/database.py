"""Gets the database ready, so that every command works on an empty data folder."""

from pathlib import Path

from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from bellpull.backups.files import keep_a_copy
from bellpull.backups.installation import made_at
from bellpull.backups.tables import other_django_apps
from bellpull.locks import alone


def prepare() -> Path | None:
    """Migrate if need be. Returns the backup that was taken first, if there was data to keep."""
    with alone():
        if is_up_to_date():
            return None
        check_fit_to_start()
        backup = keep_a_copy("upgrade") if has_tables() else None
        call_command(migrate.Command(), verbosity=0, interactive=False)
        return backup


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def has_tables() -> bool:
    return bool(MigrationExecutor(connection).loader.applied_migrations)


def check_fit_to_start() -> None:
    """A database that Bellpull already lives in must go on opening, whatever it is like."""
    if made_at() is None:
        check_fit()


def check_fit() -> None:
    if fault := encoding_fault():
        raise CommandError(fault)
    if apps := other_django_apps():
        raise CommandError(
            f"Another Django program uses this database (it has {', '.join(apps)}), and the two "
            "would share tables. Give Bellpull a database of its own."
        )


def encoding_fault() -> str:
    if connection.vendor != "postgresql":
        return ""
    connection.ensure_connection()
    encoding = connection.connection.info.parameter_status("server_encoding")
    if encoding == "UTF8":
        return ""
    return (
        f"This database's encoding is {encoding}, which can't hold all that players type. "
        "Make one with `createdb --encoding UTF8 --template template0 NAME`."
    )
