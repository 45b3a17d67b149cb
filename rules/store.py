"""What the rules ask of whatever keeps a campaign."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from rules.fields import Json
from rules.log import LogEntry


class Row(NamedTuple):
    stored_as: str
    id: str
    data: Json
    schema_version: int = 1
    version: int = 1
    exists: bool = True


class Store(Protocol):
    campaign_id: str

    def new_id(self) -> str: ...

    def load(self, stored_as: str, record_id: str) -> Row | None:
        """One row, even a deleted one."""

    def load_all(self, stored_as: str) -> Iterable[Row]:
        """The rows of one kind that exist, oldest first."""

    def load_waiting(self) -> Iterable[Row]: ...

    def entries(
        self,
        *,
        about: Iterable[str] = (),
        action: str = "",
        after: int = 0,
        before: int = 0,
        last: int = 0,
    ) -> list[LogEntry]:
        """Entries about any of these targets, oldest first; with `last`, only that many."""
