"""Two people's edits of one text, put together line by line.

A secret block counts as one line, so that nobody's new secret is uncovered by another's edit.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.errors import Stale
from rules.notebook.secret_blocks import Piece
from rules.patches import Hunk, hunks
from rules.text import _

LONGEST_QUOTED = 2000


class Quarrel(NamedTuple):
    theirs: list[Piece]
    yours: list[Piece]


class Clash(Stale):
    """Both changed the same lines. `both` is the merged text, with theirs and then yours."""

    def __init__(self, quarrels: list[tuple[str, str]], both: str) -> None:
        said = _("They wrote: {theirs}\n\nYou wrote: {yours}")
        causes = [
            said.format(theirs=theirs[:LONGEST_QUOTED], yours=yours[:LONGEST_QUOTED])
            for theirs, yours in quarrels
        ]
        detail = _("Someone else has just changed the same part of this page.")
        super().__init__(detail, fields={"text": causes})
        self.quarrels, self.both = quarrels, both


def merge(
    base: list[Piece], theirs: list[Piece], yours: list[Piece]
) -> tuple[list[Piece], list[Quarrel]]:
    """Where both added at one place, or quarrel over it, theirs is followed by yours."""
    merged: list[Piece] = []
    quarrels, done = [], 0
    for start, end, changes in _overlapping(_changes(base, theirs), _changes(base, yours)):
        one, other = (
            _part(base[start:end], side, start, end, own)
            for side, own in zip((theirs, yours), changes, strict=True)
        )
        merged += base[done:start]
        done = end
        if one == other or not all(changes):
            merged += one if changes[0] else other
        elif start == end:
            merged += one + other
        else:
            quarrels.append(Quarrel(one, other))
            merged += [*one, Piece(""), *other]
    return merged + base[done:], quarrels


def _changes(base: list[Piece], side: list[Piece]) -> list[Hunk]:
    return list(hunks([each.kept for each in base], [each.kept for each in side]))


def _overlapping(*sides: list[Hunk]) -> Iterator[tuple[int, int, list[list[Hunk]]]]:
    """Each stretch of the base that was changed, with what each side did to it."""
    ordered = sorted((hunk, side) for side, found in enumerate(sides) for hunk in found)
    start = end = -1
    group: list[list[Hunk]] = []
    for hunk, side in ordered:
        if not (hunk.start < end or (hunk.start, hunk.end) == (start, end)):
            if group:
                yield start, end, group
            start, group = hunk.start, [[], []]
        end = max(end, hunk.end)
        group[side].append(hunk)
    if group:
        yield start, end, group


def _part(
    untouched: list[Piece], side: list[Piece], start: int, end: int, own: list[Hunk]
) -> list[Piece]:
    if not own:
        return untouched
    return side[own[0].new_start - (own[0].start - start) : own[-1].new_end + (end - own[-1].end)]
