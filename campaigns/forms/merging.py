"""Joins two people's edits of one list or mapping, so that neither loses the other's work."""

import json
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rules.paths import ABSENT, Path


class Kept(Enum):
    MINE = auto()
    THEIRS = auto()
    BOTH = auto()


@dataclass(frozen=True)
class Clash:
    """Something that both changed, differently. In a list, a step of its path is a row's name."""

    path: Path
    mine: Any
    theirs: Any
    kept: Kept


def merge(was: Any, mine: Any, theirs: Any) -> tuple[Any, list[Clash]]:
    clashes: list[Clash] = []
    return _merge(was, mine, theirs, (), clashes), clashes


def _merge(was: Any, mine: Any, theirs: Any, path: Path, clashes: list[Clash]) -> Any:
    if mine in (was, theirs):
        return theirs
    if theirs == was:
        return mine
    if all(isinstance(each, list) for each in (was, mine, theirs)):
        return _merge_rows(_by_name(was), _by_name(mine), _by_name(theirs), path, clashes)
    if all(isinstance(each, dict) for each in (was, mine, theirs)):
        merged = {}
        for key in mine | theirs:
            old, my_part, their_part = (each.get(key, ABSENT) for each in (was, mine, theirs))
            merged[key] = _merge(old, my_part, their_part, (*path, key), clashes)
        return {key: value for key, value in merged.items() if value is not ABSENT}
    # What one removed and the other changed stays, since it is easier to remove than to retype.
    clashes.append(Clash(path, mine, theirs, Kept.THEIRS if mine is ABSENT else Kept.MINE))
    return theirs if mine is ABSENT else mine


Rows = dict[tuple[str, int], Any]


def _merge_rows(was: Rows, mine: Rows, theirs: Rows, path: Path, clashes: list[Clash]) -> list[Any]:
    rows = []
    for key in was.keys() - mine.keys() - theirs.keys():
        # Both may have renamed it, and that is a clash over one row, not two new ones.
        my_key, their_key = (_renamed(was, key, each) for each in (mine, theirs))
        if my_key and their_key:
            mine = {key if each == my_key else each: row for each, row in mine.items()}
            theirs = {key if each == their_key else each: row for each, row in theirs.items()}
    for key in mine | theirs:
        old, my_row, their_row = (each.get(key, ABSENT) for each in (was, mine, theirs))
        where = (*path, key[0])
        if old is ABSENT and ABSENT not in (my_row, their_row) and my_row != their_row:
            clashes.append(Clash(where, my_row, their_row, Kept.BOTH))
            rows += [my_row, their_row]
        else:
            rows.append(_merge(old, my_row, their_row, where, clashes))
    return [row for row in rows if row is not ABSENT]


def _renamed(was: Rows, key: tuple[str, int], now: Rows) -> tuple[str, int] | None:
    """The new row that differs from this old one only in its name."""
    old = was[key]
    new = (each for each in now if each not in was and isinstance(old, dict) and "name" in old)
    return next((each for each in new if now[each] == old | {"name": each[0]}), None)


def _by_name(rows: list[Any]) -> Rows:
    """A row with no name is known by all that it holds. Namesakes are counted off."""
    so_far: Counter[str] = Counter()
    found = {}
    for row in rows:
        named = isinstance(row, dict) and "name" in row
        name = str(row["name"]) if named else json.dumps(row, sort_keys=True)
        so_far[name] += 1
        found[name, so_far[name]] = row
    return found
