"""A page's text as it is kept, and as each reader has it.

It is kept with each secret block's readers by id, whoever wrote the block among them. A reader has
it without the blocks that aren't theirs, and with the other readers of the rest by name.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.patches import hunks
from rules.people import Actor
from rules.play import Play
from rules.writing.secret_lines import OPENS, SHUTS, checked_blocks, readers_named

MOST_SECRETS = 200
_BLOCK = re.compile(rf"^{OPENS}( [^\n]*|)\n(.*?)(?:^{SHUTS}$|\Z)", re.MULTILINE | re.DOTALL)
_MEMBER = "member:"


class Piece(NamedTuple):
    """One open line, or a whole secret block."""

    words: str
    readers: tuple[str, ...] | None = None  # beside the GMs. None unless it is secret.

    def is_for(self, reader: Actor) -> bool:
        return self.readers is None or reader.is_gm or reader.id in self.readers

    @property
    def is_blank(self) -> bool:
        return self.readers is None and not self.words.strip()

    @property
    def kept(self) -> str:
        return self.headed(_MEMBER + each for each in self.readers or ())

    def headed(self, names: Iterable[str]) -> str:
        if self.readers is None:
            return self.words
        return "\n".join([" ".join([OPENS, *names]), self.words, SHUTS])


BLANK = Piece("")


def pieces_of(kept: str) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for block in _BLOCK.finditer(kept) if OPENS in kept else ():
        pieces += map(Piece, kept[done : block.start()].split("\n")[:-1])
        readers = tuple(each.removeprefix(_MEMBER) for each in block[1].split())
        pieces.append(Piece(block[2].removesuffix("\n"), readers))
        done = block.end() + 1
    return [*pieces, *map(Piece, kept[done:].split("\n") if kept[done:] else ())]


def to_keep(pieces: Iterable[Piece]) -> str:
    return "\n".join(piece.kept for piece in _trimmed(list(pieces)))


def pieces_for(kept: str, reader: Actor) -> list[Piece]:
    return _trimmed(_apart(kept, reader)[0])


def as_text(play: Play, pieces: Iterable[Piece]) -> str:
    """As the actor would type it: naming oneself after :::secret goes without saying."""

    def names(piece: Piece) -> list[str]:
        others = (play.member(each) for each in piece.readers or () if each != play.actor.id)
        return sorted(each.username for each in others if each)

    return "\n".join(piece.headed(names(piece)) for piece in pieces)


def as_typed(play: Play, text: str) -> list[Piece]:
    own = () if play.actor.is_gm else (play.actor.id,)
    pieces: list[Piece] = []
    for names, lines in checked_blocks(text, MOST_SECRETS):
        if names is None:
            pieces += map(Piece, lines)
            continue
        readers = tuple(sorted({*own, *readers_named(play, names)}))
        if words := "\n".join(each.words for each in _trimmed(list(map(Piece, lines)))):
            pieces.append(Piece(words, readers))
    return _trimmed(pieces)


def rewritten(kept: str, editor: Actor, pieces: list[Piece]) -> str:
    """The editor's new text, with each block that they can't see back where it stood."""
    before, unseen = _apart(kept, editor)
    if not unseen:
        return to_keep(pieces)
    after = [*pieces, BLANK]
    places = _places_now([*_trimmed_end(before), BLANK], after, [at for at, _block in unseen])
    whole: list[Piece] = []
    done = 0
    for at, (_was_at, (block, *gap)) in zip(places, unseen, strict=True):
        whole += [*after[done:at], block]
        done = at
        # Exactly the blank line that `_apart` takes out, so that the editor sees no trace.
        if (at == 0 or after[at - 1].is_blank) and (gap or after[at : at + 1] == [BLANK]):
            whole.append(BLANK)
    return to_keep([*whole, *after[done:]])


def _apart(kept: str, reader: Actor) -> tuple[list[Piece], list[tuple[int, list[Piece]]]]:
    """What is the reader's; and each other block, with its place and any gap that it leaves."""
    theirs: list[Piece] = []
    unseen: list[tuple[int, list[Piece]]] = []
    follows_unseen = False
    for piece in pieces_of(kept):
        if not piece.is_for(reader):
            unseen.append((len(theirs), [piece]))
        elif follows_unseen and piece.is_blank and (not theirs or theirs[-1].is_blank):
            unseen[-1][1].append(piece)
        else:
            theirs.append(piece)
        follows_unseen = not piece.is_for(reader)
    return theirs, unseen


def _places_now(before: list[Piece], after: list[Piece], places: list[int]) -> Iterator[int]:
    """A block stays with the line above it."""
    changed = list(hunks([each.kept for each in before], [each.kept for each in after]))
    starts = [hunk.start for hunk in changed]
    for at in (min(each, len(before)) for each in places):
        if not (earlier := bisect_left(starts, at)):
            yield at
        elif at < (hunk := changed[earlier - 1]).end:
            yield min(hunk.new_start + at - hunk.start, hunk.new_end)
        else:
            yield hunk.new_end + at - hunk.end


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    first = next((place for place, each in enumerate(pieces) if not each.is_blank), len(pieces))
    return _trimmed_end(pieces[first:])


def _trimmed_end(pieces: list[Piece]) -> list[Piece]:
    end = len(pieces)
    while end and pieces[end - 1].is_blank:
        end -= 1
    return pieces[:end]
