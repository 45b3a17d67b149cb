"""Puts saved pages, or a channel's export, together as one thread."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.old_threads.discord import read_channel
from campaigns.old_threads.forums import read_page
from campaigns.old_threads.posts import OldPost, Page, storable
from campaigns.zips import blaming, open_zip, read_member
from rules.errors import Invalid, TooLarge
from rules.imports.text_files import as_text, encoding_of

MOST_POSTS, MOST_AUTHORS, MOST_FILES = 20_000, 500, 2000
LARGEST_PAGE, LARGEST_FILE, LARGEST_UNPACKED = 5 * 2**20, 50 * 2**20, 250 * 2**20
MOST_CHARACTERS = 30_000_000
LONGEST_POST = 20_000
EARLIEST, LATEST = 1980, 2200
READABLE = (".html", ".htm", ".xhtml", ".json")

Uploads = Sequence["UploadedFile[bytes]"]


@dataclass
class Thread:
    title: str = ""
    posts: list[OldPost] = field(default_factory=list)  # oldest first
    notes: list[str] = field(default_factory=list)
    encoding: str = ""  # of the first file

    @property
    def authors(self) -> list[tuple[str, int]]:
        return Counter(post.author for post in self.posts).most_common()


def read_thread(uploads: Uploads, zone: tzinfo, encoding: str = "") -> Thread:
    """`zone` is for the times that a forum gives with none."""
    if not uploads:
        raise Invalid(_("Choose the thread's files first."), field="file")
    thread, by_id, characters = Thread(), dict[int, OldPost](), 0
    titles: dict[str, None] = {}
    has_local_times, notices = False, 0
    for name, content in _files(uploads):
        with blaming(name):
            read_as = encoding_of(content, encoding)
            page = _page(content, read_as)
        thread.encoding = thread.encoding or read_as
        titles |= {storable(page.title)[:100]: None} if page.title.strip() else {}
        has_local_times, notices = has_local_times or page.has_local_times, notices + page.notices
        by_id |= {post.id: post for post in page.posts}  # A page may have been saved twice.
        characters += sum(len(post.text) for post in page.posts)
        if len(by_id) > MOST_POSTS or characters > MOST_CHARACTERS:
            message = _(
                "A thread can have %(posts)d posts and %(length)d million characters at most."
            )
            limits = {"posts": MOST_POSTS, "length": MOST_CHARACTERS // 10**6}
            raise TooLarge(message % limits, field="file")
    thread.title = next(iter(titles), "")
    if len(titles) > 1:
        thread.notes.append(_("These come from threads of different names, and become one scene."))
    if notices:
        thread.notes.append(_("Discord's own notices are left out: %(n)d.") % {"n": notices})
    if has_local_times:
        thread.notes.append(_("The forum's times are read as %(zone)s.") % {"zone": zone})
    _put_in_order(thread, [by_id[each] for each in sorted(by_id)], zone)
    return thread


def _files(uploads: Uploads) -> Iterator[tuple[str, bytes]]:
    for upload in uploads:
        name, is_zip = upload.name or "", upload.read(4) == b"PK\x03\x04"
        upload.seek(0)
        if is_zip:
            yield from _zipped(upload)
        elif (upload.size or 0) > LARGEST_FILE:
            message = _("%(name)s: a file can be %(limit)d MB at most.")
            raise TooLarge(message % {"name": name, "limit": LARGEST_FILE >> 20}, field="file")
        else:
            yield name, upload.read()


def _zipped(upload: "UploadedFile[bytes]") -> Iterator[tuple[str, bytes]]:
    assert upload.file is not None
    zipped = open_zip(upload.file, _("Zip the pages again."))
    members = [each for each in zipped.infolist() if _is_a_page(PurePosixPath(each.filename))]
    if len(members) > MOST_FILES or sum(each.file_size for each in members) > LARGEST_UNPACKED:
        message = _("A zip can hold %(files)d pages, and %(size)d MB unpacked, at most.")
        raise TooLarge(
            message % {"files": MOST_FILES, "size": LARGEST_UNPACKED >> 20}, field="file"
        )
    for member in members:
        with blaming(member.filename):
            content = read_member(zipped, member, LARGEST_FILE)
        yield member.filename, content


def _is_a_page(path: PurePosixPath) -> bool:
    """And not what a browser saves beside one, or a Mac adds to a zip."""
    is_beside = any(each.endswith("_files") or each == "__MACOSX" for each in path.parent.parts)
    return path.suffix.lower() in READABLE and not (is_beside or path.name.startswith("."))


def _page(content: bytes, encoding: str) -> Page:
    if content[:200].decode(encoding, "ignore").lstrip("\ufeff \t\r\n").startswith("{"):
        return read_channel(
            content, "utf-8-sig" if encoding.lower() == "utf-8" else encoding, MOST_POSTS
        )
    if len(content) > LARGEST_PAGE:
        message = _("A saved page can be %(limit)d MB at most. Save it as “HTML only”.")
        raise TooLarge(message % {"limit": LARGEST_PAGE >> 20})
    return read_page(as_text(content, encoding))


def _put_in_order(thread: Thread, posts: list[OldPost], zone: tzinfo) -> None:
    """They come in the order of their numbers."""
    for post in posts:
        is_sane = post.at and EARLIEST <= post.at.year <= LATEST
        post.at = post.at.replace(tzinfo=post.at.tzinfo or zone) if post.at and is_sane else None
    undated = sum(post.at is None for post in posts)
    last = next((post.at for post in posts if post.at), datetime.now(UTC))
    for post in posts:
        last = post.at = post.at or last
    worded = sorted((post for post in posts if post.text), key=lambda post: post.at or last)
    thread.posts = [part for post in worded for part in _parts(post)]
    if not thread.posts:
        raise Invalid(_("There are no posts in these files."), field="file")
    if len(thread.authors) > MOST_AUTHORS:
        message = _("A thread can have %(limit)d authors at most.") % {"limit": MOST_AUTHORS}
        raise TooLarge(message, field="file")
    empty, long = len(posts) - len(worded), sum(len(post.text) > LONGEST_POST for post in worded)
    secret = sum(post.is_secret for post in worded)
    notes = [
        (
            undated,
            ngettext(
                "%d post has a date that can't be read, and takes its neighbour's.",
                "%d posts have dates that can't be read, and take their neighbours'.",
                undated,
            ),
        ),
        (
            empty,
            ngettext(
                "%d post has no words, and is left out.",
                "%d posts have no words, and are left out.",
                empty,
            ),
        ),
        (long, ngettext("%d long post comes in parts.", "%d long posts come in parts.", long)),
        (
            secret,
            ngettext(
                "%d post had private words, so only GMs will read it.",
                "%d posts had private words, so only GMs will read them.",
                secret,
            ),
        ),
    ]
    thread.notes += [said % count for count, said in notes if count]


def _parts(post: OldPost) -> list[OldPost]:
    """Cut at the end of a line, where there is one."""
    if len(post.text) <= LONGEST_POST:
        return [post]
    part = re.compile(rf"(?s).{{1,{LONGEST_POST}}}(?:\n|\Z)|.{{{LONGEST_POST}}}")
    return [replace(post, text=text) for text in part.findall(post.text) if text.strip()]
