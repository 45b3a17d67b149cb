"""Reads posted form fields as JSON for a model to validate.

What can't be converted is passed on as it was typed, so that the error can name the field and
the form can show it again.
"""

import re
import unicodedata
from datetime import datetime
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from campaigns.forms.formula_picker import Written, read_formula
from campaigns.forms.shapes import Shape
from rules.dice.formulas import Picked
from rules.errors import Invalid
from rules.paths import ABSENT
from rules.text import _

MOST_ROWS = 500


def read(shape: Shape, data: QueryDict, name: str = "") -> Any:
    """ABSENT stands for a field left blank."""
    typed = data.get(name, "")
    match shape.widget:
        case "group":
            found = {k: read(child, data, joined(name, k)) for k, child in shape.children.items()}
            idle = shape.ruled_out(found) if name else ()
            return {k: v for k, v in found.items() if v is not ABSENT and k not in idle} or ABSENT
        case "rows":
            item = _item(shape)
            rows = (read(item, data, joined(name, index)) for index in _rows(data, name))
            return [blank_row(item) if row is ABSENT else row for row in rows] or ABSENT
        case "map" if shape.keyed:
            keys = (each.removeprefix(f"{name}.") for each in data if each.startswith(f"{name}."))
            found = {key: read(_item(shape), data, joined(name, key)) for key in keys}
            return {key: value for key, value in found.items() if value is not ABSENT} or ABSENT
        case "map":
            return _map(shape, data, name) or ABSENT
        case "ticks":
            return [_scalar(_item(shape), each) for each in data.getlist(name)] or ABSENT
        case "lines":
            return [line.strip() for line in typed.splitlines() if line.strip()] or ABSENT
        case "numbers":
            return [_number(word) for word in re.split(r"[\s,;]+", typed) if word] or ABSENT
        case "formula":
            formula = read_formula(shape.trait(Picked), data, name)
            return formula if formula.strip() or isinstance(formula, Written) else ABSENT
        case "flag":
            return bool(typed) if typed or shape.required or shape.default else ABSENT
    return _scalar(shape, typed) if typed.strip() else ABSENT


def filled_in(shape: Shape, value: Any, was: Any) -> Any:
    """A patch that sets a field to just this value: blanks clear, and missing keys go."""
    if shape.widget == "map":
        return dict.fromkeys(was if isinstance(was, dict) else ()) | (
            {} if value is ABSENT else value
        )
    if value is ABSENT and shape.nullable:
        return None
    if shape.widget == "group":
        given = {} if value is ABSENT else value
        return {key: given.get(key, child.default) for key, child in shape.children.items()}
    if value is not ABSENT:
        return value
    return [] if shape.item else False if shape.widget == "flag" else ""


def blank_row(item: Shape) -> Any:
    return {} if item.widget in ("group", "map") else [] if item.item else ""


def joined(name: str, step: object) -> str:
    return f"{name}.{step}" if name else str(step)


def _item(shape: Shape) -> Shape:
    assert shape.item is not None
    return shape.item


def _rows(data: QueryDict, name: str) -> list[int]:
    """The rows that a list has, after any press that adds, removes or raises one."""
    count = _number(data.get(joined(name, "rows"), "0"))
    rows = range(min(count, MOST_ROWS) if isinstance(count, int) else 0)
    kept = [index for index in rows if data.get("form-remove") != joined(name, index)]
    for index in kept[1:]:
        if data.get("form-raise") == joined(name, index):
            kept.insert(index - 1, kept.pop(index))
    return [*kept, len(rows)] if data.get("form-add") == name else kept


def _map(shape: Shape, data: QueryDict, name: str) -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    for index in _rows(data, name):
        key = data.get(joined(name, f"{index}.key"), "").strip()
        value = read(_item(shape), data, joined(name, f"{index}.value"))
        if key in pairs:
            key = Repeated(key)
        if key or value is not ABSENT:
            pairs[key] = "" if value is ABSENT else value
    return pairs


class Repeated(str):
    """A name typed twice. It equals no other key, so its row is kept until that is put right."""

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)


def check_names_differ(value: Any, name: str = "") -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            if isinstance(key, Repeated):
                raise Invalid(_("“{name}” is there twice.", name=key), field=name)
            check_names_differ(item, joined(name, key))


def _scalar(shape: Shape, typed: str) -> Any:
    if shape.numeric:
        return _number(typed)
    if shape.widget == "time":
        try:
            moment = datetime.fromisoformat(typed)
        except ValueError:
            return typed
        return (moment if moment.tzinfo else timezone.make_aware(moment)).isoformat()
    return typed.replace("\r\n", "\n")


def _number(typed: str) -> int | str:
    plain = typed.strip().replace("−", "-")
    if all(unicodedata.east_asian_width(each) == "F" or each.isascii() for each in plain):
        plain = unicodedata.normalize("NFKC", plain)
    return int(plain) if re.fullmatch(r"[-+]?[0-9]{1,18}", plain) else typed
