from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection

from bellpull import database
from bellpull.backups import sqlite
from bellpull.backups.files import check_restorable, keep_a_copy, restore
from bellpull.models import User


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
        with database.alone():
            if self.holds_data():
                if not overwrite:
                    raise CommandError(
                        "There is already data here. To replace it, add --overwrite."
                    )
                self.stdout.write(f"What was here is kept as {self.keep_what_is_here()}")
            restore(file, manifest)
        database.prepare()
        self.stdout.write(f"Restored the backup of {manifest.taken_at}.")

    def holds_data(self) -> bool:
        try:
            return database.has_tables() and User.objects.exists()
        except DatabaseError:
            return True

    def keep_what_is_here(self) -> Path:
        if connection.vendor == "sqlite" and not self.is_sound():
            return sqlite.set_aside()
        return keep_a_copy("restore")

    def is_sound(self) -> bool:
        try:
            with connection.cursor() as cursor:
                return bool(cursor.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
        except OperationalError:
            raise  # Locked or out of reach, which is not damage.
        except DatabaseError:
            return False
