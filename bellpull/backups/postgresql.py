"""Each table through COPY. Unlike pg_dump, that needs no program of the server's own version."""

from zipfile import ZipFile

from django.apps import apps
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor

from campaigns.snapshot import snapshot

FOLDER = "tables/"
CHUNK = 2**16

quote = connection.ops.quote_name


def dump(archive: ZipFile) -> None:
    with snapshot(), connection.cursor() as cursor:
        for table in _our_tables():
            with (
                archive.open(f"{FOLDER}{table}.csv", "w", force_zip64=True) as member,
                cursor.copy(f"COPY {quote(table)} TO STDOUT (FORMAT csv, HEADER)") as copy,
            ):
                for chunk in copy:
                    member.write(chunk)


def load(archive: ZipFile, migrations: list[tuple[str, str]]) -> None:
    """Builds the tables as they were then, and fills them: all of it, or none."""
    with transaction.atomic(), connection.cursor() as cursor:
        for table in _our_tables():
            cursor.execute(f"DROP TABLE {quote(table)} CASCADE")
        _build_tables(migrations)
        tables = _our_tables()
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


def _build_tables(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in every if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan)


def _resume_counting(cursor: CursorWrapper, table: str) -> None:
    for sequence in connection.introspection.get_sequences(cursor, table):
        highest = f"SELECT max({quote(sequence['column'])}) FROM {quote(table)}"
        cursor.execute(f"SELECT setval(%s, ({highest}))", [sequence["name"]])


def _our_tables() -> list[str]:
    """By prefix, since before an upgrade the tables are not yet those of today's models."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs() if app.models))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
