"""Reads the rules' records from the database. Every query here is scoped to one campaign."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.ids import new_id
from campaigns.models import lookups
from campaigns.models.log import Entry, Mention
from rules.campaign import Member
from rules.log import LogEntry
from rules.people import Actor
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.store import Picture, Row

if TYPE_CHECKING:
    from campaigns.models import Campaign, Document


def span(
    entries: QuerySet[Entry],
    campaign: "Campaign",
    about: str | None,
    after: int | None,
    before: int | None,
) -> QuerySet[Entry]:
    """Part of the log, oldest first. About one record, it walks that record's own index."""
    seq = "mentions__seq" if about else "seq"
    bounds: dict[str, object] = {f"{seq}__gt": after, f"{seq}__lt": before}
    if about:
        bounds |= {"mentions__campaign": campaign.id, "mentions__target": about}
    # In one call, so that all of them apply to the same mention.
    return entries.filter(**{k: v for k, v in bounds.items() if v is not None}).order_by(seq)


class ReadOnlyStore:
    """Serves one request or one action, and reads each row once."""

    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign
        self.campaign_id = campaign.id
        self._documents: dict[str, Document] = {campaign.id: campaign}
        own = campaign.as_row()
        self._rows: dict[tuple[str, str], Row | None] = {(own.stored_as, own.id): own}
        self._lists: dict[str, list[Row]] = {own.stored_as: [own]}
        self._waiting: list[Row] | None = None

    def new_id(self) -> str:
        return new_id()

    def load(self, stored_as: str, record_id: str) -> Row | None:
        if (stored_as, record_id) not in self._rows:
            self._rows[stored_as, record_id] = next(iter(self._read(stored_as, record_id)), None)
        return self._rows[stored_as, record_id]

    def load_all(self, stored_as: str) -> Iterable[Row]:
        if stored_as not in self._lists:
            if stored_as == Member.stored_as:
                rows = self._members()
            elif stored_as == Sheet.stored_as:
                rows = self._keep(self.campaign.characters.filter(deleted_at=None))
            else:
                rows = self._keep(lookups.records(self.campaign_id, stored_as))
            self._lists[stored_as] = rows
            self._rows |= {(row.stored_as, row.id): row for row in rows}
        return self._lists[stored_as]

    def load_waiting(self) -> Iterable[Row]:
        if self._waiting is None:
            self._waiting = self._keep(lookups.waiting_records(self.campaign_id))
            self._rows |= {(row.stored_as, row.id): row for row in self._waiting}
        return self._waiting

    def entries(
        self,
        *,
        about: Iterable[str] = (),
        action: str = "",
        after: int = 0,
        before: int = 0,
        last: int = 0,
    ) -> list[LogEntry]:
        targets = list(about)
        only = targets[0] if len(targets) == 1 else None
        entries = span(
            self.campaign.entries.all(), self.campaign, only, after, before or None
        ).reverse()
        if len(targets) > 1:
            mentions = Mention.objects.filter(
                campaign=self.campaign, target__in=targets, seq__gt=after
            )
            entries = entries.filter(seq__in=mentions.values("seq"))
        if action:
            entries = entries.filter(action=action)
        return [entry.as_record() for entry in (entries[:last] if last else entries)][::-1]

    def picture(self, picture_id: str) -> Picture | None:
        if not (picture_id.isascii() and picture_id.isalnum()):
            return None
        found = self.campaign.pictures.filter(id=picture_id).values_list(*Picture._fields)
        return next((Picture(*values) for values in found), None)

    def load_naming(self, picture_id: str) -> Iterable[Row]:
        yield self.campaign.as_row()
        for table in (self.campaign.records, self.campaign.characters):
            as_text = table.filter(deleted_at=None).alias(text=Cast("data", TextField()))
            yield from (each.as_row() for each in as_text.filter(text__contains=picture_id))

    def _read(self, stored_as: str, record_id: str) -> list[Row]:
        if not (record_id.isascii() and record_id.isalnum()):
            return []
        if stored_as == Member.stored_as:
            return self._members(account=record_id)
        if stored_as == LogEntry.stored_as:
            seq = int(record_id) if record_id.isdecimal() and len(record_id) <= 10 else 0
            return [entry.as_row() for entry in lookups.entry(self.campaign_id, seq)]
        if stored_as == Sheet.stored_as:
            return self._keep(lookups.character(self.campaign_id, record_id))
        return self._keep(lookups.record(self.campaign_id, stored_as, record_id))

    def _table(self, stored_as: str) -> QuerySet[Any]:
        if stored_as == Sheet.stored_as:
            return self.campaign.characters.all()
        return self.campaign.records.filter(kind=stored_as)

    def _keep(self, documents: Iterable[Any]) -> list[Row]:
        # Sorted here, since the ORM takes longer to write ORDER BY than we take to sort.
        found = {each.id: each for each in sorted(documents, key=attrgetter("created_at", "id"))}
        self._documents |= found
        return [document.as_row() for document in found.values()]

    def _members(self, **narrowed: str) -> list[Row]:
        members = self.campaign.memberships.filter(**narrowed).order_by("joined_at")
        return [
            Row(Member.stored_as, account, {"username": username, "role": role}, version=version)
            for account, username, role, version in members.values_list(
                "account", "account__username", "role", "version"
            )
        ]


class ReadOnlyPlay(Play):
    """A campaign as it stands. Nothing done to it is saved."""

    def __init__(self, campaign: "Campaign", reader: Actor) -> None:
        store = ReadOnlyStore(campaign)
        super().__init__(store, campaign.rules, reader, timezone.now(), seq=campaign.seq + 1)

    def record_in(self, document: "Document") -> Record:
        """What a row that is already fetched holds, caught up with the clock."""
        return self._take(document.as_row()).record
