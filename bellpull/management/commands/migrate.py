from typing import Any

from django.core.management.commands import migrate

from bellpull import database
from bellpull.backups.files import keep_a_copy


class Command(migrate.Command):
    """Django's own, with a backup first. Other commands migrate by themselves."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        # With an app named, it may be going backwards.
        moves = options["app_label"] or not database.is_up_to_date()
        if moves and not only_looks:
            database.check_fit_to_start()
            if database.has_tables():
                kept = keep_a_copy("upgrade")
                self.stderr.write(f"The database as it was is kept in {kept}", str)
        super().handle(*args, **options)
