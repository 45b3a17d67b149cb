"""The notebook as a vault, with all that one reader may see of it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.http import FileResponse

from campaigns.directory import directory_for
from campaigns.notebook import reading
from campaigns.play.access import Seat
from campaigns.transactions import snapshot
from campaigns.vault import comments, front_matter
from campaigns.vault.files import SETTINGS, file_name
from campaigns.vault.links import pair, replace_outside_code
from campaigns.views.downloads import download
from rules.campaign import Scene
from rules.fields import Json
from rules.notebook.directory import Listing
from rules.notebook.links import button_in
from rules.notebook.page import Page, Pin, stretches_of
from rules.notebook.secret_blocks import pieces_for
from rules.notebook.seen_page import pins_for
from rules.writing import syntax

PICTURES = "Pictures"
_PAIR = re.compile(r"\[\[([^\[\]\n]{1,300})\]\]")


def export_vault(seat: Seat) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        export = _Export(seat)
        zipped.writestr(f"{SETTINGS}/app.json", "{}")
        seat.play.store.load_many(Page.stored_as, export.paths)
        for page in filter(None, (seat.play.find(Page, each) for each in export.paths)):
            zipped.writestr(f"{export.paths[page.id]}.md", export.note(page))
        shown = seat.campaign.pictures.filter(id__in=export.shown).order_by("id")
        for picture, image in shown.values_list("id", "image").iterator(chunk_size=10):
            zipped.writestr(_picture_path(picture), bytes(image), ZIP_STORED)
    return download(file, f"{seat.campaign.name} notebook", ".zip", "application/zip")


class _Export:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.shown = seat, set[str]()
        self.directory = directory_for(seat)
        self.paths = dict(_paths(reading.listings(seat)))
        self.names = Counter(syntax.folded(posixpath.basename(p)) for p in self.paths.values())

    def note(self, page: Page) -> str:
        stretches = stretches_of(pieces_for(page.text, self.seat.actor))
        text = "\n".join(
            comments.as_note(each._replace(words=self._linked(each.words))) for each in stretches
        )
        return front_matter.joined(self._properties(page), text)

    def _properties(self, page: Page) -> Json:
        folder, name = posixpath.split(self.paths[page.id])
        pins = pins_for(self.seat.play, page, self.seat.actor)
        properties = {
            "title": page.name != name and page.name,
            "folder": page.folder != folder and page.folder,
            "aliases": page.aliases,
            "pinned": page.pinned,
            "shared": page.shared,
            "picture": page.picture and self._show(page.picture),
            "pins": [{"x": round(p.x, 4), "y": round(p.y, 4), **self._end(p)} for p in pins],
        }
        return {name: value for name, value in properties.items() if value}

    def _end(self, pin: Pin) -> Json:
        if pin.page:
            return {"page": f"/{self.paths[pin.page]}"}
        return {"scene": self.seat.play.get(Scene, pin.leads_to[1]).name}

    def _show(self, picture: str) -> str:
        self.shown.add(picture)
        return _picture_path(picture)

    def _linked(self, words: str) -> str:
        words = replace_outside_code(_PAIR, self._link, words)
        return replace_outside_code(
            syntax.PICTURE, lambda found: f"![{found[1]}]({self._show(found[2])})", words
        )

    def _link(self, found: re.Match[str]) -> str:
        """Obsidian knows a note only by its file's name: not by an alias, or a former title."""
        name, label = syntax.name_and_label(found[1])
        listing = None if button_in(found[1]) else self.directory.named(name, self.seat.actor)
        if not (path := listing and self.paths.get(listing.id)):
            return found[0]
        file = posixpath.basename(path)
        if self.names[syntax.folded(file)] > 1:
            return pair(f"/{path}", label, found)
        return found[0] if syntax.folded(file) == name else pair(file, label, found)


def _paths(listings: list[Listing]) -> Iterator[tuple[str, str]]:
    """Each page's, with no suffix. Many disks take two names that differ in case for one."""
    taken = set[str]()
    for each in listings:
        wanted = "/".join(map(file_name, [*filter(None, each.folder.split("/")), each.title]))
        tried = (f"{wanted} {n}" if n > 1 else wanted for n in count(1))
        path = next(one for one in tried if syntax.folded(one) not in taken)
        taken.add(syntax.folded(path))
        yield each.id, path


def _picture_path(picture: str) -> str:
    return f"{PICTURES}/{picture}.webp"
