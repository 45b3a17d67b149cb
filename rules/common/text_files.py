"""From the bytes of a file to lines, and from lines to cells."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from rules.errors import Invalid, TooLarge
from rules.text import _

LARGEST_FILE = 500_000

# UTF-32's mark begins with UTF-16's, so it is tried first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
LINE_ENDS = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")
# Marks, soft hyphens, padding, a terminal's colours, and the fence around a forum's code block.
UNSEEN = re.compile(r"[\ufeff\u200b\u00ad\x00\x1a]|\x1b\[[0-9;]*m|^```\w*$", re.MULTILINE)


class Cells(NamedTuple):
    line: int  # where it starts, counted from 1
    cells: list[str]


def decode(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise TooLarge(_("A table's file can be {limit} kB at most.", limit=LARGEST_FILE // 1000))
    if content.startswith(DOCUMENTS):
        raise Invalid(
            _("This is a spreadsheet or a document. Save it as CSV, or copy its rows and paste.")
        )
    marked = [encoding for mark, encoding in MARKS.items() if content.startswith(mark)]
    # With no mark, UTF-16 shows itself by its many zero bytes, nearly all on one side.
    even, odd = content[::2].count(0), content[1::2].count(0)
    if not marked and abs(even - odd) * 8 > len(content):
        marked = ["utf-16-be" if even > odd else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = tidy(content.decode(encoding))
        except UnicodeDecodeError:
            continue
        if not CONTROLS.search(text):
            return text
    raise Invalid(_("This file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."))


def tidy(text: str) -> str:
    plain = UNSEEN.sub("", LINE_ENDS.sub("\n", text)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", plain)


def split(text: str, separator: str) -> list[Cells]:
    """As CSV, but a quote counts only around a whole cell: pasted rows are full of speech."""
    end = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|([^{end}\n]*))({end}|\n|\Z)')
    found, line = [Cells(1, [])], 1
    for match in cell.finditer(text):
        quoted, bare, ending = match.groups()
        found[-1].cells.append(bare if quoted is None else quoted.replace('""', '"'))
        line += match[0].count("\n")
        if not ending:
            break
        if ending == "\n":
            found.append(Cells(line, []))
    return found
