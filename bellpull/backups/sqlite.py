"""SQLite's own backup: a copy of one moment, which holds no writer up."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

DATABASE = "bellpull.sqlite3"


def dump(archive: ZipFile) -> None:
    connection.ensure_connection()
    # Beside the data: the system's temporary folder may be small, or in memory.
    with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        file = Path(folder) / DATABASE
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
            _check(copy)
        archive.write(file, DATABASE)


def load(archive: ZipFile, migrations: list[tuple[str, str]]) -> None:
    with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        file = Path(folder) / DATABASE
        with archive.open(DATABASE) as packed, file.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(file)) as copy:
            _check(copy)
            connection.ensure_connection()
            copy.backup(connection.connection)  # in one transaction


def set_aside() -> Path:
    """Move a database that can't be read out of the way, with its write-ahead log."""
    connection.close()
    name = connection.settings_dict["NAME"]
    aside = f"{name}.damaged-{timezone.now():%Y%m%d-%H%M%S}"
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{name}{suffix}").exists():
            Path(f"{name}{suffix}").rename(f"{aside}{suffix}")
    return Path(aside)


def _check(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")
