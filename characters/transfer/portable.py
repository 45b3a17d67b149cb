"""The part of a sheet that means the same in any campaign."""

from typing import Any

from campaigns.forms.shapes import Shape, shape_of
from rules.fields import Json, Mark, Refers
from rules.sheets import Sheet


def portable_fields(model: type[Sheet]) -> dict[str, Shape]:
    """Not what only play sets, nor what points at another record or at an account."""
    return {
        name: shape
        for name, shape in shape_of(model).children.items()
        if Mark.BY_PLAY not in shape.traits and not _refers(shape)
    }


def portable(model: type[Sheet], values: Json) -> Json:
    fields = portable_fields(model)
    return {name: _cut_loose(fields[name], values[name]) for name in fields if name in values}


def _refers(shape: Shape) -> bool:
    return bool(shape.trait(Refers) or (shape.item and _refers(shape.item)))


def _cut_loose(shape: Shape, value: Any) -> Any:
    if shape.children and isinstance(value, dict):
        parts = shape.children
        return {
            name: _cut_loose(parts[name], part) if name in parts else part
            for name, part in value.items()
            if not (name in parts and _refers(parts[name]))
        }
    if shape.item and isinstance(value, list):
        return [_cut_loose(shape.item, each) for each in value]
    return value
