"""The properties at the top of a note."""

import re
from typing import NamedTuple

import yaml

from rules.fields import Json

LONGEST = 30_000
_BLOCK = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$", re.MULTILINE | re.DOTALL)
_STARTS_WITH_A_KEY = re.compile(r"\s*(?:#.*\n\s*)*+(?:[^\n:]{1,100}:(?:\s|$)|\Z)")
_PROPERTY = re.compile(r"^(?=[^\s\-#\]}])", re.MULTILINE)


class FrontMatter(NamedTuple):
    properties: dict[str, object]
    rest: str  # the other properties, as they were typed
    body: str


def split(text: str, wanted: set[str]) -> FrontMatter:
    """Each property is read by itself, so a template's {{date}} spoils no other."""
    block = _BLOCK.match(text)
    if not (block and _STARTS_WITH_A_KEY.match(block[1])):
        return FrontMatter({}, "", text)
    properties, rest = {}, []
    for typed in _PROPERTY.split(block[1]):
        name = typed.partition(":")[0].strip().lower()
        if name in wanted and name not in properties and (value := _value(typed)) is not None:
            properties[name] = value
        else:
            rest.append(typed)
    return FrontMatter(properties, "".join(rest).strip(), text[block.end() :])


def _value(typed: str) -> object:
    """Every value is read as text: a page may be called No, or 1999."""
    try:
        read = yaml.load(typed, yaml.BaseLoader) if len(typed) <= LONGEST else None
    except (yaml.YAMLError, RecursionError):
        return None
    return next(iter(read.values())) if isinstance(read, dict) and len(read) == 1 else None


def joined(properties: Json, body: str) -> str:
    written = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False) if properties else ""
    # A rule at the top of the body would be taken for the start of some properties.
    return f"---\n{written}---\n{body}\n" if written or body.startswith("---") else f"{body}\n"
