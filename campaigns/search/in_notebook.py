from collections.abc import Iterator

from django.db.models import Q

from campaigns.directory import directory_for
from campaigns.models.search import texts_for
from campaigns.models.word_index import having
from campaigns.play.access import Seat
from campaigns.search.hits import Hit, Rank, holding_any
from rules.notebook.page import Page
from rules.search.terms import terms_in


def pages(seat: Seat, query: str, at_once: int) -> Iterator[Hit]:
    reader, terms = seat.actor, terms_in(query)
    with_secrets = reader.is_gm or Q(secret_readers__contains=reader.id)
    rows = seat.campaign.page_words.filter(having(terms, with_secrets=with_secrets))
    named = rows.values_list("page", "names")
    likely = sorted((Rank.of(names, terms), names, page_id) for page_id, names in named)
    if not likely:
        return
    directory = directory_for(seat)
    known = [(rank, each) for rank, _names, page in likely if (each := directory.get(page, reader))]
    for start in range(0, len(known), at_once):
        batch = known[start : start + at_once]
        seat.play.store.load_many(Page.stored_as, [listing.id for _rank, listing in batch])
        for rank, listing in batch:
            if (page := seat.play.find(Page, listing.id)) and page.sight(reader):
                texts = [*holding_any(page.aliases, terms), *texts_for(page, reader)]
                hit = Hit("page", page.id, page.name, texts, terms, listing, rank)
                if hit.matches:
                    yield hit
