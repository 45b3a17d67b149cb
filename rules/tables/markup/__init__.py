"""Takes the markup off pasted text, each kind with its own parser."""

from rules.tables.grid import Grid
from rules.tables.markup.document import Drawn, document_grids
from rules.tables.markup.foundry import JSON, foundry_grids
from rules.tables.markup.markdown import markdown_blocks
from rules.tables.markup.plain import AS_THE_EDITOR_WRITES, plain_grids
from rules.tables.markup.tags import BBCODE, HTML, bbcode_blocks, html_blocks


def grids_in(text: str) -> list[Grid]:
    if AS_THE_EDITOR_WRITES.fullmatch(text):  # A row's own text is never markup.
        return plain_grids(text)
    if JSON.match(text):
        return foundry_grids(text)
    if is_html(text):
        return document_grids(html_blocks(text))
    blocks = markdown_blocks(text)
    # In a Markdown table or our own CSV, a tag is part of a cell's text.
    has_cells = text.startswith('"dice: ') or any(isinstance(each, Drawn) for each in blocks)
    return document_grids(bbcode_blocks(text) if BBCODE.search(text) and not has_cells else blocks)


def is_html(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(HTML.search(text))
