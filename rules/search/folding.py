"""Text as search compares it: bare words in lower case, with one space between each."""

import re
import unicodedata

APART = "|"  # between two texts, so that no phrase runs from one into the next

# Not every combining mark: those of Japanese, Thai and the Indian scripts make another letter.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # Latin, Greek and Cyrillic
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"  # Hebrew's points
    "\u0640\u064b-\u065f\u0670"  # Arabic's vowels, and its stretched line
    "\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # the choice of a glyph
)
# Unicode takes these for letters of their own, though people type them without the stroke.
_RESPELLED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
_APOSTROPHES = "ʹʻʼʽʾʿ"  # these too; the others are punctuation
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese, Khmer


def stands_alone(character: str) -> bool:
    """Where a script puts no spaces between words, each character counts as a word."""
    is_symbol = unicodedata.category(character) == "So"
    return (
        is_symbol
        or unicodedata.east_asian_width(character) == "W"
        or bool(_UNSPACED.match(character))
    )


def _folded(character: str) -> str:
    category = unicodedata.category(character)
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", character)))
    if category == "Cf" or not bare:
        return ""
    if character in _APOSTROPHES or not (category[0] in "LMN" or category == "So"):
        return " "
    return f" {bare} " if stands_alone(character) else _RESPELLED.get(bare, bare)


class _Table(dict[int, str]):
    """For `str.translate`. It fills itself in, but for the rarer planes, which are vast."""

    def __missing__(self, code: int) -> str:
        folded = _folded(chr(code))
        if code <= 0xFFFF:
            self[code] = folded
        return folded


_TABLE = _Table()


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_TABLE).split())


def searchable(*texts: str) -> str:
    """What terms are looked for in. Every word has a space on both sides."""
    return APART.join(f" {folded} " for folded in map(fold, texts) if folded)
