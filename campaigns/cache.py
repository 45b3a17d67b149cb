"""What this process has worked out, kept within a bound. The least lately used goes first."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Any, ClassVar, Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")


class Cache(Generic[V]):
    """Unlike Django's, it is bounded by size, and it doesn't pickle what it keeps."""

    _all: ClassVar[list["Cache[Any]"]] = []

    def __init__(self, megabytes: int, size_of: Callable[[V], int]) -> None:
        self._kept: LRUCache[Hashable, V] = LRUCache(megabytes * 2**20, size_of)
        self._lock = Lock()
        self._all.append(self)

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            return self._kept.get(key)

    def take(self, key: Hashable) -> V | None:
        """For a value that will be changed, and so must be weighed again."""
        with self._lock:
            return self._kept.pop(key, None)

    def keep(self, key: Hashable, value: V) -> V:
        with self._lock, suppress(ValueError):  # One that is larger than the bound isn't kept.
            self._kept[key] = value
        return value

    def drop(self, is_stale: Callable[[Any], bool]) -> None:
        """By their keys."""
        with self._lock:
            for key in list(filter(is_stale, self._kept)):
                del self._kept[key]

    @classmethod
    def clear_all(cls) -> None:
        """For tests, which roll a log back and write another in its place."""
        for cache in cls._all:
            with cache._lock:
                cache._kept.clear()
