"""Gives the starter library to a campaign that began before there were libraries."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.ids import new_id
from rules.game import LIBRARY, Game


def add_starters(records: Any, campaign_id: str, game: Game) -> None:
    """`records` may be a migration's. One that has ever had an entry is left as it is."""
    if records.filter(campaign_id=campaign_id, kind=LIBRARY).exists():
        return
    now = timezone.now()
    records.bulk_create(
        records.model(
            id=new_id(),
            campaign_id=campaign_id,
            kind=LIBRARY,
            data=entry.stored(),
            lookup_key=entry.lookup_key,
            schema_version=entry.schema_version,
            version=1,
            created_at=now + timedelta(microseconds=place),
        )
        for place, entry in enumerate(game.starter_library())
    )
