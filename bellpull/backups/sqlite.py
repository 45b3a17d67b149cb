"""SQLite's own backup: a copy of one moment, which holds no writer up."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone

from bellpull.backups.installation import FIRST_MIGRATION, Installation

DATABASE = "bellpull.sqlite3"


def open_even_if_full() -> None:
    """The first to open a database makes a file to share it by, unless it shares with nobody."""
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as trial:
            trial.execute("PRAGMA schema_version")
    except sqlite3.Error as fault:
        if fault.sqlite_errorcode != sqlite3.SQLITE_IOERR_SHMSIZE:
            return  # Django meets the same fault, and it is reported then.
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"


def dump(archive: ZipFile, scratch: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(scratch / DATABASE)) as copy:
        connection.connection.backup(copy)
        _check(copy)
    archive.write(scratch / DATABASE, DATABASE)


def installation_in(archive: ZipFile, scratch: Path) -> Installation:
    with _unpacked(archive, scratch) as copy:
        first = "SELECT applied FROM django_migrations WHERE app = ? AND name = ?"
        [accounts] = copy.execute("SELECT count(*) FROM bellpull_user").fetchone()
        [applied] = copy.execute(first, FIRST_MIGRATION).fetchone()
    return Installation(made_at=datetime.fromisoformat(f"{applied}Z"), accounts=accounts)


def load(archive: ZipFile, migrations: list[tuple[str, str]], scratch: Path) -> None:
    with _unpacked(archive, scratch) as copy:
        _check(copy)
        connection.ensure_connection()
        copy.backup(connection.connection)  # in one transaction


def _unpacked(archive: ZipFile, scratch: Path) -> closing[sqlite3.Connection]:
    with archive.open(DATABASE) as packed, (scratch / DATABASE).open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
    return closing(sqlite3.connect(scratch / DATABASE))


def is_sound() -> bool:
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except OperationalError:
        raise  # Locked or out of reach, which is not damage.
    except DatabaseError:
        return False


def set_aside() -> Path:
    """Move a database that can't be read out of the way, with its write-ahead log."""
    connection.close()
    name = connection.settings_dict["NAME"]
    aside = f"{name}.damaged-{timezone.now():%Y%m%d-%H%M%S-%f}"
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{name}{suffix}").exists():
            Path(f"{name}{suffix}").rename(f"{aside}{suffix}")
    return Path(aside)


def _check(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")
