"""Reads the marks that make a field secret, at any depth, and takes such fields out."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.fields import Mark
from rules.people import Sight

M = TypeVar("M", bound=BaseModel)

SIGHT_NEEDED = {Mark.FACE: Sight.FACE, Mark.OWNER_SEES: Sight.OWNER, Mark.GM_SEES: Sight.GM}


def traits(field: FieldInfo) -> Iterator[Any]:
    """All that a field's annotation names, through lists and unions but not into other models."""

    def within(annotation: object) -> Iterator[Any]:
        yield annotation
        for inner in get_args(annotation):
            yield from within(inner)

    yield from field.metadata
    yield from within(field.annotation)


def models_in(field: FieldInfo) -> list[type[BaseModel]]:
    return [
        each for each in traits(field) if isinstance(each, type) and issubclass(each, BaseModel)
    ]


@cache
def own_marks(model: type[BaseModel], name: str) -> frozenset[Mark]:
    return frozenset(each for each in traits(model.model_fields[name]) if isinstance(each, Mark))


@cache
def inner_marks(model: type[BaseModel], name: str) -> frozenset[Mark]:
    """The marks of every field of every model inside this field."""
    found = models_in(model.model_fields[name])
    for inner in found:  # It grows as it is read. A model may hold itself.
        for field in inner.model_fields.values():
            found += [each for each in models_in(field) if each not in found]
    return frozenset(
        mark for inner in found for each in inner.model_fields for mark in own_marks(inner, each)
    )


def marks_at(model: type[BaseModel], path: Sequence[str]) -> frozenset[Mark]:
    """The marks on the way to a value, and inside it."""
    return _marks_at(model, tuple(path))


@lru_cache(maxsize=4096)  # Bounded, since a path may hold a key that someone typed.
def _marks_at(model: type[BaseModel], path: tuple[str, ...]) -> frozenset[Mark]:
    name, *rest = path
    if name not in model.model_fields:
        return frozenset()
    inner = models_in(model.model_fields[name])
    # Past a mapping's key or a choice of models, any of the marks inside may apply.
    is_plain = len(inner) == 1 and inner[0] in _members(model.model_fields[name].annotation)
    deeper = marks_at(inner[0], rest) if rest and is_plain else inner_marks(model, name)
    return own_marks(model, name) | (deeper - {Mark.FACE})


def _members(annotation: object) -> tuple[object, ...]:
    optional = type(None) in get_args(annotation)
    return get_args(annotation) if optional else (annotation,)


def sight_needed(marks: frozenset[Mark]) -> Sight:
    return max((SIGHT_NEEDED[mark] for mark in marks & SIGHT_NEEDED.keys()), default=Sight.OPEN)


@cache
def readable_fields(model: type[BaseModel], sight: Sight) -> frozenset[str]:
    fields = model.model_fields
    stored = {name for name in fields if sight >= sight_needed(own_marks(model, name))}
    return frozenset(stored | (set(model.model_computed_fields) if sight >= Sight.OPEN else set()))


@cache
def _holding_secrets(model: type[BaseModel], sight: Sight) -> frozenset[str]:
    """The readable fields that have an unreadable one somewhere inside."""
    readable = readable_fields(model, sight) & model.model_fields.keys()
    # What is inside a field on the face is on the face too, unless it says otherwise.
    inside = max(sight, Sight.OPEN)
    return frozenset(name for name in readable if inside < sight_needed(inner_marks(model, name)))


def redacted(whole: M, sight: Sight) -> M:
    """A copy that lacks what this sight may not read, so nothing can be worked out from that."""
    readable, deeper = readable_fields(type(whole), sight), _holding_secrets(type(whole), sight)
    shown = copy(whole)
    shown.__dict__ = {
        name: _redacted_within(value, max(sight, Sight.OPEN)) if name in deeper else value
        for name, value in vars(whole).items()
        if name in readable and name in type(whole).model_fields
    }
    return shown


def _redacted_within(value: Any, sight: Sight) -> Any:
    if isinstance(value, BaseModel):
        return redacted(value, sight)
    if isinstance(value, dict):
        return {key: _redacted_within(each, sight) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_redacted_within(each, sight) for each in value)
    return value


def unanswerable(shown: Any, sight: Sight) -> dict[Any, Any]:
    """For `model_dump` to exclude: a redacted copy's computed fields that need what it lacks."""
    inner: dict[Any, Any] = {}
    if isinstance(shown, BaseModel):
        model = type(shown)
        inner = {name: getattr(shown, name) for name in _holding_secrets(model, sight)}
        lacking = {name: True for name in model.model_computed_fields if not hasattr(shown, name)}
    else:
        lacking = {}
        if isinstance(shown, dict | list | tuple):
            inner = shown if isinstance(shown, dict) else dict(enumerate(shown))
    deeper = {key: unanswerable(each, max(sight, Sight.OPEN)) for key, each in inner.items()}
    return lacking | {key: found for key, found in deeper.items() if found}
