"""A field's value as a spreadsheet's cell, and back."""

import json
import re
import unicodedata
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from campaigns.forms.shapes import Shape
from rules.errors import Invalid
from rules.imports.text_files import defused, rearmed

__all__ = ["defused", "plain", "read_cell", "rearmed", "write_cell"]

WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2})?")
SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,20})?[eE][+-]?[0-9]{1,2}")
GROUPED = re.compile(r"[+-]?[0-9]{1,3}(?:[ '’][0-9]{3})+")
FLAGS = dict.fromkeys(("yes", "y", "true", "on", "1", "x", "✓"), True)
FLAGS |= dict.fromkeys(("no", "n", "false", "off", "0"), False)


def plain(name: str) -> str:
    """Headings and choices match whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def write_cell(value: Any) -> str:
    if value is None or value == []:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list) and all(map(_fits_a_list, value)):
        value = "; ".join(value)
    return defused(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _fits_a_list(item: object) -> bool:
    return (
        isinstance(item, str)
        and bool(re.fullmatch(r"[^;\n\[][^;\n]*", item))
        and item == item.strip()
    )


def read_cell(shape: Shape, cell: str, *, exact: bool = False) -> Any:
    """An `exact` cell was written by an export, so its spaces are meant."""
    if exact and shape.widget in ("prose", "text"):
        return cell
    if shape.widget == "prose":
        return re.sub("^ (?! )", "", cell)  # as after "a, b"; more spaces are Markdown's
    text = cell.strip()
    if shape.numeric:
        return _number(text)
    if shape.widget == "flag":
        if text.casefold() not in FLAGS:
            raise Invalid(_("“%(text)s” must be yes or no.") % {"text": text[:40]})
        return FLAGS[text.casefold()]
    if shape.widget == "choice":
        named = (
            c for c in shape.choices if plain(text) in (plain(c), plain(getattr(c, "label", c)))
        )
        return str(next(named, text))
    if shape.item or shape.children:
        return _several(shape, text)
    return text


def _number(text: str) -> int:
    digits = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    if GROUPED.fullmatch(digits):
        digits = re.sub("[ '’]", "", digits)
    # 1,000 and 1.000 are each a thousand in one country and one in another.
    if found := WHOLE.fullmatch(digits):
        return int(found[1])
    if SCIENTIFIC.fullmatch(digits) and (exact := Decimal(digits.replace(",", "."))) == int(exact):
        return int(exact)
    message = _("“%(text)s” must be a whole number, in plain digits.")
    raise Invalid(message % {"text": text[:40]})


def _several(shape: Shape, text: str) -> Any:
    # A brace may begin a power's name, or an item's.
    if text.startswith("[") or shape.item is None or (shape.widget == "map" and text[:1] == "{"):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise Invalid(_("This is not valid JSON.")) from None
    parts = [part.strip() for part in re.split("[;\n]", text) if part.strip()]
    if "name" in shape.item.children:  # "Mop; Lantern" will do for a list of items.
        return [{"name": part} for part in parts]
    return [read_cell(shape.item, part) for part in parts]
