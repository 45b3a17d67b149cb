"""Comparing, merging and reaching into nested values."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from pydantic import BaseModel

from rules.fields import Json

ABSENT: Final = object()

Path = tuple[str, ...]


def differences(old: object, new: object, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Each (path, old, new) that differs. Objects are compared key by key, and lists whole."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))
    elif old != new:
        yield path, old, new


def leaves(value: object, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def merged(current: object, stored: Any, patch: object) -> Any:
    """Lay a patch over `stored`, the JSON of `current`.

    Null removes a key from a free-form mapping, but is a plain value in a model.
    """
    if not (isinstance(patch, dict) and isinstance(stored, dict)):
        return patch
    result = dict(stored)
    for key, value in patch.items():
        if value is None and not isinstance(current, BaseModel):
            result.pop(key, None)
        elif key in stored:
            result[key] = merged(reach(current, [key]), stored[key], value)
        else:
            result[key] = value
    return result


def patch_between(old: Json, new: Json) -> Json:
    """What `merged` would lay over one to get the other."""
    patch: Json = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            patch[key] = patch_between(old[key], value)
        elif old.get(key, ABSENT) != value:
            patch[key] = value
    return patch


def reach(value: Any, path: Sequence[str]) -> Any:
    """What lies at a path through models, mappings and lists, or ABSENT."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, ABSENT)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, BaseModel) and step in type(value).model_fields:
            value = getattr(value, step)
        else:
            return ABSENT
    return value


def put(data: Json, path: Sequence[str], value: object) -> None:
    *parents, last = path
    for step in parents:
        data = data.setdefault(step, {})
    if value is ABSENT:
        data.pop(last, None)
    else:
        data[last] = value


def overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether one path lies within the other."""
    return all(a == b for a, b in zip(one, other, strict=False))
