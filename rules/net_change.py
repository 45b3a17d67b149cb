"""What a run of changes to one record comes to. It is told them one at a time."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from rules.fields import Json
from rules.log import EXISTS, Change
from rules.paths import ABSENT, Path, differences, put, reach

Difference = tuple[Path, Any, Any]  # the path, the old value and the new


@dataclass
class NetHistory:
    """How a record stood before its first change and after its last, and nothing between."""

    name: str | None = None  # as its last change by hand gave it
    _made: bool = False
    _first_values: dict[Path, Any] = field(default_factory=dict)
    _end: Json = field(default_factory=dict)

    def add(self, change: Change) -> None:
        path = tuple(change.path)
        if not self._first_values:
            self._made = path == (EXISTS,) and bool(change.new)
        # Something new starts from the values that it was made with.
        made_with = self._made and change.old is None and not change.line
        first = change.new if made_with else ABSENT if change.added else change.old
        self._first_values.setdefault(path, first)
        _set(self._end, path, change.new)
        if not change.by_clock:  # That has a subject of its own, which is not the record's name.
            self.name = change.subject

    def copy(self) -> "NetHistory":
        return NetHistory(self.name, self._made, dict(self._first_values), deepcopy(self._end))

    def differences(self) -> list[Difference]:
        """In the order that they first changed. Later changes leave these values alone."""
        start: Json = {}
        for path, value in reversed(self._first_values.items()):
            _set(start, path, value)
        end = deepcopy(self._end)
        if end.get(EXISTS) is False:  # Of what is gone, only its going is news.
            start, end = {EXISTS: start[EXISTS]}, {EXISTS: False}
        found = ((path, old, new) for path, new, old in differences(end, start))
        return [(path, old, new) for path, old, new in found if or_none(old) != or_none(new)]

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 200 * len(self._first_values) + len(repr((self._first_values, self._end)))


def or_none(value: object) -> object:
    return None if value is ABSENT else value


def _set(values: Json, path: Path, value: object) -> None:
    for depth in range(1, len(path)):
        if not isinstance(reach(values, path[:depth]), dict):
            put(values, path[:depth], {})
    put(values, path, value if value is ABSENT else deepcopy(value))
