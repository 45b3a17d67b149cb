"""Lists, a page at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.limits import LARGEST_PAGE, LARGEST_SEQ, PAGE
from campaigns.views.api_requests import query
from campaigns.views.links import link
from rules.fields import Json, Model

T = TypeVar("T")


class Paging(Model):
    limit: int = Field(PAGE, ge=1, description=f"Up to {LARGEST_PAGE}.")
    offset: int = Field(0, ge=0, le=LARGEST_SEQ)


def paged(request: Request, items: Iterable[T], represent: Callable[[T], Json]) -> Response:
    paging, found = query(request, Paging), list(items)
    end = paging.offset + min(paging.limit, LARGEST_PAGE)
    results = [represent(each) for each in found[paging.offset : end]]
    return listing(request, results, {"offset": end} if end < len(found) else None)


def listing(
    request: Request, results: Sequence[Json], onward: Mapping[str, int] | None
) -> Response:
    url = None
    if onward:
        parameters = request.query_params.copy()
        for name, value in onward.items():
            parameters[name] = str(value)
        url = link(request, f"{request.path}?{parameters.urlencode()}")
    return Response({"results": results, "next": url})
