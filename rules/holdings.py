"""The records that a play has loaded. Each is read once, and keeps a copy of how it stood."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from rules.fields import Json
from rules.log import LogEntry, target
from rules.records import Record
from rules.store import KeyedStore, Row, Store

if TYPE_CHECKING:
    from rules.game import Game

R = TypeVar("R", bound=Record)


def holds(field: object, value: str) -> bool:
    return value in field if isinstance(field, list) else value == field


@dataclass
class Held:
    """A record in hand, and how it stood when it was loaded."""

    record: Record
    stored: Json | None  # None if it is new
    existed: bool
    exists: bool
    version: int = 0
    caught_up: Json | None = None


class Holdings(ABC):
    """These see everything, hidden or not. `Play` adds the fetching that checks who is asking."""

    def __init__(self, store: Store, game: "Game") -> None:
        self.store = store
        self.game = game
        self.held: dict[str, Held] = {}
        self._held_by_kind: dict[str, dict[str, Held]] = defaultdict(dict)
        self._listed: set[str] = set()
        self._waiting_listed = False

    def find(self, model: type[R], record_id: str | None) -> R | None:
        record = self.find_any(model.stored_as, record_id) if record_id else None
        return record if isinstance(record, model) else None

    def find_any(self, stored_as: str, record_id: str) -> Record | None:
        held = self.hold(stored_as, record_id)
        return held.record if held and held.exists else None

    def all(self, model: type[R]) -> list[R]:
        if model.stored_as not in self._listed:
            self._listed.add(model.stored_as)
            for row in self.store.load_all(model.stored_as):
                # Moving each to the end keeps the store's order.
                held = self._take(row)
                key = target(row.stored_as, row.id)
                for index in (self.held, self._held_by_kind[row.stored_as]):
                    index[key] = index.pop(key, held)
        return self.in_hand(model)

    def having(self, model: type[R], field: str, value: str) -> list[R]:
        """Those with this id in a field, alone or in a list. A page needn't load all the rest."""
        return [each for each in self.all(model) if holds(getattr(each, field, None), value)]

    def keyed(self, model: type[R], keys: Collection[str]) -> dict[str, R]:
        """By their `lookup_key`, those that have one of these."""
        if isinstance(self.store, KeyedStore):
            for row in self.store.load_keyed(model.stored_as, keys):
                self._take(row)
        else:
            self.all(model)
        return {key: each for each in self.in_hand(model) if (key := each.lookup_key) in keys}

    def one(self, model: type[R]) -> R:
        """The campaign's only record of a `single` kind."""
        return self.all(model)[0]

    def waiting(self, model: type[R]) -> list[R]:
        if not self._waiting_listed:
            self._waiting_listed = True
            for row in self.store.load_waiting():
                self._take(row)
        return [record for record in self.in_hand(model) if record.waiting]

    def in_hand(self, model: type[R]) -> list[R]:
        """Only its own kind is looked through, so asking once for each of many sheets is cheap."""
        held = self._held_by_kind[model.stored_as] if hasattr(model, "stored_as") else self.held
        return [h.record for h in held.values() if h.exists and isinstance(h.record, model)]

    def remove(self, record: Record) -> None:
        self.held[target(record.stored_as, record.id)].exists = False

    def hold(self, stored_as: str, record_id: str) -> Held | None:
        """A record with its bookkeeping, even a deleted one."""
        if held := self.held.get(target(stored_as, record_id)):
            return held
        row = self.store.load(stored_as, record_id)
        return self._take(row) if row else None

    def adopt(self, entry: LogEntry) -> LogEntry:
        """Take in hand an entry from `store.entries`, to amend it without reading it again."""
        if entry.target not in self.held:
            self._keep(entry.target, Held(entry.model_copy(deep=True), entry.stored(), True, True))
        record = self.held[entry.target].record
        assert isinstance(record, LogEntry)
        return record

    def _take(self, row: Row) -> Held:
        key = target(row.stored_as, row.id)
        if key not in self.held:
            record = self.game.revive(row)
            held = Held(record, record.stored(), row.exists, row.exists, row.version)
            self._keep(key, held)
            self._bring_up_to_date(held)
        return self.held[key]

    def _keep(self, key: str, held: Held) -> None:
        self.held[key] = self._held_by_kind[held.record.stored_as][key] = held

    @abstractmethod
    def _bring_up_to_date(self, held: Held) -> None:
        """Apply today's rules and the clock to a record that has just been loaded."""
