"""Writes what an action changed, and its entry. Only `perform` uses it."""

from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.limits import MOST_PAGES, MOST_RECORDS, check_room
from campaigns.models import Entry, Membership, Mention, Record
from campaigns.models.notebook import index_pages
from campaigns.models.prepared import insert
from campaigns.models.store import ReadOnlyStore
from campaigns.play.idempotency import Receipt
from rules.campaign import Member
from rules.holdings import Held
from rules.log import LogEntry
from rules.notebook.page import Page
from rules.sheets import Sheet


class DatabaseStore(ReadOnlyStore):
    def save(self, writes: list[Held]) -> None:
        new: dict[str, list[Held]] = {}
        for held in writes:
            record = held.record
            if isinstance(record, Member):
                self._save_member(record, exists=held.exists)
            elif isinstance(record, LogEntry):
                self.campaign.entries.get(seq=record.seq).amend(record)
            elif document := self._documents.get(record.id):
                document.fill(held)
                document.save()
            else:
                new.setdefault(record.stored_as, []).append(held)
        for stored_as, batch in new.items():
            self._insert(self._table(stored_as), batch)
        saved = (self._documents.get(held.record.id) for held in writes)
        index_pages(row for row in saved if isinstance(row, Record))

    def append(self, record: LogEntry, receipt: Receipt) -> None:
        entry = Entry(campaign=self.campaign, **vars(receipt))
        entry.fill(record)
        insert(entry)
        mentions = [
            Mention(entry=entry, campaign=self.campaign, target=target, seq=entry.seq)
            for target in record.about
        ]
        if len(mentions) == 1:  # as for most rolls
            insert(mentions[0])
        elif mentions:
            Mention.objects.bulk_create(mentions)
        self.campaign.seq = entry.seq
        with connection.cursor() as cursor:  # By hand, since every action waits for it.
            sql = "UPDATE campaigns_campaign SET seq = %s WHERE id = %s"
            cursor.execute(sql, [entry.seq, self.campaign_id])

    def _insert(self, table: QuerySet[Any], batch: list[Held]) -> None:
        first = batch[0].record
        if isinstance(first, Sheet) or (first.route and not first.read_only):
            check_room(table.filter(deleted_at=None), MOST_RECORDS, first.stored_as, len(batch))
        elif isinstance(first, Page):
            theirs = self.campaign.page_listings.filter(author=first.author)
            check_room(theirs, MOST_PAGES, first.stored_as, len(batch))
        documents, now = [], timezone.now()
        for order, held in enumerate(batch):
            # A microsecond apart, since lists are in the order of making.
            created_at = now + timedelta(microseconds=order)
            document = table.model(id=held.record.id, campaign=self.campaign, created_at=created_at)
            document.fill(held)
            documents.append(document)
        table.bulk_create(documents)
        self._documents |= {each.id: each for each in documents}

    def _save_member(self, member: Member, *, exists: bool) -> None:
        if exists:
            Membership.objects.update_or_create(
                campaign=self.campaign,
                account_id=member.id,
                defaults={"role": member.role, "version": F("version") + 1},
                create_defaults={"role": member.role, "read_seq": self.campaign.seq},
            )
        else:
            self.campaign.memberships.filter(account=member.id).delete()
