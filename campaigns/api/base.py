"""What every part of the API shares: parsing, paging, ETags and schema shorthand."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from campaigns.addresses import link
from campaigns.log import LARGEST_PAGE, LARGEST_SEQ, PAGE
from rules.errors import Invalid, Stale, TooLarge
from rules.fields import Json, Model
from rules.validation import check_storable, faults, parse

M = TypeVar("M", bound=BaseModel)


class CappedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(_("A JSON body can be %(limit)d MB at most.") % {"limit": limit >> 20})
        try:
            data = json.loads(body)
        except (ValueError, RecursionError) as fault:
            raise Invalid(_("The body is not valid JSON: %(fault)s") % {"fault": fault}) from None
        if not isinstance(data, dict):
            raise Invalid(_("The body must be an object of names and values."))
        check_storable(data)
        return data


class AlwaysJSON(DefaultContentNegotiation):
    """Whatever the client accepts: a stream's client asks for events, but errors are JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: Any = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def body(request: Request) -> Json:
    return dict(request.data)


def validated(serializer: Serializer[Any]) -> Json:
    """A serializer's data. DRF would ignore a field that it doesn't know; we refuse it."""
    if unknown := serializer.initial_data.keys() - serializer.fields.keys():
        raise faults({field: [_("There is no such field.")] for field in sorted(unknown)})
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def query(request: Request, model: type[M]) -> M:
    given = request.query_params.dict()
    return parse(model, {k: v for k, v in given.items() if k in model.model_fields and v != ""})


class Paging(Model):
    limit: int = Field(PAGE, ge=1, description=f"Up to {LARGEST_PAGE}.")
    offset: int = Field(0, ge=0, le=LARGEST_SEQ)


def paged(request: Request, items: Sequence[Json]) -> Response:
    paging = query(request, Paging)
    end = paging.offset + min(paging.limit, LARGEST_PAGE)
    return listing(
        request, items[paging.offset : end], {"offset": end} if end < len(items) else None
    )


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


def tagged(request: Request, data: Json, version: int, status: int = 200) -> Response:
    """The tag covers all that this reader sees now. Its first part is the stored version."""
    seen = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
    headers = {"ETag": f'"{version}-{seen}"', "Cache-Control": "private, no-cache"}
    known = request.headers.get("If-None-Match", "")
    if request.method in ("GET", "HEAD") and (headers["ETag"] in known or known == "*"):
        return Response(status=304, headers=headers)
    return Response(data, status=status, headers=headers)


def expected_version(request: Request) -> int | None:
    tags = request.headers.get("If-Match", "*").strip()
    if tags == "*":
        return None
    versions = [int(found) for found in re.findall(r'"([1-9][0-9]{0,8})-[0-9a-f]+"', tags)]
    if not versions:
        raise Stale(_("If-Match must be an ETag from a read, quotes included."))
    return max(versions)


# The components that these name are built from the rules' models, in `bellpull.api.schema`.


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def takes(name: str) -> Json:
    return {"application/json": ref(name)}


def list_of(name: str) -> Json:
    return {
        "type": "object",
        "required": ["results", "next"],
        "properties": {
            "results": {"type": "array", "items": ref(name)},
            "next": {"type": ["string", "null"], "format": "uri"},
        },
    }


def parameters_of(model: type[BaseModel]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(
            name, schema.get("anyOf", [schema])[0], description=schema.get("description", "")
        )
        for name, schema in model.model_json_schema()["properties"].items()
    ]
