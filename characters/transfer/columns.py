"""Which field each column of a spreadsheet holds."""

import re
from collections.abc import Iterator, Sequence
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


def column_for(columns: list[Column], heading: str, nouns: Sequence[str] = ()) -> Column | None:
    """A heading is a dotted field, such as `attributes.skill`, or a label that only one has."""
    field, dot, key = heading.strip().partition(".")
    given, columns = columns, _with_usual_keys(columns)
    for path, shape in columns:
        if dot and key.strip() and shape.widget == "map" and plain(field) == plain(path[0]):
            assert shape.item is not None
            return Column((*path, key.strip()), shape.item)
    for spelt in (str.strip, plain, _loosely):
        for names in (
            lambda column: ["".join(column.path)],
            lambda column: [column.path[-1], _(column.shape.title)],
        ):
            wanted = spelt(heading)
            found = [each for each in columns if wanted and wanted in map(spelt, names(each))]
            if len(found) == 1:
                return found[0]
    # The printed sheets say "Maid Power", where ours say "Powers".
    first, _space, rest = heading.strip().partition(" ")
    return column_for(given, rest) if rest and plain(first) in map(plain, nouns) else None


def _loosely(label: str) -> str:
    """In either spelling, and as one or several."""
    label = re.sub(r"(?i)\(s\)|s\b", "", re.sub(r"(?i)ies\b", "y", label))
    return (
        plain(label).replace("colour", "color").replace("favour", "favor").replace("maximum", "max")
    )


def _with_usual_keys(found: list[Column]) -> list[Column]:
    """Those that every sheet starts with, which a heading may name alone."""
    maps = (each for each in found if each.shape.widget == "map")
    keys = (Column((*path, k), shape.at([k])) for path, shape in maps for k in shape.default or ())
    return found + list(keys)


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


def nouns_of(model: type[Sheet]) -> list[str]:
    """What a label may open with, to no effect."""
    return [_(model.noun), _("character")]
