"""The store's commonest reads. Each is scoped to one campaign."""

from typing import Any

from django.apps import apps
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import Contains

from campaigns.models.log import Entry
from campaigns.models.prepared import Prepared

FEW_KEYS = 16  # more powers and afflictions than one roll usually looks up


def _rows(model: str, campaign_id: str) -> QuerySet[Any]:
    """By name, since these models import the store."""
    rows: QuerySet[Any] = apps.get_model(model)._default_manager.filter(campaign=campaign_id)
    return rows


@Prepared
def character(campaign_id: str, character_id: str) -> QuerySet[Any]:
    return _rows("characters.Character", campaign_id).filter(id=character_id)


@Prepared
def characters_of(campaign_id: str, owner_id: str) -> QuerySet[Any]:
    return _rows("characters.Character", campaign_id).filter(deleted_at=None, owner=owner_id)


@Prepared
def characters_naming(campaign_id: str, text: str) -> QuerySet[Any]:
    existing = _rows("characters.Character", campaign_id).filter(deleted_at=None)
    return existing.filter(Contains(Cast("data", TextField()), text))


@Prepared
def record(campaign_id: str, kind: str, record_id: str) -> QuerySet[Any]:
    return _rows("campaigns.Record", campaign_id).filter(kind=kind, id=record_id)


@Prepared
def records(campaign_id: str, kind: str) -> QuerySet[Any]:
    return _rows("campaigns.Record", campaign_id).filter(kind=kind, deleted_at=None)


@Prepared
def waiting_records(campaign_id: str) -> QuerySet[Any]:
    return _rows("campaigns.Record", campaign_id).filter(waiting=True)


@Prepared
def entry(campaign_id: str, seq: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, seq=seq)


def _keyed(campaign_id: str, *keys: str) -> QuerySet[Any]:
    return _rows("campaigns.Record", campaign_id).filter(lookup_key__in=keys)


_few_keyed = Prepared(_keyed, 1 + FEW_KEYS)


def keyed_records(campaign_id: str, keys: list[str]) -> list[Any]:
    if len(keys) > FEW_KEYS:
        return list(_keyed(campaign_id, *keys))
    return _few_keyed(campaign_id, *keys, *keys[:1] * (FEW_KEYS - len(keys)))
