"""Idempotency keys: a request that is sent again is answered with the entry that it first left."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Entry
from campaigns.models.prepared import Prepared
from rules.actions import Action
from rules.errors import Invalid, KeyReused

LONGEST_KEY = 255


@dataclass(frozen=True)
class Receipt:
    """What an entry keeps of the request that made it. The fields are its columns."""

    idempotency_key: str = ""
    request_digest: str = ""

    @classmethod
    def of(cls, key: str, action: Action[Any, Any], body: object) -> "Receipt":
        if not key:
            return NO_RECEIPT
        if len(key) > LONGEST_KEY or not key.isprintable():
            message = _("An idempotency key is up to %(limit)d printable characters.")
            raise Invalid(message % {"limit": LONGEST_KEY})
        if action.anonymous:  # A client's own keys, or its scene, might say who it was.
            key, body = _digest(key), None
        return cls(key, _digest(json.dumps([action.name, body], sort_keys=True, default=str)))

    def first_use(self, campaign: Campaign, account_id: str | None) -> Entry | None:
        """The entry that this request has left already. An anonymous one has no account."""
        if not self.idempotency_key:
            return None
        if account_id is None:  # Nobody owns its key, and another person's may be the same.
            return self.first_among(campaign.entries.filter(by=None, seq=campaign.seq))
        return self._if_same(_own_entry.first(campaign.id, account_id, self.idempotency_key))

    def first_among(self, entries: QuerySet[Entry]) -> Entry | None:
        return self._if_same(entry_with_key(entries, self.idempotency_key))

    def _if_same(self, first: Entry | None) -> Entry | None:
        if first and first.request_digest != self.request_digest:
            raise KeyReused(_("That idempotency key was already used for a different request."))
        return first


NO_RECEIPT = Receipt()


def entry_with_key(entries: QuerySet[Entry], key: str) -> Entry | None:
    if not (key and key.isprintable()):
        return None
    return next(iter(_with_key(entries, key)), None)


@Prepared
def _own_entry(campaign_id: str, account_id: str, key: str) -> QuerySet[Entry]:
    return _with_key(Entry.objects.filter(campaign=campaign_id, by=account_id), key)


def _with_key(entries: QuerySet[Entry], key: str) -> QuerySet[Entry]:
    # The exclusion is the partial index's own condition, without which SQLite won't use it.
    return entries.exclude(idempotency_key="").filter(idempotency_key=key)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def idempotency_key(request: HttpRequest) -> str:
    return request.headers.get("Idempotency-Key", "")
