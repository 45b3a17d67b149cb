"""From the bytes of a file to lines, and from lines to cells."""

import re
import unicodedata
from typing import NamedTuple

import chardet

from rules.errors import Invalid, TooLarge
from rules.text import _

LARGEST_FILE = 500_000

ENCODINGS = {
    "UTF-8": _("Unicode"),
    "Windows-1252": _("Western European"),
    "Windows-1250": _("Central European"),
    "Windows-1257": _("Baltic"),
    "Windows-1251": _("Cyrillic"),
    "Windows-1253": _("Greek"),
    "Windows-1254": _("Turkish"),
    "CP932": _("Japanese"),
    "CP949": _("Korean"),
    "GB18030": _("Simplified Chinese"),
    "Big5": _("Traditional Chinese"),
}
DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
LINE_ENDS = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")
CONTROLS = re.compile("[\x01-\x08\x0e-\x1f]")
PADDING = re.compile(r"[\x00\x1a]|\x1b\[[0-9;]*m")  # and a terminal's colours
# Also byte-order marks, soft hyphens, and the fence around a forum's code block.
UNSEEN = re.compile(rf"{PADDING.pattern}|[\ufeff\u200b\u00ad]|^```\w*$", re.MULTILINE)
# A spreadsheet would run these. A leading apostrophe makes them text.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")


class Cells(NamedTuple):
    line: int  # where it starts, counted from 1
    cells: list[str]


def decode(content: bytes) -> str:
    return text_and_encoding(content)[0]


def text_and_encoding(content: bytes, chosen: str = "") -> tuple[str, str]:
    if len(content) > LARGEST_FILE:
        raise TooLarge(_("A table's file can be {limit} kB at most.", limit=LARGEST_FILE // 1000))
    if content.startswith(DOCUMENTS):
        raise Invalid(
            _("This is a spreadsheet or a document. Save it as CSV, or copy its rows and paste.")
        )
    encoding = encoding_of(content, chosen)
    return tidy(as_text(content, encoding)), encoding


def encoding_of(content: bytes, chosen: str = "") -> str:
    """Unless chosen, it is a guess, which a short file can mislead. So previews show it."""
    if chosen.casefold() not in ("", *map(str.casefold, ENCODINGS)):
        choices = ", ".join(ENCODINGS)
        raise Invalid(
            _("The encoding must be one of {choices}.", choices=choices), field="encoding"
        )
    if chosen:
        return chosen
    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)
    return found["encoding"] or "utf-8"


def as_text(content: bytes, encoding: str = "") -> str:
    text = PADDING.sub("", content.decode(encoding or encoding_of(content), "replace"))
    if CONTROLS.search(text):
        raise Invalid(_("This file is not text. Save it as plain text, in UTF-8."))
    return unicodedata.normalize("NFC", LINE_ENDS.sub("\n", text))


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


def defused(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def rearmed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
