"""How many of each thing there can be. All are far above what a real game needs."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.errors import Refusal

MOST_RECORDS = 2000  # of each kind that is made by hand: characters, scenes, tables
MOST_PAGES = 5000  # by one author, since a limit on all of them would tell of hidden ones
MOST_MEMBERS = 5000
MOST_CAMPAIGNS = 1000
MOST_INVITES = 100
MOST_TOKENS = 100
MOST_DEVICES = 20
MOST_WEBHOOKS = 10


def check_room(existing: QuerySet[Any], limit: int, noun: str, adding: int = 1) -> None:
    if existing.count() + adding > limit:
        message = _("There is no room for another %(noun)s: the limit is %(limit)d.")
        raise Refusal(message % {"noun": noun, "limit": limit})


LARGEST_SEQ = 2**31 - 1


PAGE = 50


LARGEST_PAGE = 200
