"""Markdown, with Obsidian's additions."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from rules.imports.text_files import Cells
from rules.tables.markup.document import Block, Drawn

PARSER = MarkdownIt("zero").enable(["table", "blockquote"]).disable("inline", ignoreInvalid=True)
QUOTE_MARKS = re.compile(r"^ {0,3}(?:> ?(?!=)(?:\[![\w-]+\][-+]? ?)?)+")
FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---$", re.MULTILINE)
BLOCK_ID = re.compile(r"\s*\^[\w-]+\s*")
LINK_WITH_LABEL = re.compile(r"(\[\[[^\[\]|\\]*)\|")


def markdown_blocks(text: str) -> list[Block]:
    text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = ["" if BLOCK_ID.fullmatch(line) else line for line in text.split("\n")]
    tokens = PARSER.parse("\n".join(lines))
    tables = {}
    for token in tokens:
        start, end = token.map or (0, 0)
        # One line alone is more likely "> 10 A goose", which means "over 10".
        if token.type == "blockquote_open" and token.level == 0 and lines[start + 1 : end]:
            lines[start:end] = [QUOTE_MARKS.sub("", line) for line in lines[start:end]]
        elif token.type == "table_open":
            tables[start] = end
    blocks: list[Block] = []
    at = 0
    while at < len(lines):
        if end := tables.get(at, 0):
            # Split again, since the parser drops any cell that has no heading.
            rows = [Cells(n + 1, _cells(lines[n])) for n in (at, *range(at + 2, end))]
            blocks.append(Drawn(rows, headed=True))
        else:
            blocks.append(Cells(at + 1, [lines[at]]))
        at = end or at + 1
    return blocks


def _cells(line: str) -> list[str]:
    cells = escapedSplit(LINK_WITH_LABEL.sub(r"\1\\|", line.strip()).removeprefix("|"))
    cells = cells if cells[-1] or not cells[1:] else cells[:-1]
    return [re.sub(r"(?i) *<br ?/?> *", "\n", cell.strip()) for cell in cells]
