"""The files of a zipped vault, and how a link finds one."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipInfo

from django.utils.translation import gettext as _

from campaigns.pictures.uploads import LARGEST_UPLOAD_MB
from campaigns.zips import open_zip, read_member
from rules.errors import Invalid, TooLarge
from rules.imports.text_files import as_text
from rules.notebook.editing import MOST_AT_ONCE
from rules.writing.syntax import folded

MOST_FILES = 50_000
LARGEST_NOTE_MB = 1
LARGEST_NOTES_MB = 20  # all of them
DEEPEST_PATH = 30
NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic")
SETTINGS = ".obsidian"
NAME_IS_UTF8 = 0x800
LONGEST_NAME = 240  # bytes
# What Windows refuses in a name, and what Obsidian can't link to.
_UNFIT = re.compile(
    r'[<>:"/\\|?*#^\[\]\x00-\x1f]|^\.|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d|__MACOSX)$)',
    re.IGNORECASE,
)


class VaultFiles:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self._zip = open_zip(file, _("Zip the vault's folder, and choose that."))
        members = [each for each in self._zip.infolist() if not each.filename.endswith(("/", "\\"))]
        if len(members) > MOST_FILES:
            raise _over(_("A vault can hold %(limit)d files at most."), MOST_FILES)
        paths = dict(zip(_paths(members), members, strict=True))
        root = _root(list(paths), PurePosixPath(name).stem)
        inside = ((path.removeprefix(root), member) for path, member in sorted(paths.items()))
        self.members = {path: member for path, member in inside if not _is_housekeeping(path)}
        self.notes = [path for path in self.members if is_note(path) and not is_drawing(path)]
        if not self.notes:
            raise Invalid(_("That zip holds no Markdown (.md) files."), field="file")
        if len(self.notes) > MOST_AT_ONCE:
            raise _over(_("A vault can hold %(limit)d notes at most."), MOST_AT_ONCE)
        if sum(self.members[each].file_size for each in self.notes) > LARGEST_NOTES_MB << 20:
            raise _over(_("A vault's notes can take %(limit)d MB in all."), LARGEST_NOTES_MB)

    def text(self, path: str) -> str:
        return as_text(read_member(self._zip, self.members[path], LARGEST_NOTE_MB << 20))

    def picture(self, path: str) -> bytes:
        return read_member(self._zip, self.members[path], LARGEST_UPLOAD_MB << 20)

    def find(self, link: str, beside: str) -> str | None:
        """As Obsidian looks: beside the note, from the vault's top, and then in any folder."""
        near = posixpath.join(posixpath.dirname(beside), link)
        near, link = (folded(posixpath.normpath(each).lstrip("/")) for each in (near, link))
        return self._by_path.get(near) or self._by_path.get(link) or self._by_ending.get(link)

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {name: path for path in self.members for name in _spellings(path)}

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        deepest_first = sorted(self._by_path.items(), key=lambda each: -each[0].count("/"))
        return {
            name.split("/", depth)[-1]: path
            for name, path in deepest_first
            for depth in range(1, min(name.count("/"), DEEPEST_PATH) + 1)
        }


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTES)


def is_drawing(path: str) -> bool:
    return path.lower().endswith(".excalidraw.md")


def is_picture(path: str) -> bool:
    return path.lower().endswith(PICTURES)


def file_name(title: str) -> str:
    return _UNFIT.sub("_", title.encode()[:LONGEST_NAME].decode(errors="ignore"))


def without_suffix(path: str) -> str:
    return path.rpartition(".")[0] if is_note(path) else path


def _spellings(path: str) -> set[str]:
    return {folded(path), folded(without_suffix(path))}


def _paths(members: list[ZipInfo]) -> Iterator[str]:
    """macOS and Windows don't say how a name is encoded, so `ZipFile` takes it for DOS's."""
    unmarked = [each for each in members if not each.flag_bits & NAME_IS_UTF8]
    raw = b"\n".join(each.orig_filename.encode("cp437") for each in unmarked)
    names = dict(zip(unmarked, as_text(raw).split("\n"), strict=False))
    if len(names) != len(unmarked) or any(len(each.filename) > 1000 for each in members):
        raise Invalid(_("A file in that zip has a name that can't be read."), field="file")
    for member in members:
        name = unicodedata.normalize("NFC", names.get(member, member.filename))
        yield posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/")


def _root(paths: list[str], zip_name: str) -> str:
    """The vault's own folder, if that was zipped, and not its contents."""
    tops = {path.partition("/")[0] for path in paths if not _is_housekeeping(path)}
    top = tops.pop() if len(tops) == 1 else ""
    has_settings = any(path.startswith(f"{top}/{SETTINGS}/") for path in paths)
    return f"{top}/" if has_settings or folded(top) == folded(zip_name) else ""


def _is_housekeeping(path: str) -> bool:
    names = path.split("/")
    return any(each.startswith(".") or each in ("__MACOSX", "Thumbs.db") for each in names)


def _over(message: str, limit: int) -> TooLarge:
    return TooLarge(message % {"limit": limit}, field="file")
