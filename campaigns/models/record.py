from importlib import import_module
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from campaigns.models.document import Document, DocumentQuerySet
from rules.campaign import Scene as SceneState
from rules.holdings import Held
from rules.records import Record as RecordState

D = TypeVar("D", bound=Document)


class OfKind(models.Manager[D]):
    """For a proxy model: the rows of its `KIND` that have not been deleted, oldest first."""

    def get_queryset(self) -> DocumentQuerySet[D]:
        model: Any = self.model
        return DocumentQuerySet[D](model, using=self._db).existing().filter(kind=model.KIND)


class Record(Document):
    """Any stored state but a character. One table, so that a new game needs no migration."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="records")
    kind = models.CharField(max_length=40)
    waiting = models.BooleanField(default=False)
    lookup_key = models.CharField(max_length=200, default="", blank=True)

    objects: ClassVar[models.Manager[Self]] = DocumentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "kind", "deleted_at"], name="record_by_kind"),
            models.Index(fields=["campaign", "waiting"], name="record_waiting"),
            models.Index(fields=["campaign", "lookup_key"], name="record_by_key"),
        ]

    def __str__(self) -> str:
        return str(self.data.get("name", self.kind))

    @property
    def stored_as(self) -> str:
        return self.kind

    @property
    def state(self) -> RecordState:
        """All of it, as its game's own class. A reader gets it only through `play.show`."""
        return self._record(RecordState)

    def fill(self, held: Held) -> None:
        super().fill(held)
        self.kind = held.record.stored_as
        self.waiting = held.exists and held.record.waiting
        self.lookup_key = held.record.lookup_key if held.exists else ""


class Scene(Record):
    KIND = SceneState.stored_as
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    @property
    def state(self) -> SceneState:
        return self._record(SceneState)


def __getattr__(name: str) -> object:
    if name != "Mansion":  # It was released from here.
        raise AttributeError(name)
    return import_module("campaigns.models.mansion").Mansion
