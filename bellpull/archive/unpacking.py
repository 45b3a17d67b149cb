"""The files of a campaign's export, read in bounded memory."""

import codecs
import re
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipInfo

from django.utils.translation import gettext as _
from pydantic_core import from_json

from bellpull.archive import format
from campaigns.zips import blaming, open_member, open_zip, read_member
from rules.errors import Invalid, TooLarge

LARGEST_UNPACKED = 8 * 2**30
LARGEST_PIECE = 16 * 2**20  # a picture, or the manifest
LONGEST_LINE = 64 * 2**20  # A post's line holds all its earlier texts.
MOST_VALUES = 8_000_000  # in a line. Once read, each takes far more room than it did as text.

PORTRAIT = re.compile(rf"{format.PORTRAITS}({format.ID})/({format.ID})\.\w+")
PICTURE = re.compile(rf"{format.PICTURES}({format.ID})\.\w+")


def read_json(content: bytes) -> Any:
    try:
        return from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as fault:
        raise Invalid(_("This is not JSON in UTF-8 (%(fault)s).") % {"fault": fault}) from None


class Unpacker:
    def __init__(self, file: IO[bytes]) -> None:
        self.zip = open_zip(file, _("Choose a campaign's export."))
        # No member yields more than the size that it declares.
        if sum(each.file_size for each in self.zip.infolist()) > LARGEST_UNPACKED:
            message = _("Unpacked, an export can be %(limit)d MB at most.")
            raise TooLarge(message % {"limit": LARGEST_UNPACKED >> 20}, field="file")
        # One that was unpacked and zipped again has its files in a folder.
        members = {each.filename.replace("\\", "/"): each for each in self.zip.infolist()}
        manifests = [name for name in members if name.rpartition("/")[2] == format.MANIFEST]
        if len(manifests) != 1:
            message = _("That zip is not a campaign's export, which holds one %(name)s.")
            raise Invalid(message % {"name": format.MANIFEST}, field="file")
        folder = manifests[0].removesuffix(format.MANIFEST)
        self.members = {name.removeprefix(folder): each for name, each in members.items()}

    def read(self, name: str) -> bytes:
        return read_member(self.zip, self._member(name), LARGEST_PIECE)

    def lines(self, name: str) -> Iterator[tuple[str, bytes]]:
        """Each line that isn't blank, with its place."""
        number = 0
        with blaming(name), open_member(self.zip, self._member(name)) as member:
            while line := member.readline(LONGEST_LINE + 1):
                number += 1
                _check_size(number, line)
                if line.removeprefix(codecs.BOM_UTF8).strip():
                    yield _("%(name)s, line %(line)d") % {"name": name, "line": number}, line

    def portraits(self) -> dict[str, tuple[str, str]]:
        """By each one's id: its character's, and its file's name."""
        found = filter(None, map(PORTRAIT.fullmatch, self.members))
        return {match[2]: (match[1], match[0]) for match in found}

    def pictures(self) -> dict[str, str]:
        """By each one's id, its file's name."""
        return {match[1]: match[0] for match in map(PICTURE.fullmatch, self.members) if match}

    def _member(self, name: str) -> ZipInfo:
        if name not in self.members:
            raise Invalid(_("This file is missing."))
        return self.members[name]


def _check_size(number: int, line: bytes) -> None:
    if len(line) > LONGEST_LINE:
        message = _("Line %(line)d is over the limit of %(limit)d MB.")
        raise TooLarge(message % {"line": number, "limit": LONGEST_LINE >> 20})
    if sum(map(line.count, b",[{")) > MOST_VALUES:
        message = _("Line %(line)d is over the limit of %(limit)d values.")
        raise TooLarge(message % {"line": number, "limit": MOST_VALUES})
