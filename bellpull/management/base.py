from typing import Any

from django.core.management import BaseCommand

from bellpull import database


class ReadyCommand(BaseCommand):
    """A command that finds the database up to date."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if backup := database.prepare():
            self.stderr.write(f"Upgraded the database. The old one is kept as {backup}", str)
        if warning := database.encoding_fault():
            self.stderr.write(f"{warning} Back this one up, and restore it there.", str)
        return super().execute(*args, **options)
