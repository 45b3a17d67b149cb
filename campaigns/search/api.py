from typing import get_args

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.search.finding import Search, find
from campaigns.search.hits import Hit, Kind
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import query
from campaigns.views.openapi import TEXT, holding, page_of
from campaigns.views.paging import listing
from rules.fields import Json

HIT = {
    "kind": TEXT | {"examples": list(get_args(Kind))},
    "id": {"type": ["string", "integer"], "description": "Of an entry, its `seq`."},
    "title": TEXT | {"description": "Of an entry, who spoke."},
    "excerpt": TEXT | {"description": "Plain text, from around the match."},
}


@extend_schema(tags=["search"])
class SearchResults(ApiView):
    @takes_query(Search)
    @extend_schema(operation_id="list_search_results", responses={200: page_of(holding(HIT))})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Pages, characters, scenes, tables and entries, in what you may see. Names come first."""
        found = find(seat_at(request, campaign_id), query(request, Search))
        onward = {"offset": found.onward} if found.onward else None
        return listing(request, [_represented(each) for each in found.hits], onward)


def _represented(hit: Hit) -> Json:
    return {
        "kind": hit.kind,
        "id": int(hit.id) if hit.kind == "entry" else hit.id,
        "title": hit.title,
        "excerpt": "".join(run.words for run in hit.excerpt),
    }
