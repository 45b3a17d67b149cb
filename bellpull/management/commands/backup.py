from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from bellpull import database, locks
from bellpull.backups import sqlite
from bellpull.backups.drafts import clear_abandoned
from bellpull.backups.files import Manifest, back_up, installation_of, read_manifest
from bellpull.backups.installation import Installation, this_installation

CHECK_SETTINGS = "Are BELLPULL_DATA and DATABASE_URL the same as the server's?"


class Command(BaseCommand):
    help = "Save everything to one file. It is safe while serving."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="this installation's earlier backup of that name is replaced"
        )
        parser.add_argument(
            "--overwrite",
            "--force",
            action="store_true",
            help="replace even another installation's backup",
        )

    def handle(self, *, file: Path, overwrite: bool = False, **options: Any) -> None:
        file = Path(file).resolve()  # so that a link stays a link
        earlier = self.earlier_backup(file)
        clear_abandoned(settings.DATA_FOLDER)
        if connection.vendor == "sqlite":
            sqlite.open_even_if_full()
        with locks.alone():
            here = this_installation()
        if earlier and not overwrite:
            self.check_nothing_is_lost(file, installation_of(file, earlier), here)
        # It never upgrades: an older server may still be running on these tables.
        if here.made_at is None:
            database.prepare()
        with locks.alone():
            back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 10**6:.1f} MB).")
        if not here.accounts:
            name = connection.settings_dict["NAME"]
            self.stderr.write(f"The database {name} has no accounts. {CHECK_SETTINGS}", str)

    def earlier_backup(self, file: Path) -> Manifest | None:
        try:
            if not file.exists() or (file.is_file() and file.stat().st_size == 0):
                return None
            if file.is_file():
                file.open("rb").close()
                with suppress(CommandError):
                    return read_manifest(file)
        except OSError as fault:
            raise CommandError(f"Can't back up to {file}: {fault.strerror}.") from None
        raise CommandError(f"{file} exists, and is no backup. Choose another name.")

    def check_nothing_is_lost(self, file: Path, saved: Installation, here: Installation) -> None:
        name = connection.settings_dict["NAME"]
        if saved.made_at != here.made_at:
            cause = f"{file} is a backup of another installation than the one in {name}."
        elif saved.accounts and not here.accounts:
            cause = f"{file} holds accounts, and the database {name} has none."
        else:
            return
        raise CommandError(f"{cause} {CHECK_SETTINGS} To replace it anyway, add --overwrite.")
