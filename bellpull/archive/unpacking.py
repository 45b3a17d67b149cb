"""Reads a stranger's zip in bounded memory. Nothing in it is ever written out as a file."""

import codecs
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _
from pydantic_core import from_json

from bellpull.archive import format
from rules.errors import Invalid, Problem, TooLarge

LARGEST_UNPACKED = 8 * 2**30
LARGEST_PIECE = 16 * 2**20  # a picture, the manifest, or the zip's list of its files
LONGEST_LINE = 64 * 2**20  # A post's line holds all its earlier texts.
MOST_VALUES = 8_000_000  # in a line. Once read, each takes far more room than it did as text.

DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError, OverflowError)
PORTRAIT = re.compile(rf"{format.PORTRAITS}({format.ID})/({format.ID})\.\w+")
PICTURE = re.compile(rf"{format.PICTURES}({format.ID})\.\w+")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Says where in the zip a fault is."""
    try:
        yield
    except Problem as fault:
        kind = TooLarge if isinstance(fault, TooLarge) else Invalid
        raise kind(f"{place}: {fault.detail}", field="file") from None


def read_json(content: bytes) -> Any:
    try:
        return from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as fault:
        raise Invalid(_("This is not JSON in UTF-8 (%(fault)s).") % {"fault": fault}) from None


class _ShortReads:
    """`ZipFile` reads its whole list of files at once, however long the zip says that is."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def read(self, size: int = -1) -> bytes:
        if size > 2 * LARGEST_PIECE:
            raise TooLarge(_("That zip lists too many files."), field="file")
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


class Unpacker:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self.zip = ZipFile(cast("IO[bytes]", _ShortReads(file)))
        except DAMAGE:
            message = _("That is not a zip file, or only part of one. Choose a campaign's export.")
            raise Invalid(message, field="file") from None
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
        with self._open(name) as member:
            content = member.read(LARGEST_PIECE + 1)
        if len(content) > LARGEST_PIECE:
            message = _("This file can be %(limit)d MB at most.")
            raise TooLarge(message % {"limit": LARGEST_PIECE >> 20})
        return content

    def lines(self, name: str) -> Iterator[tuple[str, bytes]]:
        """Each line that isn't blank, with its place."""
        number = 0
        with blaming(name), self._open(name) as member:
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

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self.members:
            raise Invalid(_("This file is missing."))
        _check_packing(self.members[name])
        try:
            with self.zip.open(self.members[name]) as member:
                yield member
        except DAMAGE:
            raise Invalid(_("The zip is damaged here. Export or download it again.")) from None


def _check_packing(member: ZipInfo) -> None:
    # Other methods unpack with no bound on memory.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Invalid(_("Zip this with the usual compression, and no password."))


def _check_size(number: int, line: bytes) -> None:
    if len(line) > LONGEST_LINE:
        message = _("Line %(line)d is over the limit of %(limit)d MB.")
        raise TooLarge(message % {"line": number, "limit": LONGEST_LINE >> 20})
    if sum(map(line.count, b",[{")) > MOST_VALUES:
        message = _("Line %(line)d is over the limit of %(limit)d values.")
        raise TooLarge(message % {"line": number, "limit": MOST_VALUES})
