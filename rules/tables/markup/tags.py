"""HTML and BBCode, which name the same things: tables, lists, headings and breaks."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

import bbcode

from rules.imports.text_files import Cells
from rules.tables.markup.document import Block, Drawn

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "heading"}
LISTS, ITEMS, CELLS = {"ol", "ul", "list"}, {"li", "*"}, {"td", "th"}
BREAKS = {"p", "div", "br", "hr", "dt", "blockquote", "quote", "spoiler", *HEADINGS, *LISTS}
UNSHOWN = {"style", "script", "title", "template"}
STYLES = "b i u s url img color colour size font center left right align indent code strike"
BBCODE_TAGS = {*STYLES.split(), "table", "tr", *CELLS, *ITEMS, *BREAKS}
BBCODE = re.compile(r"\[(?:/(?:{})|\*)\]".format("|".join(map(re.escape, BBCODE_TAGS))), re.I)
HTML = re.compile(r"</(?:table|tr|td|[ou]l|li|p|div|h[1-6])>|<br ?/?>\s*\d", re.IGNORECASE)
WIDEST_SPAN = 100


@dataclass
class _Table:
    rows: list[Cells] = field(default_factory=list)
    headed: bool = False
    in_cell: bool = False
    # By column, a cell that spans rows: the row that has it, and the last that it reaches.
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)


class _Blocks:
    """Takes tags and text in order, from either parser."""

    def __init__(self) -> None:
        self.found: list[Block] = []
        self.tables: list[_Table] = []
        self.counts: list[int | None] = []  # of each open list, if it is numbered
        self.line, self.text, self.unshown = 1, "", 0

    def start(self, tag: str, options: dict[str, str]) -> None:
        self.unshown += tag in UNSHOWN
        table = self.tables[-1] if self.tables else None
        if tag == "table":
            self.end_line()
            self.tables.append(_Table())
        elif table and tag == "tr":
            self._fill_spans(table)
            table.rows.append(Cells(self.line, []))
            table.in_cell = False
        elif table and table.rows and tag in CELLS:
            self._start_cell(table, tag, options)
        elif tag in BREAKS | ITEMS:
            self._start_block(tag, options)

    def _start_cell(self, table: _Table, tag: str, options: dict[str, str]) -> None:
        cells, here = table.rows[-1].cells, len(table.rows) - 1
        self._fill_spans(table)
        table.spans[len(cells)] = (
            here,
            here + min(_whole(options.get("rowspan"), 1), WIDEST_SPAN) - 1,
        )
        table.headed |= tag == "th" and here == 0
        table.in_cell = True
        cells.append("")

    def _fill_spans(self, table: _Table) -> None:
        cells = table.rows[-1].cells if table.rows else []
        while (span := table.spans.get(len(cells))) and span[0] < len(table.rows) - 1 <= span[1]:
            cells.append(table.rows[span[0]].cells[len(cells)])

    def _start_block(self, tag: str, options: dict[str, str]) -> None:
        if not re.fullmatch(r"(\d+\.|-|#) ", self.text):  # An item may hold a paragraph.
            self.end_line(force=tag == "br")
        if tag in LISTS:
            is_numbered = tag == "ol" or bool(options.get("list"))
            self.counts.append(_whole(options.get("start"), 1) if is_numbered else None)
        elif tag in ITEMS and self.counts and (count := self.counts[-1]) is not None:
            count = _whole(options.get("value"), count)
            self.counts[-1] = count + 1
            self.add(f"{count}. ")
        elif tag in ITEMS | HEADINGS:
            self.add("- " if tag in ITEMS else "# ")

    def end(self, tag: str) -> None:
        self.unshown -= tag in UNSHOWN and self.unshown > 0
        if tag == "table" and self.tables:
            self.end_line()
            table = self.tables.pop()
            self._fill_spans(table)
            rows = [Cells(line, [each.strip() for each in cells]) for line, cells in table.rows]
            self.found.append(Drawn(rows, table.headed))
        elif self.tables and self.tables[-1].rows and tag in (*CELLS, "tr"):
            self.tables[-1].in_cell = False
        elif tag in BREAKS | ITEMS:
            self.end_line()
            if tag in LISTS and self.counts:
                self.counts.pop()
                self.end_line(force=True)

    def add(self, text: str) -> None:
        if self.unshown:
            return
        if self.tables and self.tables[-1].in_cell:
            self.tables[-1].rows[-1].cells[-1] += text
        else:
            self.text += text if self.text else text.lstrip(" ")

    def end_line(self, *, force: bool = False) -> None:
        if self.tables and self.tables[-1].in_cell:
            cells = self.tables[-1].rows[-1].cells
            cells[-1] = f"{cells[-1].rstrip()}\n"
        elif self.text.strip() or force:
            self.found.append(Cells(self.line, [self.text.strip()]))
            self.text = ""

    def finish(self) -> list[Block]:
        while self.tables:
            self.end("table")
        self.end_line()
        return self.found


def _whole(written: str | None, otherwise: int) -> int:
    return int(written) if written and re.fullmatch("[0-9]{1,6}", written) else otherwise


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks = _Blocks()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.blocks.line = self.getpos()[0] if tag == "tr" else self.blocks.line
        self.blocks.start(tag, {name: value or "" for name, value in attrs})
        self.blocks.line = self.getpos()[0]

    def handle_endtag(self, tag: str) -> None:
        self.blocks.end(tag)

    def handle_data(self, data: str) -> None:
        self.blocks.add(re.sub(r"\s+", " ", data))


def html_blocks(text: str) -> list[Block]:
    parser = _Html()
    parser.feed(text)
    parser.close()
    return parser.blocks.finish()


def bbcode_blocks(text: str) -> list[Block]:
    parser, blocks = bbcode.Parser(install_defaults=False), _Blocks()
    for tag in BBCODE_TAGS:
        parser.add_simple_formatter(tag, "")
    was_blank = False
    for kind, tag, options, source in parser.tokenize(text):
        if kind == parser.TOKEN_TAG_START:
            blocks.start(tag, options)
        elif kind == parser.TOKEN_TAG_END:
            blocks.end(tag)
        elif kind == parser.TOKEN_NEWLINE:
            blocks.end_line(force=was_blank and not blocks.tables)
            blocks.line += 1
        else:
            blocks.add(source)
        was_blank = kind == parser.TOKEN_NEWLINE
    return blocks.finish()
