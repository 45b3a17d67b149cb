"""The book as one HTML file that needs no server, written an entry at a time."""

import re
from base64 import b64encode
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from campaigns.book.chapters import chapters
from campaigns.book.typesetting import BODY, PICTURES, Typesetter
from campaigns.play.access import Seat

PICTURE = re.compile(rf'(?<=<img src="){PICTURES}(\w+)\.jpg')
HUES = range(-10, 350, 30)  # the palette of `rules.looks.Colour`, on HSL's wheel


def write_web_page(seat: Seat, file: IO[bytes], *, everything: bool) -> None:
    setter, contents, embedded = Typesetter(seat, everything=everything), [], set()

    def embed(picture_id: str) -> str:
        """Each showing holds the picture again, so only the first is large."""
        size = "small" if picture_id in embedded else "image"
        embedded.add(picture_id)
        webp = seat.campaign.pictures.values_list(size, flat=True).get(id=picture_id)
        return f"data:image/webp;base64,{b64encode(webp).decode()}"

    with TemporaryFile() as body:  # The contents come first, but are known last.
        for chapter in chapters(seat, everything=everything):
            contents.append((f"#chapter-{chapter.number}", chapter.number, chapter.title))
            for piece in setter.chapter(chapter):
                for place, part in enumerate(PICTURE.split(piece)):  # Every other one is an id.
                    body.write((embed(part) if place % 2 else part).encode())
        page = setter.draw(
            "web_page.html", title_page=setter.title_page(), contents=contents, hues=HUES
        )
        opening, closing = page.split(BODY)
        file.write(opening.encode())
        body.seek(0)
        copyfileobj(body, file)
        file.write(closing.encode())
