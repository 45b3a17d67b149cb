"""Idempotency keys: a request that is sent again is answered with the entry that it first left."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.models import Entry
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

    def first_among(self, entries: QuerySet[Entry]) -> Entry | None:
        first = entry_with_key(entries, self.idempotency_key)
        if first and first.request_digest != self.request_digest:
            raise KeyReused(_("That idempotency key was already used for a different request."))
        return first


NO_RECEIPT = Receipt()


def entry_with_key(entries: QuerySet[Entry], key: str) -> Entry | None:
    if not (key and key.isprintable()):
        return None
    # The exclusion is the partial index's own condition, without which SQLite won't use it.
    return next(iter(entries.exclude(idempotency_key="").filter(idempotency_key=key)), None)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def idempotency_key(request: HttpRequest) -> str:
    return request.headers.get("Idempotency-Key", "")
