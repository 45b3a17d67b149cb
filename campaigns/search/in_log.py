from collections.abc import Iterator

from campaigns.log.reading import latest
from campaigns.play.access import Seat
from campaigns.search.hits import Hit
from campaigns.text.prose import prose
from rules.search.terms import terms_in


def entries(seat: Seat, query: str, at_once: int) -> Iterator[Hit]:
    """Newest first."""
    terms, before = terms_in(query), seat.campaign.seq + 1
    while True:
        found = latest(seat, q=query, before=before, limit=at_once)
        for entry in reversed(found.entries):
            texts = [*(part.text for part in entry.parts), entry.note]
            voice = entry.speaker.name if entry.speaker else entry.by_name
            yield Hit("entry", str(entry.seq), voice, [prose(each) for each in texts], terms, entry)
        if not (found.more and found.entries):
            return
        before = found.entries[0].seq
