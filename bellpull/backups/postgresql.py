"""Each table through COPY. Unlike pg_dump, that needs no program of the server's own version."""

import csv
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path
from zipfile import ZipFile

from django.core.management import CommandError
from django.db import InternalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor

from bellpull.backups.installation import FIRST_MIGRATION, Installation
from bellpull.backups.tables import our_tables
from campaigns.transactions import snapshot

FOLDER = "tables/"
CHUNK = 2**16

quote = connection.ops.quote_name


def dump(archive: ZipFile, scratch: Path) -> None:
    with snapshot(), connection.cursor() as cursor:
        for table in our_tables():
            with (
                archive.open(f"{FOLDER}{table}.csv", "w", force_zip64=True) as member,
                cursor.copy(f"COPY {quote(table)} TO STDOUT (FORMAT csv, HEADER)") as copy,
            ):
                for chunk in copy:
                    member.write(chunk)


def installation_in(archive: ZipFile, scratch: Path) -> Installation:
    migrations = _rows(archive, "django_migrations")
    applied = {(row["app"], row["name"]): row["applied"] for row in migrations}
    return Installation(
        made_at=datetime.fromisoformat(applied[FIRST_MIGRATION]),
        accounts=len(_rows(archive, "bellpull_user")),
    )


def _rows(archive: ZipFile, table: str) -> list[dict[str, str]]:
    with TextIOWrapper(archive.open(f"{FOLDER}{table}.csv"), "utf-8", newline="") as text:
        return list(csv.DictReader(text))


def load(archive: ZipFile, migrations: list[tuple[str, str]], scratch: Path) -> None:
    """Builds the tables as they were then, and fills them: all of it, or none."""
    with transaction.atomic(), connection.cursor() as cursor:
        if tables := our_tables():
            _drop(cursor, tables)
        _build_tables(migrations)
        tables = our_tables()
        cursor.execute(f"TRUNCATE {', '.join(map(quote, tables))}")
        for table in tables:
            with archive.open(f"{FOLDER}{table}.csv") as member:
                columns = ", ".join(map(quote, member.readline().decode().strip().split(",")))
                with cursor.copy(
                    f"COPY {quote(table)} ({columns}) FROM STDIN (FORMAT csv)"
                ) as copy:
                    while chunk := member.read(CHUNK):
                        copy.write(chunk)
            _resume_counting(cursor, table)


def _drop(cursor: CursorWrapper, tables: list[str]) -> None:
    """With no CASCADE, which would take someone else's views and foreign keys along."""
    try:
        cursor.execute(f"DROP TABLE {', '.join(map(quote, tables))}")
    except InternalError as fault:
        dependents = fault.__cause__.diag.message_detail  # type: ignore[union-attr]
        raise CommandError(
            "Nothing was restored: something that Bellpull didn't make depends on its tables. "
            f"Remove that first, or restore into an empty database.\n{dependents}"
        ) from None


def _build_tables(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in every if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan)


def _resume_counting(cursor: CursorWrapper, table: str) -> None:
    for sequence in connection.introspection.get_sequences(cursor, table):
        highest = f"SELECT max({quote(sequence['column'])}) FROM {quote(table)}"
        cursor.execute(f"SELECT setval(%s, ({highest}))", [sequence["name"]])
