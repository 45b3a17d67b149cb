from typing import Any, ClassVar

from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.document import Document
from rules.play import Held


class OfKind(models.Manager[Any]):
    """For a proxy model: the rows of its `KIND` that have not been deleted."""

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(kind=self.model.KIND, deleted_at=None)


class Record(Document):
    """Any stored state but a character. One table, so that a new game needs no migration."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records")
    kind = models.CharField(max_length=40)
    waiting = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "kind", "deleted_at"], name="record_by_kind"),
            models.Index(fields=["campaign", "waiting"], name="record_waiting"),
        ]

    def __str__(self) -> str:
        return str(self.data.get("name", self.kind))

    @property
    def stored_as(self) -> str:
        return self.kind

    def fill(self, held: Held) -> None:
        super().fill(held)
        self.kind = held.record.stored_as
        self.waiting = held.exists and held.record.waiting


class Scene(Record):
    KIND = "scene"
    objects: ClassVar[OfKind] = OfKind()

    class Meta:
        proxy = True


class Mansion(Record):
    KIND = "mansion"
    objects: ClassVar[OfKind] = OfKind()

    class Meta:
        proxy = True
