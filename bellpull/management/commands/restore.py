from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from bellpull import database, locks
from bellpull.backups import sqlite
from bellpull.backups.files import check_restorable, keep_a_copy, restore
from bellpull.backups.installation import this_installation
from bellpull.backups.tables import other_tables


class Command(BaseCommand):
    help = "Bring back everything in a backup. Stop the server first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite",
            "--force",
            action="store_true",
            help="replace the data that is here, after keeping a copy of it",
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        manifest = check_restorable(file)
        with locks.no_server():
            with locks.alone():
                self.make_way(overwrite=overwrite)
                restore(file, manifest)
            database.prepare()
        self.stdout.write(f"Restored the backup of {manifest.taken_at}.")

    def make_way(self, *, overwrite: bool) -> None:
        is_damaged = connection.vendor == "sqlite" and not sqlite.is_sound()
        if not is_damaged:
            self.check_nothing_else_is_harmed()
        if is_damaged or this_installation().accounts != 0:
            if not overwrite:
                raise CommandError("There is already data here. To replace it, add --overwrite.")
            kept = sqlite.set_aside() if is_damaged else keep_a_copy("restore")
            self.stdout.write(f"What was here is kept as {kept}")

    def check_nothing_else_is_harmed(self) -> None:
        database.check_fit()
        # SQLite is restored as a whole file, so there is no leaving a table be.
        if connection.vendor == "sqlite" and (tables := other_tables()):
            raise CommandError(
                f"{connection.settings_dict['NAME']} holds tables that Bellpull didn't make "
                f"({', '.join(tables)}), which a restore would erase. Move that file away first."
            )
