from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from bellpull import database

DEFAULT_ORIGIN = "http://127.0.0.1:8000"


class ReadyCommand(BaseCommand):
    """A command that finds the database up to date."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if backup := database.prepare():
            self.stderr.write(f"Upgraded the database. The old one is kept as {backup}", str)
        return super().execute(*args, **options)


def remember_origin(origin: str) -> None:
    (settings.DATA_FOLDER / "last-address").write_text(origin)


def known_origin() -> str:
    """Where the server is, for a command that has no request to go by."""
    last = settings.DATA_FOLDER / "last-address"
    return settings.PUBLIC_ORIGIN or (last.read_text() if last.exists() else DEFAULT_ORIGIN)
