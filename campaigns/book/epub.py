"""The book as an EPUB 3, written a page at a time."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from textwrap import wrap
from typing import IO
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from PIL import Image

from campaigns.book.chapters import chapters
from campaigns.book.typesetting import BODY, Typesetter
from campaigns.play.access import Seat

EPUB = "application/epub+zip"
LONGEST_FILE = 200_000  # characters. E-readers are slow to open a longer one.
LONGEST_SIDE = 1400
COVER_LETTERS = 14  # in a line of the title


def write_epub(seat: Seat, file: IO[bytes], *, everything: bool) -> None:
    setter = Typesetter(seat, everything=everything)
    with ZipFile(file, "w", ZIP_DEFLATED) as book:
        book.writestr("mimetype", EPUB, ZIP_STORED)  # It must be first, and not compressed.
        book.writestr("META-INF/container.xml", setter.draw("container.xml"))
        book.writestr("book.css", setter.draw("book.css"))
        book.writestr("cover.svg", setter.draw("cover.svg", lines=_cover_lines(setter.state.name)))

        def add_page(name: str, title: str, body: str) -> None:
            book.writestr(
                f"{name}.xhtml", body.join(setter.draw("page.xhtml", title=title).split(BODY))
            )

        add_page("title", setter.state.name, setter.title_page())
        pages, contents = [], []
        for chapter in chapters(seat, everything=everything):
            contents.append((f"chapter-{chapter.number}-1.xhtml", chapter.number, chapter.title))
            for part, body in enumerate(_in_files(setter.chapter(chapter)), 1):
                pages.append(f"chapter-{chapter.number}-{part}")
                add_page(pages[-1], chapter.title, body)
        listed = contents or [("title.xhtml", 0, setter.state.name)]  # It may not be empty.
        add_page("contents", setter.state.name, setter.draw("parts.html#nav", contents=listed))

        for picture in setter.shown.values():
            webp = seat.campaign.pictures.values_list("image", flat=True).get(id=picture.id)
            book.writestr(picture.src, _as_jpeg(bytes(webp)), ZIP_STORED)
        uuid = uuid5(NAMESPACE_URL, f"{seat.campaign.id}/{seat.actor.id}/{everything}")
        listing = {"uuid": uuid, "pages": pages, "pictures": setter.shown.values()}
        book.writestr("book.opf", setter.draw("book.opf", **listing))


def _in_files(pieces: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    length = 0
    for piece in pieces:
        if length > LONGEST_FILE:
            yield "".join(held)
            held, length = [], 0
        held.append(piece)
        length += len(piece)
    yield "".join(held)


def _cover_lines(name: str) -> list[tuple[int, str]]:
    """Each line of the title, with how far down the cover it stands."""
    lines = wrap(name, COVER_LETTERS, max_lines=6, placeholder="…")
    return [(470 + 86 * place - 43 * len(lines), line) for place, line in enumerate(lines)]


def _as_jpeg(webp: bytes) -> bytes:
    """Many e-readers can't show WebP. These are our own drawings, so decoding them is cheap."""
    picture, jpeg = Image.open(BytesIO(webp), formats=["WEBP"]).convert("RGBA"), BytesIO()
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    paper.save(jpeg, "JPEG", quality=82)
    return jpeg.getvalue()
