"""Tells one installation's data from another's."""

from datetime import datetime

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from pydantic import BaseModel

from bellpull.models import User

FIRST_MIGRATION = ("bellpull", "0001_initial")


class Installation(BaseModel):
    # When its tables were first made, to the microsecond. Every database and every backup holds
    # this, whichever release wrote it, and it moves with the data when that is restored elsewhere.
    made_at: datetime | None
    accounts: int | None  # None if their table is lost


def this_installation() -> Installation:
    made = made_at()
    if User._meta.db_table in connection.introspection.table_names():
        return Installation(made_at=made, accounts=User.objects.count())
    return Installation(made_at=made, accounts=None if made else 0)


def made_at() -> datetime | None:
    first = MigrationRecorder(connection).applied_migrations().get(FIRST_MIGRATION)
    return first.applied if first else None
