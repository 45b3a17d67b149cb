from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models.query import ModelIterable
from django.utils import timezone

from campaigns.ids import OpaqueIdModel
from campaigns.models.store import ReadOnlyPlay
from rules.holdings import Held
from rules.people import ANY_MEMBER
from rules.records import Record
from rules.store import Row

if TYPE_CHECKING:
    from campaigns.models.campaign import Campaign

D = TypeVar("D", bound="Document")
R = TypeVar("R", bound=Record)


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

    # By campaign id, the play that its state is read through. One query's rows share these.
    _plays: dict[str, ReadOnlyPlay] | None = None

    class Meta:
        abstract = True

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_plays": None}

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self._plays = None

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
        self._plays = None

    def read_through(self, play: ReadOnlyPlay) -> Record:
        """Make its state the very record that this play holds, and return that."""
        self._plays = {play.store.campaign_id: play}
        return play.record_in(self)

    def _record(self, model: type[R]) -> R:
        row: Any = self  # A campaign's own row has no `campaign`.
        campaign_id = getattr(row, "campaign_id", row.id)
        if self._plays is None:
            self._plays = {}
        if campaign_id not in self._plays:
            self._plays[campaign_id] = ReadOnlyPlay(getattr(row, "campaign", row), ANY_MEMBER)
        record = self._plays[campaign_id].record_in(self)
        if not isinstance(record, model):
            raise TypeError(f"{self!r} holds a {type(record)}, not a {model}.")
        return record


class _ReadTogether(ModelIterable[Any]):
    """So that the state of many rows takes one reading of the clock, and not one each."""

    def __iter__(self) -> Iterator[Any]:
        plays: dict[str, ReadOnlyPlay] = {}
        for document in super().__iter__():
            document._plays = plays
            yield document


class DocumentQuerySet(models.QuerySet[D]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._iterable_class = _ReadTogether

    def existing(self) -> Self:
        """Those that have not been deleted, oldest first."""
        return self.filter(deleted_at=None).order_by("created_at", "id")

    def of(self, campaign: "Campaign") -> Self:
        """As from a related manager: each row has its `campaign` without another query."""
        rows = self.filter(campaign=campaign)
        field = self.model._meta.get_field("campaign")
        rows._known_related_objects = {field: {campaign.id: campaign}}  # type: ignore[attr-defined]
        return rows
