"""Something that a search found."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal

from rules.search.excerpts import Run, excerpt, marked
from rules.search.folding import APART, searchable
from rules.search.terms import all_in

Kind = Literal["page", "character", "scene", "table", "library", "entry"]
BETWEEN_TEXTS = " · "


class Rank(IntEnum):
    """It rests on names alone, which all who know of a thing can read."""

    WHOLE_NAME = 0
    IN_A_NAME = 1
    IN_THE_TEXT = 2

    @classmethod
    def of(cls, names: str, terms: list[str]) -> "Rank":
        if not all_in(terms, names):
            return cls.IN_THE_TEXT
        asked = f" {' '.join(term.strip() for term in terms)} "
        return cls.WHOLE_NAME if asked in names.split(APART) else cls.IN_A_NAME


@dataclass
class Hit:
    kind: Kind
    id: str
    title: str
    texts: list[str]  # all else that this reader may read of it
    terms: list[str]
    shown: Any  # its `Seen`, `SeenEntry` or `Listing`
    rank: Rank = Rank.IN_THE_TEXT

    @property
    def matches(self) -> bool:
        return all_in(self.terms, searchable(self.title, *self.texts))

    @property
    def is_named(self) -> bool:
        return self.rank < Rank.IN_THE_TEXT

    @property
    def marked_title(self) -> list[Run]:
        return marked(self.title, self.terms)

    @cached_property
    def excerpt(self) -> list[Run]:
        return excerpt(BETWEEN_TEXTS.join(filter(None, self.texts)), self.terms)


def holding_any(texts: list[str], terms: list[str]) -> list[str]:
    folded = zip(texts, map(searchable, texts), strict=True)
    return [text for text, words in folded if any(term in words for term in terms)]
