"""What differs between two long texts, so that the log needn't hold either of them whole."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from diff_match_patch import diff_match_patch
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from rules.errors import Invalid
from rules.text import _

# Where, how many characters go, and what comes in their place. In order, and never overlapping.
Patch = list[tuple[NonNegativeInt, NonNegativeInt, str]]
_patches = TypeAdapter(Patch)

# "picture:3f9k)" stays in one piece, so that an import can find the id and renew it.
_WORD = re.compile(r"[A-Za-z0-9:]+.?|.", re.DOTALL)

_differ = diff_match_patch()
_differ.Diff_Timeout = 0.1  # seconds. After that its answer is still right, but coarser.


class Hunk(NamedTuple):
    """`old[start:end]` gives way to `new[new_start:new_end]`."""

    start: int
    end: int
    new_start: int
    new_end: int


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    """Between two runs of words, or of lines. The library compares a letter for each."""
    letters = {piece: chr(place) for place, piece in enumerate(dict.fromkeys([*old, *new]))}
    one, other = ("".join(map(letters.__getitem__, side)) for side in (old, new))
    start = end = new_start = new_end = 0
    for how, run in [*_differ.diff_main(one, other, False), (_differ.DIFF_EQUAL, "")]:
        if how == _differ.DIFF_DELETE:
            end += len(run)
        elif how == _differ.DIFF_INSERT:
            new_end += len(run)
        else:
            if (start, new_start) != (end, new_end):
                yield Hunk(start, end, new_start, new_end)
            start = end = end + len(run)
            new_start = new_end = new_end + len(run)


def patches_between(old: str, new: str) -> tuple[object, object]:
    """As JSON: the patch that leads back to `old`, and the one that leads on to `new`."""
    sides = words_of(old), words_of(new)
    in_old, in_new = ([0, *accumulate(map(len, side))] for side in sides)
    back, on = [], []
    for hunk in hunks(*sides):
        gone = old[in_old[hunk.start] : in_old[hunk.end]]
        come = new[in_new[hunk.new_start] : in_new[hunk.new_end]]
        back.append([in_new[hunk.new_start], len(come), gone])
        on.append([in_old[hunk.start], len(gone), come])
    return back, on


def patched(text: str, patch: object) -> str:
    try:
        steps = _patches.validate_python(patch)
    except ValidationError:  # It came in an import.
        raise Invalid(_("The log's record of that edit is damaged.")) from None
    pieces, done = [], 0
    for at, length, words in steps:
        pieces += [text[done:at], words]
        done = max(done, at + length)
    return "".join([*pieces, text[done:]])
