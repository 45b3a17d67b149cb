"""Fields that point at records which some readers don't know of, such as a character's scene."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.fields import Refers
from rules.records import Record
from rules.redaction import traits

if TYPE_CHECKING:
    from rules.play import Play

R = TypeVar("R", bound=Record)


def pointed_at(play: "Play", field: FieldInfo, value: object) -> Iterator[Record]:
    """What the ids in a field's JSON stand for, at any depth. Deleted records count."""
    kind = next((each.stored_as for each in traits(field) if isinstance(each, Refers)), "")
    for each in value if isinstance(value, list) else [value]:
        if kind and isinstance(each, str) and (held := play.hold(kind, each)):
            yield held.record
        elif isinstance(each, dict):
            for model in _models_in(field.annotation):
                for name, inner in model.model_fields.items():
                    yield from pointed_at(play, inner, each.get(inner.alias or name))


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for each in get_args(annotation):
        yield from _models_in(each)


def as_known(play: "Play", record: R) -> R:
    """The record, or a copy without the ids of what the actor doesn't know of."""
    mended = {}
    for field in () if play.actor.is_gm else record.discreet:
        if value := getattr(record, field):
            named = pointed_at(play, type(record).model_fields[field], value)
            known = [each.id for each in named if each.sight(play.actor)]
            shown = known if isinstance(value, list) else next(iter(known), None)
            if shown != value:
                mended[field] = shown
    return record.model_copy(update=mended) if mended else record
