from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.apps import apps
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.models.record import OfKind, Record
from rules.maid.sheets.mansion import Mansion as MansionState

if TYPE_CHECKING:
    from characters.models import Butler, Maid, Master


class Mansion(Record):
    """The house of a Maid RPG campaign. Its people include the hidden, and those who have left."""

    KIND = MansionState.stored_as
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    def get_absolute_url(self) -> str:
        return reverse("game-page", args=[self.campaign_id, "mansion"])

    @property
    def state(self) -> MansionState:
        return self._record(MansionState)

    @property
    def master(self) -> "Master | None":
        """The first who is still in play. A mansion may have several, or none yet."""
        return next((master for master in self.masters if master.sheet.in_play), None)

    @property
    def masters(self) -> "QuerySet[Master]":
        return self._people("Master")

    @property
    def maids(self) -> "QuerySet[Maid]":
        return self._people("Maid")

    @property
    def butlers(self) -> "QuerySet[Butler]":
        return self._people("Butler")

    def _people(self, model_name: str) -> QuerySet[Any]:
        # By name, since that app imports this one.
        manager: OfKind[Any] = apps.get_model("characters", model_name).objects
        return manager.get_queryset().of(self.campaign)


class NoMansion(Mansion.DoesNotExist, AttributeError):
    """As from a missing one-to-one, so that `hasattr(campaign, "mansion")` is false."""
