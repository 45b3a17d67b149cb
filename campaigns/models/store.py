"""Reads the rules' records from the database. Every query here is scoped to one campaign."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.ids import new_id
from campaigns.models import lookups
from campaigns.models.log import Entry, Mention
from rules.campaign import Member
from rules.holdings import holds
from rules.log import LogEntry
from rules.people import Actor
from rules.play import Play
from rules.records import Prompt, Record
from rules.sheets import Sheet
from rules.store import KeyedStore, Picture, Row

if TYPE_CHECKING:
    from campaigns.models import Campaign, Document

R = TypeVar("R", bound=Record)

MOST_KEYED_READS = 4  # After these, one query gets all the rest.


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


class ReadOnlyStore(KeyedStore):
    """Serves one request or one action, and reads each row once."""

    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign
        self.campaign_id = campaign.id
        self._documents: dict[str, Document] = {campaign.id: campaign}
        own = campaign.as_row()
        self._rows: dict[tuple[str, str], Row | None] = {(own.stored_as, own.id): own}
        self._lists: dict[str, list[Row]] = {own.stored_as: [own]}
        self._waiting: list[Row] | None = None
        self._by_key: dict[tuple[str, str], list[Row]] = {}
        self._keyed_reads = 0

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
            self._lists[stored_as] = self._remember(rows)
        return self._lists[stored_as]

    def load_waiting(self) -> Iterable[Row]:
        if self._waiting is None:
            self._waiting = self._remember(self._keep(lookups.waiting_records(self.campaign_id)))
        return self._waiting

    def load_keyed(self, stored_as: str, keys: Collection[str]) -> Iterable[Row]:
        missing = [key for key in keys if (stored_as, key) not in self._by_key]
        if missing and self._keyed_reads <= MOST_KEYED_READS:
            self._keyed_reads += 1
            if self._keyed_reads <= MOST_KEYED_READS:
                found = lookups.keyed_records(self.campaign.id, missing)
            else:
                self._by_key, found = {}, list(self.campaign.records.exclude(lookup_key=""))
            self._by_key |= {(stored_as, key): [] for key in missing}
            self._keep(found)
            for each in found:
                self._by_key.setdefault((each.kind, each.lookup_key), []).append(each.as_row())
        return [row for key in keys for row in self._by_key.get((stored_as, key), ())]

    def load_many(self, stored_as: str, ids: Iterable[str]) -> None:
        """In one query, so that `load` then needs none."""
        if missing := [each for each in ids if (stored_as, each) not in self._rows]:
            self._remember(self._keep(self._table(stored_as).filter(id__in=missing)))

    def load_mentioning(self, stored_as: str, field: str, value: str) -> Iterable[Row]:
        """The rows that may have this id in this field. Searching text spares parsing each."""
        if stored_as in self._lists:
            return self._lists[stored_as]
        # Drawing a sheet asks these two.
        if stored_as == Sheet.stored_as and field == "owner":
            return self._remember(self._keep(lookups.characters_of(self.campaign_id, value)))
        if stored_as == Sheet.stored_as and field not in self.campaign.characters.model.columns:
            return self._remember(self._keep(lookups.characters_naming(self.campaign_id, value)))
        rows = self._table(stored_as).filter(deleted_at=None)
        if column := rows.model.columns.get(field):
            return self._remember(self._keep(rows.filter(**{column: value})))
        as_text = rows.alias(text=Cast("data", TextField()))
        return self._remember(self._keep(as_text.filter(text__contains=value)))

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

    def titled(self, folded_title: str) -> Iterable[str]:
        return self.campaign.page_listings.filter(key=folded_title).values_list("page", flat=True)

    def is_linked_to(self, folded_title: str) -> bool:
        return self.campaign.page_links.filter(name=folded_title).exists()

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

    def _remember(self, rows: list[Row]) -> list[Row]:
        self._rows |= {(row.stored_as, row.id): row for row in rows}
        return rows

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

    store: ReadOnlyStore

    def __init__(self, campaign: "Campaign", reader: Actor) -> None:
        store = ReadOnlyStore(campaign)
        super().__init__(store, campaign.rules, reader, timezone.now(), seq=campaign.seq + 1)

    def record_in(self, document: "Document") -> Record:
        """What a row that is already fetched holds, caught up with the clock."""
        return self._take(document.as_row()).record

    def having(self, model: type[R], field: str, value: str) -> list[R]:
        rows = self.store.load_mentioning(model.stored_as, field, value)
        ids = (row.id for row in rows if holds(row.data.get(field), value))
        return list(filter(None, (self.find(model, each) for each in ids)))

    def prompts(self) -> list[Prompt]:
        named = (row.data.get("character") for row in self.store.load_waiting())
        self.store.load_many(Sheet.stored_as, {each for each in named if isinstance(each, str)})
        return super().prompts()

    def depends_on(self, *names: str) -> None:
        """For a region that reads past the play. The names are those of `regions/touched.py`."""

    def depending_only_on(self, *names: str) -> AbstractContextManager[None]:
        """For a region that loads records, but shows only these fields of them."""
        return nullcontext()
