"""Keeps commands and servers out of each other's way. A lock ends with its process."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

# PostgreSQL's advisory locks, which reach servers on other machines.
ALONE, SERVING = 0xBE11, 0xBE12


@contextmanager
def alone() -> Iterator[None]:
    """One command at a time changes or copies the tables, even among several servers."""
    with _explaining_faults(), _file_lock(settings.DATA_FOLDER / "migrate.lock"):
        _advise("pg_advisory_lock", ALONE)
        try:
            yield
        finally:
            _advise("pg_advisory_unlock", ALONE)


def serving() -> AbstractContextManager[None]:
    """Any number of servers may share PostgreSQL. On SQLite, one would not hear the other."""
    if connection.vendor == "postgresql":
        return _sharing_postgresql()
    return _sole_use_of_sqlite(
        f"{connection.settings_dict['NAME']} is already in use by another server, or a restore. "
        "Stop that, or set BELLPULL_DATA to another folder. Several servers need PostgreSQL."
    )


def no_server() -> AbstractContextManager[None]:
    """Refuses if a server is using the data, and keeps any from starting."""
    refusal = "A server, or another restore, is using this data. Stop it first."
    if connection.vendor == "postgresql":
        return _sole_use_of_postgresql(refusal)
    return _sole_use_of_sqlite(refusal)


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except DatabaseError as fault:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Can't open the database {name}: {fault}") from None


@contextmanager
def _sole_use_of_sqlite(refusal: str) -> Iterator[None]:
    try:
        held = _file_lock(Path(f"{connection.settings_dict['NAME']}.lock").resolve(), wait=False)
    except Timeout:
        raise CommandError(refusal) from None
    with held:
        yield


@contextmanager
def _sharing_postgresql() -> Iterator[None]:
    with _explaining_faults():
        _advise("pg_advisory_lock_shared", SERVING)
    try:
        yield
    finally:
        connection.close()


@contextmanager
def _sole_use_of_postgresql(refusal: str) -> Iterator[None]:
    with _explaining_faults():
        if not _advise("pg_try_advisory_lock", SERVING):
            raise CommandError(refusal)
    try:
        yield
    finally:
        with suppress(DatabaseError):  # A lost connection has let go already.
            _advise("pg_advisory_unlock", SERVING)


def _file_lock(file: Path, *, wait: bool = True) -> AbstractContextManager[object]:
    try:
        return FileLock(file).acquire(blocking=wait)
    except Timeout:
        raise
    except OSError as fault:
        raise CommandError(f"Can't use {file}: {fault.strerror}.") from None


def _advise(function: str, lock: int) -> object:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [lock])
        return cursor.fetchone()[0]
