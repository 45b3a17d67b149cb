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

from campaigns.api.base import ref
from rules.fields import Json, Mark
from rules.games import GAMES
from rules.records import Record

Mode = Literal["validation", "serialization"]


def component_name(module: str, name: str) -> str:
    """A game's classes carry its name, since two games may each have a `Check`."""
    prefixes = (g.key for g in GAMES.values() if f"{module}.".startswith(f"{g.package}."))
    return next(prefixes, "").title() + name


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
        return dict(self.schemas[self.ref(model, mode)["$ref"].rpartition("/")[2]])

    def add(self, name: str, schema: Json) -> Json:
        self.schemas[name] = schema | {"title": name}
        return ref(name)

    def add_record(self, model: type[Record], name: str, added: Json) -> None:
        """Three components: the record as it is read, as it is made (New), and its Patch."""
        read = self.schema(model, "serialization")
        always = [field for field in model.model_fields if Mark.FACE in model.marks(field)]
        # Any other field is left out when the reader may not see it.
        shown = {"properties": read["properties"] | added, "required": [*always, *added]}
        written = self.schema(model, "validation")
        writable = {
            field: schema
            for field, schema in written["properties"].items()
            if Mark.BY_PLAY not in model.marks(field) or field == "kind"
        }
        required = [f for f in writable if f in written.get("required", ()) or f == "kind"]
        patch = {f: {k: v for k, v in s.items() if k != "default"} for f, s in writable.items()}
        self.add(name, {"type": "object", **shown})
        self.add(f"{name}New", written | {"properties": writable, "required": required})
        self.add(f"{name}Patch", written | {"properties": patch, "required": []})
