"""Finds any of thousands of names in a text, in one pass, whatever their case."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from rules.writing.syntax import folded

T = TypeVar("T")

# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f"
_MARKS = "".join(
    chr(each) for each in range(0x300, 0xE00) if unicodedata.category(chr(each))[0] == "M"
)
WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])++|\S")
LONGEST = 12  # words. A longer name links only in [[brackets]].

_fold = lru_cache(maxsize=20_000)(folded)


class Phrases(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        # Every name's beginnings are here too, standing for nothing.
        self._meanings: dict[tuple[str, ...], list[T]] = {}
        for name, meaning in named:
            words = tuple(map(_fold, WORD.findall(name)))
            if len(words) <= LONGEST and not (len(name) == 1 and name.isascii()):
                for length in range(len(words) + 1):
                    self._meanings.setdefault(words[:length], [])
                self._meanings[words].append(meaning)

    def found_in(self, text: str) -> Iterator[tuple[int, int, list[T]]]:
        """Each start, end and what it may mean: in order, and at one place the longest first."""
        found = list(WORD.finditer(text)) if self._meanings else []
        words = [_fold(each[0]) for each in found]
        for first, word in enumerate(words):
            if (word,) not in self._meanings:
                continue
            end = first + 1
            while end < len(words) and tuple(words[first : end + 1]) in self._meanings:
                end += 1
            for last in range(end - 1, first - 1, -1):
                if meanings := self._meanings[tuple(words[first : last + 1])]:
                    yield found[first].start(), found[last].end(), meanings
