from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.apps import apps
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.models.document import DocumentQuerySet
from campaigns.models.record import OfKind, Record
from rules.d20.sheet.party import Party as PartyState

if TYPE_CHECKING:
    from characters.models import Character


class Party(Record):
    """Characters of the d20 game who travel together."""

    KIND = PartyState.stored_as
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    def get_absolute_url(self) -> str:
        return reverse("game-page", args=[self.campaign_id, "party"])

    @property
    def state(self) -> PartyState:
        return self._record(PartyState)

    @property
    def members(self) -> "QuerySet[Character]":
        """Read from the sheets, since `state.characters` leaves out whoever is hidden."""
        prefetched: dict[str, QuerySet[Character]] = getattr(self, "_prefetched_objects_cache", {})
        if "members" in prefetched:
            return prefetched["members"]
        return _characters().of(self.campaign).filter(data__party=self.id)


class Members(DocumentQuerySet["Character"]):
    """Has what `prefetch_related("members")` asks of a related manager."""

    def get_prefetch_querysets(
        self, parties: Sequence[Party], querysets: Sequence[QuerySet[Any]] | None = None
    ) -> tuple[Any, ...]:
        members = (querysets[0] if querysets else _characters()).filter(
            campaign__in={party.campaign_id for party in parties},
            data__party__in=[party.id for party in parties],
            deleted_at=None,
        )
        return members, lambda each: each.data["party"], attrgetter("id"), False, "members", False

    def get_queryset(self) -> Self:
        return self.all()

    def _apply_rel_filters(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return self & queryset


def _characters() -> Members:
    # By name, since that app imports this one.
    return Members(apps.get_model("characters", "Character")).existing()
