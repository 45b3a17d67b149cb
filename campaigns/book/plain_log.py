"""The log as one reader may see it, in one HTML file that needs no server."""

from collections.abc import Iterator
from tempfile import TemporaryFile

from django.http import FileResponse
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.log.batches import in_batches
from campaigns.play.access import Seat
from campaigns.transactions import snapshot
from campaigns.views.downloads import download
from rules.campaign import Scene
from rules.visibility import see_entry

ENTRIES = "<!-- entries -->"  # where the page leaves room for them


def story(seat: Seat) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with snapshot():
        file.writelines(part.encode() for part in _parts(seat))
    return download(file, seat.campaign.name, "-story.html", "text/html; charset=utf-8")


def _parts(seat: Seat) -> Iterator[str]:
    context = {"state": seat.play.show(seat.play.campaign), "seat": seat, "now": timezone.now()}
    opening, closing = render_to_string("data/story.html", context).split(ENTRIES)
    yield opening
    scenes: dict[str | None, str] = {scene.id: scene.name for scene in seat.play.visible(Scene)}
    scene = None
    for batch in in_batches(seat.campaign.entries.known_to(seat.actor).told(), history=False):
        told = []
        for entry in filter(None, (see_entry(each, seat.actor) for each in batch)):
            told.append((entry, scenes.get(entry.scene) if entry.scene != scene else None))
            scene = entry.scene
        yield render_to_string("data/story_entries.html", {"told": told, "campaign": seat.campaign})
    yield closing
