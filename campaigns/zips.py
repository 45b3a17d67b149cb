"""Reads a stranger's zip in bounded memory. Nothing in it is ever written out as a file."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from rules.errors import Invalid, Problem, TooLarge

LONGEST_LIST = 32 * 2**20  # the zip's list of its files
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError, OverflowError)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Says where in the zip a fault is."""
    try:
        yield
    except Problem as fault:
        kind = TooLarge if isinstance(fault, TooLarge) else Invalid
        raise kind(f"{place}: {fault.detail}", field="file") from None


class _ShortReads:
    """`ZipFile` reads its whole list of files at once, however long the zip says that is."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def read(self, size: int = -1) -> bytes:
        if size > LONGEST_LIST:
            raise TooLarge(_("That zip lists too many files."), field="file")
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def open_zip(file: IO[bytes], advice: str) -> ZipFile:
    try:
        return ZipFile(cast("IO[bytes]", _ShortReads(file)))
    except DAMAGE:
        message = _("That is not a zip file, or only part of one.")
        raise Invalid(f"{message} {advice}", field="file") from None


@contextmanager
def open_member(zipped: ZipFile, member: ZipInfo) -> Iterator[IO[bytes]]:
    # Other methods unpack with no bound on memory.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Invalid(_("Zip this with the usual compression, and no password."))
    try:
        with zipped.open(member) as opened:
            yield opened
    except DAMAGE:
        raise Invalid(_("The zip is damaged here. Export or download it again.")) from None


def read_member(zipped: ZipFile, member: ZipInfo, largest: int) -> bytes:
    with open_member(zipped, member) as opened:
        content = opened.read(largest + 1)
    if len(content) > largest:
        raise TooLarge(_("This file can be %(limit)d MB at most.") % {"limit": largest >> 20})
    return content
