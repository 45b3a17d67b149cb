"""Characters, scenes, tables and the library. There are few, so their words are kept in memory."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel, StringConstraints

from campaigns.cache import Cache
from campaigns.play.access import Seat
from campaigns.search.hits import Hit, Kind, Rank, holding_any
from campaigns.text.prose import prose
from rules.fields import Mark
from rules.redaction import models_in, traits
from rules.search.folding import searchable
from rules.search.terms import all_in, terms_in
from rules.sheets import Sheet

BYTES_A_RECORD = 400


class Words(NamedTuple):
    name: str
    whole: str  # with its secrets


_words = Cache[Words](32, lambda words: BYTES_A_RECORD + 2 * len(words.whole))


def records(kind: Kind, seat: Seat, query: str, at_once: int) -> Iterator[Hit]:
    play, terms = seat.play, terms_in(query)
    likely = sorted(
        (Rank.of(words.name, terms), words.name, record_id)
        for record_id, words in _words_of_each(kind, seat)
        if all_in(terms, words.whole)
    )
    for start in range(0, len(likely), at_once):
        batch = likely[start : start + at_once]
        play.store.load_many(kind, [record_id for _rank, _name, record_id in batch])
        for rank, _name, record_id in batch:
            if (record := play.find_any(kind, record_id)) and record.sight(seat.actor):
                seen = play.show(record)
                name, *texts = _texts(seen, seen.model)
                hit = Hit(kind, record_id, name, _telling(texts, terms), terms, seen, rank)
                if hit.matches:
                    yield hit


def _telling(texts: list[str], terms: list[str]) -> list[str]:
    """Only the rows or fields that hold a term, or else the first."""
    every = [prose(each) for each in texts]
    return holding_any(every, terms) or every[:1]


def _words_of_each(kind: Kind, seat: Seat) -> Iterator[tuple[str, Words]]:
    campaign, play = seat.campaign, seat.play
    rows = campaign.characters if kind == Sheet.stored_as else campaign.records.filter(kind=kind)
    versions = rows.filter(deleted_at=None).values_list("id", "version")
    kept = {key: _words.get(key) for key in versions}
    play.store.load_many(kind, [record_id for (record_id, _v), words in kept.items() if not words])
    for key, words in kept.items():
        if not words and (record := play.find_any(kind, key[0])):
            name, *texts = _texts(record, type(record))
            words = _words.keep(key, Words(searchable(name), searchable(name, *map(prose, texts))))
        if words:
            yield key[0], words


def _texts(holder: object, model: type[BaseModel]) -> Iterator[str]:
    """At any depth, with the name first. What a reader may not see is not there to be had."""
    for name in _written_fields(model):
        value = getattr(holder, name, None)
        if isinstance(value, dict):
            value = list(value.values())
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, BaseModel):
                yield from _texts(each, type(each))
            elif isinstance(each, str) and each:
                yield each


@cache
def _written_fields(model: type[BaseModel]) -> list[str]:
    """Those that hold someone's words, and not an id or one of a game's choices."""

    def is_words(trait: object) -> bool:
        is_line = isinstance(trait, StringConstraints) and trait.strip_whitespace
        return bool(is_line) or trait is Mark.PROSE

    fields = [
        name
        for name, field in model.model_fields.items()
        if Mark.QUIET not in field.metadata
        and (models_in(field) or any(map(is_words, traits(field))))
    ]
    return sorted(fields, key=lambda name: (name != "name", name != "description"))
