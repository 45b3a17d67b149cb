"""The part of a sheet that means the same in any campaign."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaigns.forms.shapes import Shape, shape_of
from rules.fields import Json, Mark, Name, Refers
from rules.pictures import ShowsPicture
from rules.sheets import Sheet

# Of a character or a cast. The fullest sheet of any game fits, and this fits in a request.
LARGEST_EXPORT = 10 * 2**20
IS_LEGIBLE = get_args(Name)[-1]
NAMES = TypeAdapter(Name)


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


def with_legible_names(model: type[Sheet], values: Json) -> Json:
    """A stored name may have nothing in it to see. A new one may not, so it gets a stand-in."""
    mended: Json = _legible(shape_of(model), values)
    return mended


def _legible(shape: Shape, value: Any) -> Any:
    if isinstance(value, dict) and shape.item:
        keys = (_legible_name(key, place) for place, key in enumerate(value, 1))
        return dict(zip(keys, (_legible(shape.item, each) for each in value.values()), strict=True))
    if isinstance(value, dict):
        parts = shape.children
        return {k: _legible(parts[k], each) if k in parts else each for k, each in value.items()}
    if isinstance(value, list) and shape.item:
        return [_legible(shape.item, each) for each in value]
    return _legible_name(value) if IS_LEGIBLE in shape.traits else value


def _legible_name(name: Any, place: int | None = None) -> Any:
    try:
        NAMES.validate_python(name, context=name)
    except ValidationError as error:
        if error.errors()[0]["type"] == "value_error":  # and not, say, that it is too long
            return _("Unnamed %(number)d") % {"number": place} if place else _("Unnamed")
    return name


def _refers(shape: Shape) -> bool:
    """A face is nothing without its picture, so the whole of it counts."""
    pictured = any(part.required and part.trait(ShowsPicture) for part in shape.children.values())
    inside = pictured or (shape.item and _refers(shape.item))
    return bool(shape.trait(Refers) or shape.trait(ShowsPicture) or inside)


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
