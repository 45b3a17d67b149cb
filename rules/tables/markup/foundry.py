"""Foundry's JSON: one table, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.errors import Invalid
from rules.imports.text_files import Cells
from rules.tables.grid import Grid, fail, filled
from rules.tables.markup.document import Drawn
from rules.tables.markup.tags import html_blocks
from rules.text import _

JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"')
DOCUMENT_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
ROLL_COMMAND = re.compile(r"(?<=\[\[)/\w+ ")


class _Result(BaseModel):
    range: tuple[int, int]
    text: str | None = None  # Newer exports have the next two in its place.
    name: str | None = None
    description: str | None = None


class _Table(BaseModel):
    name: str = ""
    formula: str | None = None
    results: list[_Result]


def foundry_grids(text: str) -> list[Grid]:
    try:
        tables = [_Table.model_validate(each) for each in _objects(text)]
    except ValidationError:
        message = _("This JSON is not a Foundry table, whose “results” each have a “range”.")
        raise Invalid(message) from None
    numbered = enumerate(text.split("\n"), start=1)
    lines = iter([number for number, line in numbered for _each in range(line.count('"range"'))])
    return [
        Grid(
            [
                Cells(next(lines, 1), [*map(str, each.range), _words(each)])
                for each in table.results
            ],
            header=Cells(0, ["low", "high", "text"]),
            name=table.name,
            dice=table.formula or "",
        )
        for table in tables
    ]


def _objects(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while more := re.compile(r"\S").search(text, at):
        try:
            found, at = decoder.raw_decode(text, more.start())
        except json.JSONDecodeError as fault:
            fail(fault.lineno, _("this is not valid JSON: {fault}.", fault=fault.msg))
        except (RecursionError, ValueError):
            raise Invalid(_("This is not valid JSON.")) from None
        yield from found if isinstance(found, list) else [found]


def _words(result: _Result) -> str:
    said = (_untagged(each or "") for each in (result.name, result.description or result.text))
    words = ": ".join(dict.fromkeys(filter(None, said)))
    return ROLL_COMMAND.sub("", DOCUMENT_LINK.sub(r"\1", words))


def _untagged(html: str) -> str:
    blocks = html_blocks(html)
    rows = (row for each in blocks for row in (each.rows if isinstance(each, Drawn) else [each]))
    return "\n".join(filter(None, (" ".join(filled(row)) for row in rows)))
