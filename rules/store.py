"""What the rules ask of whatever keeps a campaign."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol, runtime_checkable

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


class Picture(NamedTuple):
    id: str
    width: int
    height: int
    uploader: str | None = None


@runtime_checkable
class TitleStore(Protocol):
    """What a `Store` adds if it has an index of the notebook."""

    def titled(self, folded_title: str) -> Iterable[str]:
        """The ids of the pages with this title, whoever asks."""

    def is_linked_to(self, folded_title: str) -> bool:
        """Whether any page has a link by this name."""


class KeyedStore:
    """A `Store` that has an index of each record's `lookup_key`."""

    def load_keyed(self, stored_as: str, keys: Collection[str]) -> Iterable[Row]:
        """The rows that exist, and have one of these."""
        raise NotImplementedError


@runtime_checkable
class PictureStore(Protocol):
    """What a `Store` adds if it keeps pictures. With one that doesn't, there are none."""

    def picture(self, picture_id: str) -> Picture | None:
        """Whoever asks. A rule calls `visible_picture`, which checks."""

    def load_naming(self, picture_id: str) -> Iterable[Row]:
        """The rows that exist, of any kind, and hold this id anywhere."""
