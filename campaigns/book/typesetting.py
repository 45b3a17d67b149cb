"""A book's pages, as pieces of XHTML. Both formats are bound from these."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.book.chapters import Chapter
from campaigns.book.xhtml import as_xhtml, storable
from campaigns.play.access import Seat
from campaigns.text import markdown
from campaigns.text.post_marks import Drawn
from campaigns.text.post_setting import setting_of
from rules.visibility import STORY_ACTIONS, SeenEntry

BODY = "<!-- body -->"  # where a page leaves room for the story
PICTURES = "pictures/"


def address_of(picture_id: str) -> str:
    return f"{PICTURES}{picture_id}.jpg"


class Typesetter:
    def __init__(self, seat: Seat, *, everything: bool) -> None:
        self.seat, self.everything = seat, everything
        self.state = seat.play.show(seat.play.campaign)
        self.now = timezone.now()
        sizes = seat.campaign.pictures.values_list("id", "width", "height")
        self._kept = {row[0]: Drawn(row[0], address_of(row[0]), *row[1:]) for row in sizes}
        self.shown: dict[str, Drawn] = {}  # the pictures on its pages so far

    def draw(self, template: str, **context: Any) -> str:
        shared = {"seat": self.seat, "state": self.state, "now": self.now}
        return storable(render_to_string(f"book/{template}", shared | context))

    def title_page(self) -> str:
        pitch = as_xhtml(markdown.render(self.state.description))
        return self.draw("parts.html#title", pitch=pitch)

    def chapter(self, chapter: Chapter) -> Iterator[str]:
        """Its heading, and then a piece for each entry."""
        scene = chapter.scene
        banner = self._picture(getattr(scene, "picture", None))
        opening = as_xhtml(markdown.render(scene.description)) if scene else ""
        yield self.draw("parts.html#heading", chapter=chapter, banner=banner, opening=opening)
        voice = None
        for entry in chapter.entries:
            if entry.action == "post":
                # One who speaks twice running is named once.
                last, voice = voice, (entry.character, entry.by_name, entry.result.get("ooc"))
                yield self._post(entry, named=voice != last)
            elif self.everything or not (scene and entry.action in STORY_ACTIONS):
                note = as_xhtml(markdown.render_line(entry.note))
                yield self.draw("parts.html#note", entry=entry, note=note)

    def _post(self, entry: SeenEntry, *, named: bool) -> str:
        cited = (each.id for each in entry.cited.pictures if each.id in entry.pictures)
        setting = setting_of(entry, filter(None, map(self._picture, cited)))
        parts = [(part, as_xhtml(markdown.render(part.text, setting))) for part in entry.parts]
        return self.draw("parts.html#post", entry=entry, parts=parts, named=named)

    def _picture(self, picture_id: str | None) -> Drawn | None:
        """None if it has been removed."""
        if picture := self._kept.get(picture_id or ""):
            self.shown[picture.id] = picture
        return picture
