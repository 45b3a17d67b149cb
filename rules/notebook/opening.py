"""A page's first words, for a card or a handout."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile

from rules.notebook.links import MOST_LINKS, button_in
from rules.notebook.secret_blocks import Piece, pieces_for
from rules.passages import LONGEST_QUOTE, opening_words
from rules.people import ANY_MEMBER
from rules.writing import syntax


def opening_of(kept: str, length: int = LONGEST_QUOTE) -> str:
    """The same for all who know of the page."""
    return first_words(pieces_for(kept, ANY_MEMBER), length)


def first_words(pieces: Iterable[Piece], length: int = LONGEST_QUOTE) -> str:
    """Up to its first heading or table, less its pictures and the brackets of its buttons."""
    text = syntax.PICTURE.sub("", "\n".join(each.words for each in pieces)).strip()
    lines = dropwhile(lambda line: not line.strip() or _is_heading(line), text.split("\n"))
    prose = takewhile(lambda line: not (_is_heading(line) or line.startswith("| ")), lines)
    top = text.partition("\n")[0]
    first = "\n".join(prose) or (top.lstrip("# ") if _is_heading(top) else "")
    return opening_words(syntax.replace_pairs(first, _unbuttoned, MOST_LINKS), length)


def _is_heading(line: str) -> bool:
    return line.startswith("#") and line.lstrip("#").startswith(" ")


def _unbuttoned(inside: str) -> str:
    button = button_in(inside)
    return button.asked if button else syntax.name_and_label(inside)[1]
