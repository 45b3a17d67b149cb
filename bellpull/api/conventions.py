"""What holds for every operation in the OpenAPI document, and what client generators need of it."""

import json
import re

from drf_spectacular.utils import OpenApiParameter

from bellpull.api.components import name_in, without
from campaigns.views.openapi import TEXT, ref
from rules.fields import Json

ERRORS = {
    "400": ("Invalid", "Bad input"),
    "401": ("Unauthenticated", "No valid token"),
    "403": ("Forbidden", "A member who may not"),
    "404": ("NotFound", "Nothing that the caller may know of"),
    "409": ("Refused", "The rules refuse it, or its Idempotency-Key came with another request"),
    "412": ("Stale", "Someone else changed it first"),
    "413": ("TooLarge", "Too large"),
    "429": ("Throttled", "Too many writes: see Retry-After"),
}
FIRST_TAGS = ("campaigns", "characters", "log", "actions", "members")
READ_ERRORS = ("400", "401", "403", "404")
IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match",
    str,
    OpenApiParameter.HEADER,
    description="An ETag from an earlier read. If nothing has changed, the answer is 304.",
)


def json_body(schema: Json, description: str = "") -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def parameter(given: OpenApiParameter) -> Json:
    return {
        "name": given.name,
        "in": given.location,
        "required": given.required,
        "description": given.description,
        "schema": given.type if isinstance(given.type, dict) else TEXT,
    }


def apply_conventions(document: Json) -> None:
    components = document["components"]
    components["responses"] = {name: json_body(ref("Error"), why) for name, why in ERRORS.values()}
    schemas, answers = components["schemas"], [components["responses"]]
    for path in document["paths"].values():
        for verb, operation in path.items():
            _add_common_answers(operation, reads=verb == "get")
            _split_written(operation, schemas, patch=verb == "patch")
            answers.append(operation["responses"])

    tags = (op["tags"][0] for path in document["paths"].values() for op in path.values())
    document["tags"] = [{"name": name} for name in dict.fromkeys([*FIRST_TAGS, *tags])]

    for name in _reachable(answers, schemas):
        schemas[name] = _as_read(schemas[name])
    # Generators name a class by its title, and two games' classes may share one.
    used = sorted(_reachable([document["paths"], answers], schemas))
    components["schemas"] = {name: schemas[name] | {"title": name} for name in used}


def _add_common_answers(operation: Json, *, reads: bool) -> None:
    responses = operation["responses"]
    if reads and "application/json" in responses["200"]["content"]:
        operation.setdefault("parameters", []).append(parameter(IF_NONE_MATCH))
        responses["200"]["headers"] = {"ETag": {"schema": TEXT}}
        responses["304"] = {"description": "Unchanged"}
    for status in READ_ERRORS if reads else ERRORS:
        responses[status] = {"$ref": f"#/components/responses/{ERRORS[status][0]}"}


def _split_written(operation: Json, schemas: Json, *, patch: bool) -> None:
    """A serializer describes both directions at once, so clients would have to invent an `id`."""
    for media in operation.get("requestBody", {}).get("content", {}).values():
        name = name_in(media["schema"]) if "$ref" in media["schema"] else ""
        properties = schemas.get(name, {}).get("properties", {})
        writable = {field: each for field, each in properties.items() if not each.get("readOnly")}
        if writable != properties:
            required = [field for field in schemas[name].get("required", []) if field in writable]
            name = name.removeprefix("Patched") + ("Patch" if patch else "New")
            schemas[name] = {"type": "object", "properties": writable, "required": required}
            media["schema"] = ref(name)


def _as_read(schema: Json) -> Json:
    """Open, since a later version may add fields."""
    if schema.get("additionalProperties") is False:
        schema = without(schema, "additionalProperties")
    if "properties" in schema:
        sent = {f: each for f, each in schema["properties"].items() if not each.get("writeOnly")}
        schema = schema | {"properties": sent}
    return schema


def _reachable(start: object, schemas: Json) -> set[str]:
    found: set[str] = set()
    unread = [start]
    while unread:
        text = json.dumps(unread.pop(), default=str)
        new = set(re.findall(r'"#/components/schemas/([^"]+)"', text)) - found
        found |= new
        unread += [schemas[name] for name in new]
    return found
