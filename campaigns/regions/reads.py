"""Notes what a region reads as it is drawn, so that nobody has to keep a list of that by hand."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from datetime import datetime
from typing import TypeVar

from campaigns.models import Campaign, Document
from campaigns.models.store import ReadOnlyPlay, ReadOnlyStore
from campaigns.regions.touched import LOG, NOW, entries_about, entries_of, field_of
from rules.campaign import Member
from rules.draft import Draft
from rules.holdings import Held
from rules.log import EXISTS, LogEntry, target
from rules.people import Actor
from rules.play import Play
from rules.records import Prompt, Record
from rules.store import Row

R = TypeVar("R", bound=Record)


class NotingStore(ReadOnlyStore):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.reads: set[str] = set()
        kinds = campaign.rules.all_records.items()
        self.may_wait = {kind for kind, model in kinds if model.waiting is not Record.waiting}

    @contextmanager
    def apart(self) -> Iterator[set[str]]:
        """Collects what is read meanwhile, and doesn't pass it on."""
        outer, self.reads = self.reads, set()
        try:
            yield self.reads
        finally:
            self.reads = outer

    def load(self, stored_as: str, record_id: str) -> Row | None:
        self.reads.add(target(stored_as, record_id))
        if stored_as == Member.stored_as:
            super().load_all(stored_as)  # A page that wants one member wants several.
        return super().load(stored_as, record_id)

    def load_all(self, stored_as: str) -> Iterable[Row]:
        self.reads.add(stored_as)
        return super().load_all(stored_as)

    def load_keyed(self, stored_as: str, keys: Collection[str]) -> Iterable[Row]:
        self.reads.add(stored_as)
        return super().load_keyed(stored_as, keys)

    def load_waiting(self) -> Iterable[Row]:
        self.reads |= self.may_wait
        return super().load_waiting()

    def load_mentioning(self, stored_as: str, field: str, value: str) -> Iterable[Row]:
        self.reads |= {field_of(stored_as, field), field_of(stored_as, EXISTS)}
        return super().load_mentioning(stored_as, field, value)

    def entries(
        self, *, about: Iterable[str] = (), action: str = "", **bounds: int
    ) -> list[LogEntry]:
        topics = list(about)
        found = super().entries(about=topics, action=action, **bounds)
        self.reads |= set(map(entries_about, topics)) or {entries_of(action) if action else LOG}
        self.reads |= {entry.target for entry in found}
        return found


class NotingPlay(ReadOnlyPlay):
    store: NotingStore
    _heeds_the_time = True  # A trial only stamps it on what it then throws away.

    def __init__(self, store: NotingStore, reader: Actor, now: datetime) -> None:
        campaign = store.campaign
        Play.__init__(self, store, campaign.rules, reader, now, seq=campaign.seq + 1)
        # These are shared with its copies.
        self._caught_up_by: dict[str, set[str]] = {}  # what the clock's work on a record read
        self._prompts: dict[Actor, tuple[list[Prompt], set[str]]] = {}

    def read_by(self, reader: Actor) -> "NotingPlay":
        """A copy that shares this one's records, so each is parsed once for all the readers."""
        play = copy(self)
        play.actor, play.draft = reader, Draft()
        return play

    def fork(self) -> "NotingPlay":
        trial = NotingPlay(self.store, self.actor, self._now)
        trial._heeds_the_time = False
        return trial

    @property
    def now(self) -> datetime:
        if self._heeds_the_time:
            self.depends_on(NOW)
        return self._now

    @now.setter
    def now(self, now: datetime) -> None:
        self._now = now

    def depends_on(self, *names: str) -> None:
        self.store.reads.update(names)

    @contextmanager
    def depending_only_on(self, *names: str) -> Iterator[None]:
        with self.store.apart():
            yield
        self.depends_on(*names)

    def reading_only(self, model: type[Record], *fields: str) -> AbstractContextManager[None]:
        names = (field_of(model.stored_as, each) for each in (EXISTS, *fields))
        return self.depending_only_on(Member.stored_as, *names)

    def hold(self, stored_as: str, record_id: str) -> Held | None:
        held = super().hold(stored_as, record_id)
        self._note(target(stored_as, record_id))
        return held

    def all(self, model: type[R]) -> list[R]:
        found = super().all(model)
        self.depends_on(model.stored_as)
        for key, reads in self._caught_up_by.items():
            if key.startswith(target(model.stored_as, "")):
                self.depends_on(*reads)
        return found

    def waiting(self, model: type[R]) -> list[R]:
        kinds = self.store.may_wait
        with self.depending_only_on(*(kinds & {getattr(model, "stored_as", "")} or kinds)):
            found = super().waiting(model)
        for record in found:
            self._note(target(record.stored_as, record.id))
        return found

    def prompts(self) -> list[Prompt]:
        if self.actor not in self._prompts:
            with self.store.apart() as reads:
                self._prompts[self.actor] = super().prompts(), reads
        prompts, reads = self._prompts[self.actor]
        self.depends_on(*reads)
        return prompts

    def record_in(self, document: Document) -> Record:
        record = super().record_in(document)
        self._note(target(record.stored_as, record.id))
        return record

    def _take(self, row: Row) -> Held:
        key = target(row.stored_as, row.id)
        if key not in self.held:
            heeded, self._heeds_the_time = self._heeds_the_time, True
            with self.store.apart() as reads:
                super()._take(row)
            self._heeds_the_time = heeded
            if reads:
                self._caught_up_by[key] = reads
        return self.held[key]

    def _note(self, key: str) -> None:
        self.depends_on(key, *self._caught_up_by.get(key, ()))
