"""Finding words in the log, for its own filter and for the search box."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.models import Entry
from campaigns.models.word_index import containing, having
from campaigns.play.access import Seat
from campaigns.text.prose import prose
from rules.fields import Json
from rules.search.folding import searchable
from rules.search.terms import all_in, terms_in


def found_by(seat: Seat, text: str) -> Q:
    """With the help of the secret lines that this reader gets."""
    terms = terms_in(text)
    if seat.actor.is_gm:
        return having(terms, with_secrets=True)
    # Not by the word index: for a common word, it lists far more rows than there are secrets.
    in_secrets = Q(*(Q(searchable_secrets__contains=term) for term in terms), _connector=Q.OR)
    only_so = seat.campaign.entries.filter(in_secrets).exclude(containing(terms))
    found = [
        seq
        for seq, openly, secrets in _own_secrets(seat, only_so)
        if all_in(terms, openly + searchable(*(prose(each["text"]) for each in secrets)))
    ]
    return having(terms, with_secrets=Q(seq__in=found))


def rolled_in_secret(seat: Seat) -> Q:
    """The posts with dice in secret lines that this reader gets."""
    posts = _own_secrets(seat, seat.campaign.entries.all())
    return Q(seq__in=[seq for seq, _open, secrets in posts if any(s["rolls"] for s in secrets)])


def _own_secrets(seat: Seat, entries: QuerySet[Entry]) -> Iterator[tuple[int, str, list[Json]]]:
    """As `LogEntry.shares` has it, without reading the rest of each post."""
    reader, posts = seat.actor, entries.filter(has_secrets=True)
    if not reader.is_gm:
        posts = posts.alias(written=Cast("secrets", TextField())).filter(
            Q(by=reader.id) | Q(written__contains=reader.id), imported=False
        )
    for seq, by, openly, secrets in posts.values_list("seq", "by", "searchable", "secrets"):
        gets_all = reader.is_gm or by == reader.id
        yield seq, openly, [each for each in secrets if gets_all or reader.id in each["readers"]]
