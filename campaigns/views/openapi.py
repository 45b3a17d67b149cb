"""Shorthand for describing a view. `bellpull.api.schema` builds the components that it names."""

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel

from rules.fields import Json
from rules.imports.text_files import ENCODINGS

TEXT, WHOLE, FLAG = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
FILE = TEXT | {"format": "binary"}
ENCODING = TEXT | {"enum": list(ENCODINGS), "description": "The file's. By default it is guessed."}

IF_MATCH = OpenApiParameter(
    "If-Match",
    str,
    OpenApiParameter.HEADER,
    description="An ETag from a read. If the record has changed since, the answer is 412.",
)
KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="Sent again with the same request, it gives the first answer and does nothing.",
)


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def takes(name: str) -> Json:
    return {"application/json": ref(name)}


def holding(properties: Json, *required: str) -> Json:
    """An object. Unless some are named, all of its properties are required."""
    return {"type": "object", "properties": properties, "required": list(required or properties)}


def array(items: Json) -> Json:
    return {"type": "array", "items": items}


def page_of(items: Json) -> Json:
    onward = {"type": ["string", "null"], "format": "uri", "description": "Follow it as it is."}
    return holding({"results": array(items), "next": onward})


def list_of(name: str) -> Json:
    return page_of(ref(name))


def parameters_of(model: type[BaseModel]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(
            name,
            schema.get("anyOf", [schema])[0],
            required=model.model_fields[name].is_required(),
            description=schema.get("description", ""),
        )
        for name, schema in model.model_json_schema()["properties"].items()
    ]


UPLOAD = {"multipart/form-data": holding({"file": FILE})}
