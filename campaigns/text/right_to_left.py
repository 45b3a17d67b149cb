"""Keeps a right-to-left name from reordering the sentence that it stands in.

Sentences are stored with their names already in them, so this is done as they are shown.
"""

import re

from rules.fields import REORDERING

LEFT_TO_RIGHT_MARK = "\u200e"

_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_BETWEEN_WORDS = "(?:[ ,.!?'\"\u200c\u200d-]|&#x27;|&quot;)"
PHRASE = re.compile(f"{_LETTER}(?:{_BETWEEN_WORDS}{{0,3}}{_LETTER})*")
_NEEDS_CARE = re.compile(f"{_LETTER}|{REORDERING.pattern}")

# A name that stands apart; what sets its own direction, such as a post; any other tag; or text.
_HTML_PIECE = re.compile(
    r"(?P<name><bdi\b.*?</bdi>)"
    r'|(?P<own><(?P<tag>div|p|h2)\b[^<>]* dir="auto".*?</(?P=tag)>|<[^<>]*>)|[^<]+',
    re.DOTALL,
)


def in_order(sentence: str) -> str:
    """Numbers take the direction of the letter before them, so a mark ends each such phrase."""
    return PHRASE.sub(rf"\g<0>{LEFT_TO_RIGHT_MARK}", REORDERING.sub("", sentence))


def html_in_order(html: str) -> str:
    """The same, for each sentence in some of our own HTML."""
    return _HTML_PIECE.sub(_piece_in_order, html) if _NEEDS_CARE.search(html) else html


def _piece_in_order(piece: re.Match[str]) -> str:
    if piece["own"]:
        return piece[0]
    return REORDERING.sub("", piece[0]) if piece["name"] else in_order(piece[0])
