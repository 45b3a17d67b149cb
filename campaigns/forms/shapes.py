"""Reads a pydantic model as the shape of a form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AwareDatetime, BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from rules.dice.formulas import Picked
from rules.fields import Choice, Declared, Mark, Only, Options, Refers, Suggests
from rules.pictures import ShowsPicture
from rules.play import Play
from rules.records import Record

# Each has a partial of its name in templates/forms/widgets.html.
Single = Literal["text", "prose", "number", "time", "flag", "choice", "picture", "formula"]
Several = Literal["lines", "numbers", "ticks"]  # lists of text, of numbers and of choices
Widget = Single | Several | Literal["group", "rows", "map"]

SENTENCE = 500  # a line that may be this long gets a box that wraps


@dataclass(frozen=True)
class Shape:
    widget: Widget
    title: str = ""
    hint: str = ""
    required: bool = False
    nullable: bool = False
    default: Any = None
    numeric: bool = False
    traits: tuple[Any, ...] = ()  # the marks and limits in its annotation
    choices: Sequence[Any] = ()  # members of a Choice, or a Literal's values
    children: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None

    def trait(self, kind: type[Any]) -> Any:
        return next((trait for trait in reversed(self.traits) if isinstance(trait, kind)), None)

    def limit(self, name: str) -> int | None:
        limits = (getattr(trait, name, None) for trait in reversed(self.traits))
        return next((limit for limit in limits if limit is not None), None)

    @property
    def tucked(self) -> bool:
        return Mark.TUCKED in self.traits

    @property
    def is_row_name(self) -> bool:
        return Mark.ROW_NAME in self.traits

    @property
    def tucked_away(self) -> "Shape":
        return replace(self, traits=(*self.traits, Mark.TUCKED))

    @property
    def suggestions(self) -> tuple[str, ...]:
        return getattr(self.trait(Suggests), "words", ())

    @property
    def sentence_long(self) -> bool:
        return (self.limit("max_length") or 0) >= SENTENCE and not self.suggestions

    @property
    def compound(self) -> bool:
        return self.widget in ("group", "rows", "map", "ticks")

    @property
    def keyed(self) -> bool:
        """A map whose keys are offered, not typed."""
        return self.widget == "map" and self.trait(Options) is not None

    def applies(self, beside: Mapping[str, Any]) -> bool:
        only = self.trait(Only)
        return only is None or beside.get(only.field) in only.values

    def applying(self, values: Mapping[str, Any], around: Mapping[str, Any]) -> list[str]:
        """A group's fields, less the unused ones that belong to a choice that wasn't made."""
        beside = {name: child.default for name, child in self.children.items()} | {
            **around,
            **values,
        }
        return [
            name
            for name, child in self.children.items()
            if child.applies(beside) or values.get(name, child.default) != child.default
        ]

    def ruled_out(self, values: Mapping[str, Any]) -> list[str]:
        """A group's optional fields that belong to a choice in it that wasn't made."""
        return [
            name
            for name, child in self.children.items()
            if child.nullable
            and (only := child.trait(Only))
            and only.field in self.children
            and not child.applies(values)
        ]

    def at(self, path: Sequence[str]) -> "Shape":
        """Raises KeyError if there is no such field."""
        shape = self
        for step in path:
            shape = replace(shape.item, title=step) if shape.item else shape.children[step]
        return shape

    def only(self, *names: str) -> "Shape":
        return replace(self, children={name: self.children[name] for name in names})

    def with_defaults(self, defaults: Mapping[str, Any]) -> "Shape":
        given = self.children.keys() & defaults.keys()
        return self.joined({n: replace(self.children[n], default=defaults[n]) for n in given})

    def declaring(self, declared: Declared) -> "Shape":
        """A mapping whose keys a campaign declares is a group of them."""
        groups = {
            name: replace(
                self.children[name],
                widget="group",
                item=None,
                children={key: _field_shape(key, info) for key, info in keys.items()},
            )
            for name, keys in declared.items()
        }
        return self.joined(groups)

    def joined(self, children: dict[str, "Shape"]) -> "Shape":
        return replace(self, children=self.children | children)


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    children = {
        info.alias or name: _field_shape(name, info) for name, info in model.model_fields.items()
    }
    return Shape("group", children=children)


def shape_in(play: Play, model: type[Record]) -> Shape:
    """As it is in one campaign, for one reader."""
    return shape_of(model).declaring(model.declared_keys(play))


def _field_shape(name: str, info: FieldInfo) -> Shape:
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    return replace(
        _shape(info.annotation, tuple(info.metadata)),
        title=info.title or name.replace("_", " ").capitalize(),
        hint=info.description or "",
        required=info.is_required(),
        default=to_jsonable_python(default),
    )


def _shape(annotation: Any, traits: tuple[Any, ...] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], (*_flat(arguments[1:]), *traits))
    if origin in (Union, UnionType):
        first = next(each for each in arguments if each is not NoneType)
        return replace(_shape(first, traits), nullable=NoneType in arguments)
    if origin is list:
        item = replace(_shape(arguments[0]), required=True)
        widgets: dict[Widget, Widget] = {"text": "lines", "number": "numbers", "choice": "ticks"}
        return Shape(widgets.get(item.widget, "rows"), traits=traits, item=item)
    if origin is dict:
        return Shape("map", traits=traits, item=replace(_shape(arguments[1]), required=True))
    if origin is Literal:
        return Shape("choice", traits=traits, choices=arguments, numeric=type(arguments[0]) is int)
    return _plain_shape(annotation, traits)


def _plain_shape(annotation: Any, traits: tuple[Any, ...]) -> Shape:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return replace(shape_of(annotation), traits=traits)
    if isinstance(annotation, type) and issubclass(annotation, Choice):
        return Shape("choice", traits=traits, choices=list(annotation))
    if any(isinstance(trait, Options | Refers) for trait in traits):
        return Shape("choice", traits=traits, numeric=annotation is int)
    if ShowsPicture() in traits:
        return Shape("picture", traits=traits)
    if any(isinstance(trait, Picked) for trait in traits):
        return Shape("formula", traits=traits)
    if annotation is bool:
        return Shape("flag", traits=traits)
    if annotation is int:
        return Shape("number", traits=traits, numeric=True)
    if annotation in (datetime, AwareDatetime):
        return Shape("time", traits=traits)
    return Shape("prose" if Mark.PROSE in traits else "text", traits=traits)


def _flat(traits: Sequence[Any]) -> Iterator[Any]:
    for trait in traits:
        yield from trait.metadata if isinstance(trait, FieldInfo) else [trait]
