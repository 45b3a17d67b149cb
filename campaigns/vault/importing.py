"""Taking a vault in: all of it, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, cast

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaigns.notebook import writing
from campaigns.pictures import keeping
from campaigns.pictures.redraw import SMALL, WHOLE
from campaigns.pictures.uploads import Drawn, draw
from campaigns.play.access import Seat
from campaigns.transactions import writing as one_transaction
from campaigns.vault.files import VaultFiles
from campaigns.vault.reading import Note, Vault
from campaigns.zips import blaming
from rules import engine
from rules.campaign import Scene
from rules.errors import Invalid, TooLarge
from rules.fields import Json
from rules.notebook import editing
from rules.text import listed

MOST_PICTURES = 300
MOST_NAMED = 10  # files, in one remark


@dataclass
class Preview:
    vault: Vault
    pages: list[Json]  # with no pictures yet
    pictures: list[str]

    @property
    def remarks(self) -> list[str]:
        """What will not come in."""
        used = {*self.pictures, *self.vault.files.notes}
        unused = [each for each in self.vault.files.members if each not in used]
        missing = [
            f"{name} ({path})" for path, names in self.vault.missing.items() for name in names
        ]
        found = {
            _("These pictures are not in the zip: %(files)s."): missing,
            _("Left out, as neither notes nor pictures that a note shows: %(files)s."): unused,
        }
        return [said % {"files": _some(files)} for said, files in found.items() if files]


def _some(files: list[str]) -> str:
    more = len(files) - MOST_NAMED
    rest = [_("%(count)d more") % {"count": more}] if more > 0 else []
    return listed([*files[:MOST_NAMED], *rest])


def require_importer(seat: Seat) -> None:
    seat.play.require_gm(_("Only the GM can import a vault."))


def read_vault(upload: "UploadedFile[bytes] | None") -> Preview:
    if upload is None:
        raise Invalid(_("Choose a zip file first."), field="file")
    vault, pictures = (
        Vault(VaultFiles(cast("IO[bytes]", upload), upload.name or "")),
        dict[str, str](),
    )
    pages = vault.pages(lambda path: pictures.setdefault(path, ""))
    if len(pictures) > MOST_PICTURES:
        message = _("A vault can show %(limit)d pictures at most. Import it a folder at a time.")
        raise TooLarge(message % {"limit": MOST_PICTURES}, field="file")
    return Preview(vault, [each | {"picture": None} for each in pages], list(pictures))


def check_pages(seat: Seat, preview: Preview) -> None:
    """Finds all that the import would refuse, but for a bad picture."""
    with _naming_the_note(preview.vault):
        if problem := engine.obstacle(seat.play, editing.add_pages, {"pages": preview.pages}):
            raise problem


def import_vault(seat: Seat, preview: Preview, *, key: str = "") -> list[str]:
    """The new pages' ids."""
    vault = preview.vault
    drawn = dict(_drawn(vault.files, preview.pictures))  # This is slow, so it holds no lock.
    with one_transaction():
        ids = {}
        for path, (whole, small) in drawn.items():
            with blaming(path):
                ids[path] = keeping.keep(seat, whole, small).id
        pages = vault.pages(ids.__getitem__)
        with _naming_the_note(vault):
            made = writing.add_pages(seat, pages, key=key)
        by_path = {note.path: page for note, page in zip(vault.notes, made, strict=True)}
        for note in vault.notes:
            with blaming(note.path):
                if pins := list(_pins(seat, vault, note, by_path)):
                    writing.edit_page(seat, by_path[note.path], values={"pins": pins})
    return made


def _drawn(files: VaultFiles, paths: list[str]) -> Iterator[tuple[str, list[Drawn]]]:
    taken = 0
    for path in paths:
        with blaming(path):
            cuts = draw(files.picture(path), WHOLE, SMALL)
            if (taken := taken + sum(len(each.webp) for each in cuts)) > keeping.QUOTA:
                message = _("A campaign's pictures can take %(quota)d MB.")
                raise TooLarge(message % {"quota": keeping.QUOTA >> 20})
        yield path, cuts


def _pins(seat: Seat, vault: Vault, note: Note, pages: dict[str, str]) -> Iterator[Json]:
    """A vault holds no scenes, so a pin to one needs a scene of that name here."""
    for pin in note.pins:
        place = {"x": float(pin["x"]), "y": float(pin["y"])}
        if path := "page" in pin and vault.files.find(pin["page"], note.path):
            yield place | {"page": pages.get(path)}
        elif "scene" in pin:
            named = (each for each in seat.play.all(Scene) if each.name == pin["scene"])
            yield from (place | {"scene": each.id} for each in islice(named, 1))


@contextmanager
def _naming_the_note(vault: Vault) -> Iterator[None]:
    if len(vault.notes) == 1:
        with blaming(vault.notes[0].path):
            yield
        return
    try:
        yield
    except editing.BadPage as bad:
        with blaming(vault.notes[bad.place].path):
            raise bad.problem from None
