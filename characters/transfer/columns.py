"""Which field each column of a spreadsheet holds."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.forms.shapes import Shape, shape_in
from characters.transfer.cells import plain
from characters.transfer.portable import portable_fields
from rules.paths import Path
from rules.play import Play
from rules.sheets import Sheet

NAME, KIND, PLAYER = "name", "kind", "player"  # in every file, whatever the game
MOST_COLUMNS = 1000


class Column(NamedTuple):
    path: Path
    shape: Shape


def column_for(columns: list[Column], heading: str) -> Column | None:
    """A heading is a dotted field, such as `attributes.skill`, or a label that only one has."""
    field, dot, key = heading.strip().partition(".")
    columns = _with_usual_keys(columns)
    for path, shape in columns:
        if dot and key.strip() and shape.widget == "map" and plain(field) == plain(path[0]):
            assert shape.item is not None
            return Column((*path, key.strip()), shape.item)
    wanted = plain(heading)
    for names in (
        lambda column: ["".join(column.path)],
        lambda column: [column.path[-1], _(column.shape.title)],
    ):
        found = [each for each in columns if wanted in map(plain, names(each))]
        if len(found) == 1:
            return found[0]
    return None


def _with_usual_keys(found: list[Column]) -> list[Column]:
    """Those that every sheet starts with, which a heading may name alone."""
    maps = (each for each in found if each.shape.widget == "map")
    return found + [
        Column((*path, key), shape.at([key])) for path, shape in maps for key in shape.default or ()
    ]


def columns_in(play: Play, model: type[Sheet]) -> list[Column]:
    """With one for each key that the campaign declares."""
    shapes = shape_in(play, model).children
    return [each for name in portable_fields(model) for each in _within((name,), shapes[name])]


def _within(path: Path, shape: Shape) -> Iterator[Column]:
    if shape.widget == "group" and not shape.nullable:
        for name, part in shape.children.items():
            yield from _within((*path, name), part)
        return
    yield Column(path, shape)
