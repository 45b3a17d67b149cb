"""Reads the entries that a game's campaigns begin with."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.fields import Json


@cache
def read_starters(package: str) -> list[Json]:
    """From its starters.toml, where each table is [kind."Name"]."""
    kinds = tomllib.loads((files(package) / "starters.toml").read_text(encoding="utf-8"))
    return [
        {"kind": kind, "name": name, **values}
        for kind, entries in kinds.items()
        for name, values in entries.items()
    ]
