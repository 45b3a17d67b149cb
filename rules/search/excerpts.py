"""The words around a match, as they were written, with the match marked."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from rules.search.folding import fold

LONGEST = 180
LEAD_IN = 50
LONGEST_WORD = 20  # A longer run with no space is cut anywhere.
STRIDE = 600  # more than the longest term
MORE = "…"


class Run(NamedTuple):
    words: str
    found: bool = False


def excerpt(text: str, terms: list[str]) -> list[Run]:
    """Around the first place where most of the terms stand close. With none, its opening."""
    at = _best_place(text, terms)
    start = 0 if at < LONGEST // 2 or len(text) <= LONGEST else at - LEAD_IN
    if start and (space := text.find(" ", start, min(at, start + LONGEST_WORD))) >= 0:
        start = space + 1
    end = start + LONGEST
    if end < len(text) and (space := text.rfind(" ", end - LONGEST_WORD, end)) >= 0:
        end = space
    runs = [Run(MORE * (start > 0)), *marked(text[start:end], terms), Run(MORE * (end < len(text)))]
    return [run for run in runs if run.words]


def marked(text: str, terms: list[str]) -> list[Run]:
    """All of a short text."""
    runs, done = [], 0
    for start, end in sorted(span for term in terms for span in _spans(text, term)):
        if end > done:
            start = max(start, done)
            runs += [Run(text[done:start]), Run(text[start:end], found=True)]
            done = end
    return [run for run in (*runs, Run(text[done:])) if run.words]


def _best_place(text: str, terms: list[str]) -> int:
    """A stretch at a time, since finding a place in the unfolded text costs many foldings."""
    best, at = list[str](), 0
    for start in range(0, len(text), STRIDE):
        folded = f" {fold(_stretch(text, start))} "
        if len(found := [term for term in terms if term in folded]) > len(best):
            best, at = found, start
            if len(best) == len(terms):
                break
    return at + min((next(_spans(_stretch(text, at), term))[0] for term in best), default=0)


def _stretch(text: str, start: int) -> str:
    return text[start : start + 2 * STRIDE]


def _spans(text: str, term: str) -> Iterator[tuple[int, int]]:
    def reaching(length: int) -> int:
        """How much of the text folds to that many characters."""
        return bisect_left(range(len(text)), length, key=lambda end: len(fold(text[:end])))

    for found in re.finditer(re.escape(term), f" {fold(text)} "):
        first = found.start() + term.startswith(" ")
        end = reaching(first - 1 + len(term.strip()))
        while end < len(text) and category(text[end]).startswith("M"):
            end += 1
        yield reaching(first) - 1, end
