"""A backup is one zip: the database, portraits and all, and the secret key."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from pydantic import BaseModel

from bellpull import __version__
from bellpull.backups import postgresql, sqlite
from bellpull.backups.drafts import put_in_place, scratch_folder
from bellpull.backups.installation import Installation, this_installation
from bellpull.ownership import give

MANIFEST, SECRET_KEY = "backup.json", "secret-key"
ENGINES = {"sqlite": sqlite, "postgresql": postgresql}
FAULTS = (OSError, DatabaseError, sqlite3.Error, BadZipFile, zlib.error, EOFError, KeyError)


class Manifest(BaseModel):
    format: Literal["bellpull-backup"] = "bellpull-backup"
    version: Literal[1] = 1
    written_by: str
    taken_at: str
    database: str
    migrations: list[tuple[str, str]]
    installation: Installation | None = None  # The first release did not write it.


def back_up(file: Path) -> None:
    manifest = Manifest(
        written_by=f"Bellpull {__version__}",
        taken_at=timezone.now().isoformat(timespec="seconds"),
        database=connection.vendor,
        migrations=sorted(MigrationLoader(connection).applied_migrations),
        installation=this_installation(),
    )
    key = settings.DATA_FOLDER / SECRET_KEY
    # All is written beside the backup, since the data's own disk may be full.
    with _reporting(f"Can't back up to {file}"), scratch_folder(file.parent) as scratch:
        draft = scratch / "backup.zip"
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            if key.exists():
                archive.write(key, SECRET_KEY)
            ENGINES[connection.vendor].dump(archive, scratch)
        put_in_place(draft, file)


def installation_of(file: Path, manifest: Manifest) -> Installation:
    """Whose backup it is. If it doesn't say, its tables do."""
    if manifest.installation:
        return manifest.installation
    with (
        _reporting(f"Can't tell whose backup {file} is"),
        scratch_folder(file.parent) as scratch,
        ZipFile(file) as archive,
    ):
        found: Installation = ENGINES[manifest.database].installation_in(archive, scratch)
        return found


def keep_a_copy(occasion: str) -> Path:
    file: Path = settings.DATA_FOLDER / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    back_up(file)
    return file


def read_manifest(file: Path) -> Manifest:
    try:
        with ZipFile(file) as archive:
            return Manifest.model_validate_json(archive.read(MANIFEST))
    except OSError as fault:
        raise CommandError(f"Can't read {file}: {fault.strerror}.") from None
    except (*FAULTS, ValueError):
        raise CommandError(
            f"{file} is not a whole backup from `bellpull backup`. "
            "(A campaign's export is imported on the home page.)"
        ) from None


def check_restorable(file: Path) -> Manifest:
    manifest = read_manifest(file)
    if manifest.database != connection.vendor:
        raise CommandError(
            f"That is a backup of {manifest.database}, and this server uses {connection.vendor}. "
            "To change database, export each campaign and import it."
        )
    if set(manifest.migrations) - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{manifest.written_by} made that backup. Upgrade to it first.")
    with _reporting(f"Can't restore {file}"), ZipFile(file) as archive:
        if damaged := archive.testzip():
            raise BadZipFile(f"{damaged} is damaged")
    return manifest


def restore(file: Path, manifest: Manifest) -> None:
    with (
        _reporting(f"Can't restore {file} into {settings.DATA_FOLDER}"),
        scratch_folder(settings.DATA_FOLDER) as scratch,
        ZipFile(file) as archive,
    ):
        # The key is written first and moved last, so that a failure changes neither.
        key = scratch / SECRET_KEY
        if SECRET_KEY in archive.namelist():
            key.write_bytes(archive.read(SECRET_KEY))
            give(key, like=settings.DATA_FOLDER)
        ENGINES[connection.vendor].load(archive, manifest.migrations, scratch)
        if key.exists():
            put_in_place(key, settings.DATA_FOLDER / SECRET_KEY)


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        with connection.wrap_database_errors:
            yield
    except FAULTS as fault:
        raise CommandError(f"{failure}: {getattr(fault, 'strerror', None) or fault}.") from None
