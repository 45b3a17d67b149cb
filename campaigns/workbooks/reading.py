"""Spreadsheets' own files: .xlsx, .ods and .xls."""

import json
import subprocess
import sys
import threading
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.workbooks import unpack
from campaigns.zips import open_zip
from rules.errors import Invalid, TooLarge
from rules.imports.text_files import Cells, tidy

LARGEST_WORKBOOK = 5 * 2**20
LARGEST_UNPACKED = 50 * 2**20
LONGEST_SECONDS = 20
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_one_at_a_time = threading.Lock()


class Worksheet(NamedTuple):
    name: str
    rows: list[Cells]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


def worksheets(content: bytes, most_characters: int) -> list[Worksheet]:
    """Those that aren't hidden. A row's `line` is its number in the spreadsheet."""
    _check_size(content)
    sheets = json.loads(_unpacked(content))
    if sum(len(cell) for *_about, rows in sheets for row in rows for cell in row) > most_characters:
        message = _("A workbook's cells can hold %(limit)d characters at most.")
        raise TooLarge(message % {"limit": most_characters}, field="file")
    return [
        Worksheet(name, [Cells(line, [*map(tidy, row)]) for line, row in enumerate(rows, first)])
        for name, first, rows in sheets
    ]


def _check_size(content: bytes) -> None:
    is_too_large = len(content) > LARGEST_WORKBOOK
    if content.startswith(ZIP) and not is_too_large:
        members = open_zip(BytesIO(content), _("Save the workbook again.")).infolist()
        is_too_large = sum(each.file_size for each in members) > LARGEST_UNPACKED
    if is_too_large:
        message = _("A workbook can be %(packed)d MB at most, and %(unpacked)d MB unpacked.")
        limits = {"packed": LARGEST_WORKBOOK >> 20, "unpacked": LARGEST_UNPACKED >> 20}
        raise TooLarge(message % limits, field="file")


def _unpacked(content: bytes) -> bytes:
    command = [sys.executable, "-P", unpack.__file__]
    try:
        with _one_at_a_time:
            done = subprocess.run(
                command, input=content, capture_output=True, timeout=LONGEST_SECONDS, check=False
            )
    except subprocess.TimeoutExpired:
        message = _("That workbook takes over %(limit)d seconds to read. Save its sheet as CSV.")
        raise TooLarge(message % {"limit": LONGEST_SECONDS}, field="file") from None
    ran_out_of_memory = done.returncode < 0 or b"Cell limit" in done.stderr
    if ran_out_of_memory or done.returncode == unpack.TOO_MANY_CELLS:
        message = _("A workbook can span %(limit)d cells at most, counting the empty ones.")
        raise TooLarge(message % {"limit": unpack.MOST_CELLS}, field="file")
    if done.returncode:
        message = _("That is not a workbook that we can read. Use .xlsx or .ods, with no password.")
        raise Invalid(message, field="file")
    return done.stdout
