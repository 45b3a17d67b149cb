"""OpenAPI components, from the same models that validate requests."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel
from pydantic.json_schema import (
    CoreModeRef,
    CoreRef,
    DefsRef,
    GenerateJsonSchema,
    models_json_schema,
)

from campaigns.views.openapi import WHOLE, ref
from rules.fields import Json, Mark
from rules.games import GAMES
from rules.people import Sight
from rules.records import Record
from rules.visibility import readable_fields

Mode = Literal["validation", "serialization"]

READ_VERSION = WHOLE | {"description": "If the record is no longer at this one, the answer is 412."}


def component_name(module: str, name: str) -> str:
    """A game's classes carry its name, since two games may each have a `Check`."""
    prefixes = (g.key for g in GAMES.values() if f"{module}.".startswith(f"{g.package}."))
    return next(prefixes, "").title() + name


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def without(schema: Json, *keys: str) -> Json:
    return {key: value for key, value in schema.items() if key not in keys}


class PrefixedByGame(GenerateJsonSchema):
    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        core_ref, mode = core_mode_ref
        dotted, _colon, identity = core_ref.partition(":")
        module, _dot, name = dotted.rpartition(".")
        renamed = CoreRef(f"{module}.{component_name(module, name)}:{identity}")
        return super().get_defs_ref((renamed, mode))

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class Components:
    def __init__(self, wanted: Iterable[tuple[type[BaseModel], Mode]]) -> None:
        self._refs, found = models_json_schema(
            list(dict.fromkeys(wanted)),
            ref_template="#/components/schemas/{model}",
            schema_generator=PrefixedByGame,
        )
        self.schemas: Json = found["$defs"]

    def ref(self, model: type[BaseModel], mode: Mode) -> Json:
        return dict(self._refs[model, mode])

    def schema(self, model: type[BaseModel], mode: Mode) -> Json:
        return dict(self.schemas[name_in(self.ref(model, mode))])

    def add(self, name: str, schema: Json) -> Json:
        if self.schemas.setdefault(name, schema) != schema:
            raise ValueError(f"Two of the API's components are named {name}. Rename a class.")
        return ref(name)

    def extend(self, base: str, name: str, added: Json) -> Json:
        """A flat copy with more properties, since client generators misread `allOf`."""
        schema = self.schemas[base]
        required = list(dict.fromkeys([*schema.get("required", ()), *added]))
        properties = schema["properties"] | added
        return self.add(name, schema | {"properties": properties, "required": required})

    def add_record(self, model: type[Record], name: str, added: Json) -> None:
        """Three components: the record as it is read, as it is made (New), and its Patch.

        None states a default for a field. A reader may not be allowed to see it, and a new
        record's often follows from other fields, which a client that sent it would override.
        """
        read = _undefaulted(self.schema(model, "serialization")["properties"]) | added
        # Any other field is left out when the reader may not see it.
        least = Sight.OPEN if model.sight is Record.sight else Sight.FACE
        always = [f for f in read if f in added or f in readable_fields(model, least)]
        self.add(name, {"type": "object", "properties": read, "required": always})

        written = self.schema(model, "validation")
        writable = {
            field: schema
            for field, schema in _undefaulted(written["properties"]).items()
            if Mark.BY_PLAY not in model.marks(field) or field == "kind"
        }
        required = [f for f in writable if f in written.get("required", ()) or f == "kind"]
        self.add(f"{name}New", written | {"properties": writable, "required": required})
        patch = self._patch(written | {"properties": without(writable, "kind")})
        patch["properties"]["version"] = READ_VERSION
        self.add(f"{name}Patch", patch)

    def _patch(self, schema: Json) -> Json:
        """What merges into a value. With defaults, a generated client would reset the rest."""
        schema = without(schema, "default")
        if "$ref" in schema and "properties" in (whole := self.schemas[name_in(schema)]):
            return schema | self.add(f"{name_in(schema)}Patch", self._patch(whole))
        if "anyOf" in schema:
            return schema | {"anyOf": [self._patch(each) for each in schema["anyOf"]]}
        if "properties" in schema:
            properties = {field: self._patch(each) for field, each in schema["properties"].items()}
            return without(schema, "required") | {"properties": properties}
        if isinstance(values := schema.get("additionalProperties"), dict):
            removable = {"anyOf": [self._patch(values), {"type": "null"}]}
            return without(schema, "maxProperties") | {"additionalProperties": removable}
        return schema  # A list is replaced whole.


def _undefaulted(properties: Json) -> Json:
    return {field: without(schema, "default") for field, schema in properties.items()}
