"""Reading a request to the API: its body, its query and its headers."""

import json
import re
from collections.abc import Iterable
from typing import IO, Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from rules.errors import Invalid, Stale, TooLarge
from rules.fields import Json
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


def expected_version(request: Request) -> int | None:
    tags = request.headers.get("If-Match", "*").strip()
    if tags == "*":
        return None
    versions = [int(found) for found in re.findall(r'"([1-9][0-9]{0,8})-[0-9a-f]+"', tags)]
    if not versions:
        raise Stale(_("If-Match must be an ETag from a read, quotes included."))
    return max(versions)
