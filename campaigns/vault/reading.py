"""From a vault's notes to the values of new pages."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.vault import front_matter
from campaigns.vault.comments import pieces_of_note, secret
from campaigns.vault.files import VaultFiles, file_name, is_picture, without_suffix
from campaigns.vault.links import Rewriter
from campaigns.zips import blaming
from rules.errors import Invalid
from rules.fields import Json
from rules.notebook.page import MOST_PINS
from rules.writing.syntax import folded

PROPERTIES = {"title", "folder", "aliases", "alias", "pinned", "shared", "picture", "pins"}
LONGEST_ALIAS = 100


@dataclass
class Note:
    path: str
    matter: front_matter.FrontMatter
    title: str = ""
    aliases: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        is_template = self.word("title").startswith(("<%", "{{"))
        self.title = self.file_name if is_template else self.word("title") or self.file_name
        self.aliases = [*self._words("aliases"), *self._words("alias")]

    @property
    def file_name(self) -> str:
        return without_suffix(self.path).rpartition("/")[2]

    @property
    def link_name(self) -> str:
        """Its file's name, unless that is only its title as an export spells it."""
        as_exported = (self.file_name, re.sub(r" \d+$", "", self.file_name))
        return (
            self.title if file_name(self.title) in as_exported else self.file_name[:LONGEST_ALIAS]
        )

    @property
    def folder(self) -> str:
        return self.word("folder") or self.path.rpartition("/")[0]

    def word(self, name: str) -> str:
        value = self.matter.properties.get(name, "")
        if not isinstance(value, str):
            raise Invalid(_("Its property “%(name)s” should be one line of text.") % {"name": name})
        return value.strip()

    def _words(self, name: str) -> list[str]:
        value = self.matter.properties.get(name, "")
        words = value.split(",") if isinstance(value, str) else value
        if not (isinstance(words, list) and all(isinstance(each, str) for each in words)):
            raise Invalid(_("Its property “%(name)s” should be a list of names.") % {"name": name})
        return [each.strip() for each in words if each.strip()]

    @property
    def pins(self) -> list[Json]:
        pins = self.matter.properties.get("pins") or []
        if not (isinstance(pins, list) and len(pins) <= MOST_PINS and all(map(_is_pin, pins))):
            raise Invalid(_("Each of its pins needs an x, a y, and a page or a scene."))
        return pins


def _is_pin(pin: object) -> bool:
    shapes = ({"x", "y", "page"}, {"x", "y", "scene"})
    return (
        isinstance(pin, dict)
        and pin.keys() in shapes
        and all(isinstance(each, str) for each in pin.values())
        and all(pin[each].replace(".", "", 1).isdecimal() for each in "xy")
    )


class Vault:
    def __init__(self, files: VaultFiles) -> None:
        self.files, self.notes = files, list[Note]()
        for path in files.notes:
            with blaming(path):
                self.notes.append(Note(path, front_matter.split(files.text(path), PROPERTIES)))
        self.names = self._names()
        self.missing: dict[str, list[str]] = {}  # by note, the pictures that are not in the zip

    def _names(self) -> dict[str, str]:
        """By path, the name that links to each note.

        A player may read a link to a hidden page, so it tells neither its title nor its folder.
        """
        places = Counter((each.folder, folded(each.title)) for each in self.notes)
        for note in self.notes:
            if places[note.folder, folded(note.title)] > 1:
                note.title = note.file_name
        uses = Counter(name for n in self.notes for name in {folded(n.title), folded(n.file_name)})
        names, met = {}, Counter[str]()
        for note in self.notes:
            name = note.link_name
            if uses[folded(name)] > 1:
                met[folded(name)] += 1
                name = f"{name[: LONGEST_ALIAS - 10]} ({met[folded(name)]})"
            names[note.path] = name
            note.aliases += [name] if name != note.title else []
        return names

    def pages(self, picture_id: Callable[[str], str]) -> list[Json]:
        """One for each note. `picture_id` is asked about each picture's path."""
        pages = []
        for note in self.notes:
            with blaming(note.path):
                pages.append(self._page(note, picture_id))
        return pages

    def _page(self, note: Note, picture_id: Callable[[str], str]) -> Json:
        missing = self.missing[note.path] = []
        links = Rewriter(self.files, note.path, self.names, picture_id, missing)
        # Obsidian keeps properties out of a reader's way, and GMs keep secrets in them.
        pieces = [*pieces_of_note(note.matter.body), secret(note.matter.rest)]
        written = (each._replace(words=links.rewrite(each.words)) for each in pieces if each.words)
        named = note.word("picture").strip("![]")
        picture = self.files.find(named, note.path) if is_picture(named) else None
        missing += [named] if named and not picture else []
        return {
            "title": note.title,
            "aliases": list(dict.fromkeys(note.aliases)),
            "folder": note.folder,
            "text": "\n".join(each.kept for each in written),
            "picture": picture and picture_id(picture),
            "hidden": True,
            **{flag: note.word(flag).lower() == "true" for flag in ("pinned", "shared")},
        }
