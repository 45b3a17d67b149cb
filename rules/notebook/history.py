"""A page's versions. Each is an entry in the log, and is found by working back from the present."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.errors import Stale, Unknown
from rules.log import EXISTS, LogEntry, target
from rules.notebook.page import Page
from rules.notebook.secret_blocks import Piece, pieces_for, pieces_of, to_keep
from rules.patches import patched
from rules.play import Play
from rules.text import _
from rules.validation import parse

_SENTENCE = re.compile(r"[^.!?。\n]*+[.!?。]*+[\"”’)]*+\s*+")


class Version(NamedTuple):
    """Each reader counts only those that they could see, so the numbers tell of no secret."""

    number: int
    entry: LogEntry


def _entries(play: Play, page: Page) -> list[LogEntry]:
    return play.store.entries(about=[target(Page.stored_as, page.id)])


def versions(play: Play, page: Page) -> list[Version]:
    """Oldest first."""
    known = (entry for entry in _entries(play, page) if entry.sight(play.actor))
    return [Version(number, entry) for number, entry in enumerate(known, 1)]


def check_version(play: Play, page: Page, expected: int | None) -> None:
    if expected is not None and expected != max(len(versions(play, page)), 1):
        raise Stale(_("{name} has changed since you read it.", name=page.name))


def page_at(play: Play, page: Page, number: int) -> Page:
    """As it stood at one of the actor's versions, less what has been made secret since."""
    then = as_it_stood(play, page, number)
    then.text = to_keep(_still_theirs(play, page, then))
    return then


def as_it_stood(play: Play, page: Page, number: int) -> Page:
    entries, data = _entries(play, page), page.stored()
    known = [place for place, entry in enumerate(entries) if entry.sight(play.actor)]
    if not 1 <= number <= len(known):
        raise Unknown(_("This page has no such version."))
    for entry in reversed(entries[known[number - 1] + 1 :]):
        for change in entry.changes:
            if change.id == page.id and (field := change.path[0]) != EXISTS:
                data[field] = patched(data[field], change.old) if field == "text" else change.old
    then = parse(Page, data | {"id": page.id})
    if not then.sight(play.actor):
        raise Unknown(_("This page has no such version."))
    return then


def _still_theirs(play: Play, page: Page, then: Page) -> Iterator[Piece]:
    """A sentence that was left open by mistake, and then made secret, is secret here too."""

    def sentences(pieces: list[Piece]) -> set[str]:
        return {each.strip() for piece in pieces for each in _SENTENCE.findall(piece.words)}

    secret = sentences(pieces_of(page.text)) - sentences(pieces_for(page.text, play.actor)) - {""}
    for piece in pieces_for(then.text, play.actor):
        whole = _SENTENCE.findall(piece.words)
        left = [each for each in whole if each.strip() not in secret]
        if left == whole:
            yield piece
        elif words := "".join(left).strip():
            yield piece._replace(words=words)
