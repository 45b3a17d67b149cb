from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from bellpull import database
from bellpull.backups.files import back_up, read_manifest


class Command(BaseCommand):
    help = "Save everything to one file. It is safe while serving."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of that name is replaced")

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists() and not (file.is_file() and file.stat().st_size == 0):
            try:
                read_manifest(file)
            except CommandError:
                raise CommandError(
                    f"{file} exists, and is no backup. Choose another name."
                ) from None
        # It never upgrades: an older server may still be running on these tables.
        with database.alone():
            is_new = not database.has_tables()
        if is_new:
            database.prepare()
        with database.alone():
            back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 10**6:.1f} MB).")
