from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models import Q

from campaigns.text.prose import names_behind_labels, prose
from rules.fields import Json
from rules.log import Audience, LogEntry
from rules.people import Actor
from rules.quiet import QUIET
from rules.search.folding import fold as fold  # It was released from here.
from rules.search.folding import searchable
from rules.store import Row

PLAIN_FIELDS = [name for name in LogEntry.model_fields if name not in ("id", "at", "by", "quoted")]
LONGEST_TARGET = 100


def entry_words(speaker: str, text: str, note: str, secrets: Iterable[str]) -> tuple[str, str]:
    """Its `searchable` and its `searchable_secrets`."""
    openly = searchable(speaker, prose(text), prose(note), *names_behind_labels(text))
    return openly, searchable(*map(prose, secrets))


def _addressed_to(reader: Actor) -> Q:
    return Q(audience=Audience.EVERYONE) | Q(by=reader.id) | Q(readers__has_key=reader.id)


class EntryQuerySet(models.QuerySet["Entry"]):
    def known_to(self, reader: Actor) -> "EntryQuerySet":
        """Narrows a query to what `see_entry` will allow, so that pages come back full."""
        if reader.is_gm:
            return self
        # In one filter. Joining two queries repeats the campaign, and SQLite then sorts them all.
        return self.filter(_addressed_to(reader) | Q(glimpses__has_key=reader.id))

    def add_all(self, rows: list["Entry"]) -> None:
        """Many at once, as an import brings them, with their index."""
        Entry.objects.bulk_create(rows)
        Mention.objects.bulk_create(
            Mention(entry_id=row.id, campaign_id=row.campaign_id, target=each, seq=row.seq)
            for row in rows
            for each in row.about
        )

    def told(self) -> "EntryQuerySet":
        """Less the quiet ones, which are no line in the story."""
        return self.exclude(action__in=QUIET)

    def glimpsed_by(self, reader: Actor) -> "EntryQuerySet":
        return self.filter(glimpses__has_key=reader.id)

    def addressed_to(self, reader: Actor) -> "EntryQuerySet":
        """Less the entries that are only glimpsed, whose maker and scene are secret."""
        return self if reader.is_gm else self.filter(_addressed_to(reader))

    def readable_by(self, reader: Actor) -> "EntryQuerySet":
        """As above, less blind rolls: a filter on their content would give it away."""
        return self if reader.is_gm else self.addressed_to(reader).exclude(audience=Audience.BLIND)


class Entry(models.Model):
    """The stored form of a `LogEntry`, which documents the fields."""

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="entries", db_index=False
    )
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=60)
    at = models.DateTimeField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_name = models.CharField(max_length=150)
    scene = models.CharField(max_length=40, null=True)  # noqa: DJ001 - an id, or none
    audience = models.CharField(max_length=20)
    readers = models.JSONField(default=dict)
    glimpses = models.JSONField(default=dict)
    speaker = models.JSONField(null=True)
    text = models.TextField()
    note = models.TextField(blank=True)
    rolls = models.JSONField(default=list)
    result = models.JSONField(default=dict)
    changes = models.JSONField(default=list)
    about = models.JSONField(default=list)
    undone_by = models.PositiveIntegerField(null=True)
    revealed_by = models.PositiveIntegerField(null=True)
    deleted = models.BooleanField(default=False)
    history = models.JSONField(default=list)
    imported = models.BooleanField(default=False)
    secrets = models.JSONField(default=list)
    cited = models.JSONField(null=True)
    reply_to = models.PositiveIntegerField(null=True)
    reactions = models.JSONField(default=dict)
    has_secrets = models.BooleanField(default=False)  # indexed, so that search can look in them
    searchable = models.TextField(blank=True)  # see `word_index`
    searchable_secrets = models.TextField(blank=True)
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)  # of what came with that key

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_a_seq"),
            models.UniqueConstraint(
                fields=["campaign", "by", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_entry_a_key",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "scene", "seq"], name="entry_by_scene"),
            models.Index(fields=["campaign", "action", "seq"], name="entry_by_action"),
            models.Index(
                fields=["campaign", "seq"], condition=Q(has_secrets=True), name="entry_with_secrets"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.action}"

    def _data(self) -> Json:
        return {name: getattr(self, name) for name in PLAIN_FIELDS} | {
            "at": self.at,
            "by": self.by_id,
        }

    def as_row(self) -> Row:
        return Row(LogEntry.stored_as, str(self.seq), self._data())

    def as_record(self) -> LogEntry:
        return LogEntry.model_validate(self._data() | {"id": str(self.seq)})

    def fill(self, entry: LogEntry) -> None:
        stored = entry.stored()
        for name in PLAIN_FIELDS:
            setattr(self, name, stored[name])
        self.at, self.by_id = entry.at, entry.by
        speaker = entry.speaker.name if entry.speaker else ""
        self.searchable, self.searchable_secrets = entry_words(
            speaker, entry.text, entry.note, (each.text for each in entry.secrets)
        )
        self.has_secrets = bool(entry.secrets)

    def amend(self, entry: LogEntry) -> None:
        """Save what a later action changed. An edit can change what a post is filed under."""
        before = set(self.about)
        self.fill(entry)
        self.save()
        if gone := before - set(self.about):
            self.mentions.filter(target__in=gone).delete()
        Mention.objects.bulk_create(
            Mention(entry=self, campaign_id=self.campaign_id, target=target, seq=self.seq)
            for target in set(self.about) - before
            if len(target) <= LONGEST_TARGET  # Undo may put back what an import held.
        )


class Mention(models.Model):
    """An index of `Entry.about`, for a record's history."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="+", db_index=False
    )
    target = models.CharField(max_length=LONGEST_TARGET)
    seq = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "target", "seq"], name="mention_by_target")]

    def __str__(self) -> str:
        return f"{self.target} in {self.seq}"
