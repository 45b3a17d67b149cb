from typing import ClassVar

from django.db import models
from django.utils import timezone

from campaigns.ids import OpaqueIdModel
from rules.play import Held
from rules.store import Row


class Document(OpaqueIdModel):
    """A row that holds one of the rules' records as validated JSON."""

    # Fields of the record that get a column of their own, for queries and constraints.
    columns: ClassVar[dict[str, str]] = {}

    data = models.JSONField(default=dict)
    schema_version = models.PositiveSmallIntegerField(default=1)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    # Deleted rows stay, so that undo can bring them back.
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def stored_as(self) -> str:
        raise NotImplementedError

    def as_row(self) -> Row:
        data = self.data | {field: getattr(self, column) for field, column in self.columns.items()}
        exists = self.deleted_at is None
        return Row(self.stored_as, self.id, data, self.schema_version, self.version, exists)

    def fill(self, held: Held) -> None:
        self.data = held.record.stored()
        for field, column in self.columns.items():
            setattr(self, column, self.data.pop(field))
        self.schema_version = held.record.schema_version
        self.version += 1
        self.deleted_at = None if held.exists else self.deleted_at or timezone.now()
