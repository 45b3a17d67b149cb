from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from bellpull.management.base import ReadyCommand
from bellpull.models import Token, User
from campaigns.models import Campaign


class Command(ReadyCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--read-only", action="store_true", help="it can change nothing")
        parser.add_argument("--campaign", metavar="ID", help="hold it to this campaign")
        parser.add_argument(
            "--label", default="From the command line", help="what the account page calls it"
        )

    def handle(
        self, *, name: str, read_only: bool, campaign: str | None, label: str, **options: Any
    ) -> None:
        account = User.objects.named(name).first()
        if account is None:
            raise CommandError(f"No account is named “{name}”. `bellpull adduser` makes one.")
        own = Campaign.objects.filter(memberships__account=account, deleted_at=None)
        if campaign is not None and not own.filter(id=campaign).exists():
            known = "".join(f"\n  {each.id}  {each.name}" for each in own.order_by("created_at"))
            raise CommandError(f"{account.username} is in no campaign with that id.{known}")
        token = Token(account=account, name=label.strip(), read_only=read_only)
        token.campaign_id = campaign
        try:
            token.clean_fields(exclude=["digest"])
        except ValidationError as fault:
            raise CommandError(f"Can't use that label. {fault.messages[0]}") from None
        self.stdout.write(token.issue())
