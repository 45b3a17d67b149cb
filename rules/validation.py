"""Turns untrusted input into models, or into sentences that name the cause."""

import math
import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.errors import Invalid
from rules.text import _

M = TypeVar("M", bound=BaseModel)

DEEPEST = 12
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def parse(model: type[M], data: object, *, within: str = "", typed: object = None) -> M:
    """`typed` is the part that someone has just given. It is held to more than what was stored."""
    check_storable(data)
    try:
        return model.model_validate(data, context=typed)
    except ValidationError as error:
        raise explain(error.errors(), within=within) from None


def check_storable(value: object, path: tuple[str, ...] = ()) -> None:
    """Refuse what JSON can carry but a database can't keep."""
    fault = ""
    if len(path) > DEEPEST:
        fault = _("This is nested more than {limit} levels deep.", limit=DEEPEST)
    elif isinstance(value, str) and UNSTORABLE.search(value):
        fault = _("This holds a character that can't be stored (a null, or half of a pair).")
    elif isinstance(value, float) and not math.isfinite(value):
        fault = _("This must be a finite number.")
    elif isinstance(value, dict):
        for key, item in value.items():
            check_storable(key, path)
            check_storable(item, (*path, str(key)))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            check_storable(item, (*path, str(index)))
    if fault:
        raise faults({".".join(path): [fault]})


def explain(errors: list[ErrorDetails], *, within: str = "") -> Invalid:
    found: dict[str, list[str]] = {}
    for error in errors:
        path = [within, *(str(step) for step in error["loc"] if step != "[key]")]
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, Invalid):
            path.extend(list(cause.fields)[:1])
        found.setdefault(".".join(filter(None, path)), []).append(_sentence(error))
    return faults(found)


def faults(found: dict[str, list[str]]) -> Invalid:
    """One error from the messages for each field. The empty name stands for the whole."""
    parts = [
        f"{name}: {' '.join(said)}" if name else " ".join(said) for name, said in found.items()
    ]
    return Invalid(" ".join(parts[:5]), fields={k: v for k, v in found.items() if k})


def _sentence(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "missing":
            return _("This is needed.")
        case "extra_forbidden":
            return _("There is no such field.")
        case "string_too_short":
            return _("This can't be empty.")
        case "string_too_long":
            return _("This is too long: the limit is {max_length:,} characters.", **context)
        case "too_short":
            return _("Give at least {min_length}.", **context)
        case "too_long":
            return _("Give at most {max_length}.", **context)
        case "greater_than_equal":
            return _("This must be {ge:,} or more.", **context)
        case "less_than_equal":
            return _("This must be {le:,} or less.", **context)
        case "int_type" | "int_parsing" | "int_from_float" | "int_parsing_size":
            return _("This must be a whole number.")
        case "string_pattern_mismatch" if context["pattern"] == r"^\w+$":
            return _("This can hold only letters, digits and _.")
        case "string_type":
            return _("This must be text.")
        case "bool_type" | "bool_parsing":
            return _("This must be true or false.")
        case "list_type":
            return _("This must be a list.")
        case "enum" | "literal_error":
            return _("This must be {expected}.", **context)
        case "model_type" | "dict_type" | "model_attributes_type":
            return _("This must be an object of names and values.")
    return f"{error['msg']}."
