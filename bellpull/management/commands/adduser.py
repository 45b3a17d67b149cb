from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from bellpull.accounts.forms import NameForm
from bellpull.accounts.links import password_path
from bellpull.management.base import ReadyCommand
from bellpull.models import User
from bellpull.network import known_origin


class Command(ReadyCommand):
    help = "Make an account, and print a one-time link to set (or reset) its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help="may reset others' passwords")

    def handle(self, *, name: str, admin: bool, **options: Any) -> None:
        account = User.objects.named(name).first()
        verb = "reset" if account else "set"
        if account is None:
            form = NameForm({"username": name})
            if not form.is_valid():
                raise CommandError(f"Can't use that name. {form.errors['username'][0]}")
            account = User.objects.create_user(form.cleaned_data["username"])
        if admin:
            account.is_admin = True
            account.save()
        self.stdout.write(
            f"{account.username} can {verb} a password here, once, within three days:"
        )
        self.stdout.write(known_origin() + password_path(account))
