"""Ids are unique to a whole server, so an import gives everything a new one."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from bellpull.archive.format import ID
from campaigns.ids import LENGTH, new_id
from rules.errors import Invalid
from rules.sheets import Sheet

DEEPEST = 24
LARGEST_NUMBER = 10**100
# A picture in any text, or a reader of a page's secret block.
ID_IN_TEXT = re.compile(rf"(?:(?<=\bpicture:)|(?<=\bmember:)){ID}(?=\W)")


def renamed(value: Any, ids: Mapping[str, str], depth: int = 0) -> Any:
    """Swaps ids wherever they stand, keys included, so no game has to say where it keeps them.

    It visits every value anyway, so it also refuses what a database can't keep.
    """
    if isinstance(value, str):
        if "\x00" in value:
            raise Invalid(_("This holds a null character, which can't be stored."))
        if "picture:" in value or "member:" in value:
            value = ID_IN_TEXT.sub(lambda found: ids.get(found[0], found[0]), value)
        # An id stands alone, or ends a target such as "character:…".
        new = ids.get(value[-LENGTH:])
        return value[:-LENGTH] + new if new and value[-LENGTH - 1 : -LENGTH] in ("", ":") else value
    if depth > DEEPEST:
        raise Invalid(_("This is nested more than %(limit)d levels deep.") % {"limit": DEEPEST})
    if isinstance(value, dict):
        return {renamed(key, ids): renamed(item, ids, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, ids, depth + 1) for item in value]
    if isinstance(value, int | float) and abs(value) > LARGEST_NUMBER:
        raise Invalid(_("This holds a number that is too large."))
    return value


def new_character_id(old: str) -> str:
    """A character's colour comes from its id, and should stay as the group knows it."""
    hue = _hue(old)
    return next(each for each in iter(new_id, "") if _hue(each) == hue)


def _hue(character_id: str) -> int:
    return Sheet.model_construct(id=character_id, kind="", name="").hue
