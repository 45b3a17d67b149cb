"""What stands in a page's [[brackets]]: a button that rolls, or the name of something."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from rules.dice import parse
from rules.errors import Invalid
from rules.notebook.page import stretches_of
from rules.notebook.secret_blocks import Piece
from rules.tables.rows import OTHER_TABLE
from rules.writing import syntax

MOST_LINKS = 2000  # with buttons, in one page


class Button(NamedTuple):
    kind: Literal["dice", "table", "check"]
    asked: str


def button_in(inside: str) -> Button | None:
    if (asked := syntax.check_asked(inside)) is not None:
        return Button("check", asked)
    if table := OTHER_TABLE.fullmatch(inside):
        return Button("table", table[1].strip())
    with suppress(Invalid):
        if syntax.starts_like_dice(inside) and parse(inside):
            return Button("dice", inside.strip())
    return None


def links_in(pieces: Iterable[Piece]) -> Iterator[tuple[str, tuple[str, ...] | None]]:
    """Each folded name, with the readers of the block that it stands in."""
    for stretch in stretches_of(pieces):
        for inside in dict.fromkeys(syntax.insides(stretch.words, MOST_LINKS)):
            if not button_in(inside):
                yield syntax.name_and_label(inside)[0], stretch.readers
