"""Small games to copy and change."""

import tomllib
from importlib.resources import files

from rules.fields import Json

STARTERS: dict[str, Json] = tomllib.loads(
    (files(__package__) / "starters.toml").read_text(encoding="utf-8")
)
