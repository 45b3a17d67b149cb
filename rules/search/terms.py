"""From what is typed in a search box to the terms that must all be found."""

import re
from collections.abc import Iterable

from rules.search.folding import fold

MOST_TERMS = 12
TRIGRAM = 3

# A phrase that is not closed yet runs to the end.
_PHRASE_OR_WORD = re.compile(
    r'["“”„«»「」＂]([^"“”„«»「」＂]*)["“”„«»「」＂]?|([^\s"“”„«»「」＂]+)'
)


def terms_in(query: str) -> list[str]:
    found = (fold(phrase or word) for phrase, word in _PHRASE_OR_WORD.findall(query))
    return [_padded(each) for each in dict.fromkeys(found) if each][:MOST_TERMS]


def _padded(term: str) -> str:
    """Two letters must start a word, and one must be a word. So the index can find any term."""
    return {1: f" {term} ", 2: f" {term}"}.get(len(term), term)


def all_in(terms: Iterable[str], searchable: str) -> bool:
    return all(term in searchable for term in terms)


def trigrams(term: str) -> list[str]:
    return [term[start : start + TRIGRAM] for start in range(len(term) - TRIGRAM + 1)]
