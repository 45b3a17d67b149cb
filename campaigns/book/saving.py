from tempfile import TemporaryFile
from typing import Literal

from django.http import FileResponse
from pydantic import Field

from campaigns.book.epub import EPUB as EPUB
from campaigns.book.epub import write_epub
from campaigns.book.plain_log import story
from campaigns.book.web_page import write_web_page
from campaigns.play.access import Seat
from campaigns.transactions import snapshot
from campaigns.views.downloads import download
from rules.fields import Model

FORMATS = {"epub": (write_epub, EPUB), "html": (write_web_page, "text/html; charset=utf-8")}


class Edition(Model):
    format: Literal["epub", "html"] | None = Field(
        None, description="A book, with scenes as chapters. With none, the plain log."
    )
    all: bool = Field(False, description="Keep a book's bookkeeping and out-of-character talk.")


def saved_story(seat: Seat, edition: Edition) -> FileResponse:
    if edition.format is None:
        return story(seat)
    write, content_type = FORMATS[edition.format]
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with snapshot():
        write(seat, file, everything=edition.all)
    return download(file, seat.campaign.name, f".{edition.format}", content_type)
