from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from bellpull.management.base import ReadyCommand
from bellpull.models import Token, User


class Command(ReadyCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--read-only", action="store_true")

    def handle(self, *, name: str, read_only: bool, **options: Any) -> None:
        account = User.objects.named(name).first()
        if account is None:
            raise CommandError(f"No account is named “{name}”. `bellpull adduser` makes one.")
        token = Token(account=account, name="From the command line", read_only=read_only)
        self.stdout.write(token.issue())
