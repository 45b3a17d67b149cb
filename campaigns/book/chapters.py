"""The story as one reader may see it, with a chapter for each scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.log.batches import in_batches
from campaigns.models import Entry
from campaigns.play.access import Seat
from rules.campaign import Scene
from rules.seen_entry import SECRET_ACTION, STORY_ACTIONS
from rules.visibility import Seen, SeenEntry, see_entry

# Beside these, only a game's own actions tell of the characters. The rest run the table.
SHARED_STORY = {*STORY_ACTIONS, SECRET_ACTION, "roll", "roll-table", "show-page", "use-item"}


@dataclass(frozen=True)
class Chapter:
    number: int  # 0 for what happened in no scene, which comes first
    title: str
    scene: Seen | None
    entries: Iterator[SeenEntry]  # read from the log as they are asked for


def chapters(seat: Seat, *, everything: bool) -> Iterator[Chapter]:
    """In the order in which their stories begin. A scene with nothing to tell has none."""
    scenes = {scene.id: seat.play.show(scene) for scene in seat.play.visible(Scene)}
    beginnings = {}
    for scene_id in scenes:
        if first := next(_in_scene(seat, scene_id, everything), None):
            beginnings[scene_id] = first.seq

    loose = (e for e in _told(seat, _elsewhere(seat, scenes), everything) if e.scene not in scenes)
    if first := next(loose, None):
        leads_in = first.seq < min(beginnings.values(), default=0)
        title = _("Prologue") if leads_in else _("Between scenes") if beginnings else _("The story")
        yield Chapter(0, title, None, chain([first], loose))
    for number, scene_id in enumerate(sorted(beginnings, key=beginnings.__getitem__), 1):
        scene = scenes[scene_id]
        yield Chapter(number, scene.name, scene, _in_scene(seat, scene_id, everything))


def _in_scene(seat: Seat, scene_id: str, everything: bool) -> Iterator[SeenEntry]:
    return _told(
        seat, seat.campaign.entries.addressed_to(seat.actor).filter(scene=scene_id), everything
    )


def _elsewhere(seat: Seat, scenes: dict[str, Seen]) -> QuerySet[Entry]:
    """With what the reader only glimpsed, whose scene is a secret from them."""
    entries = seat.campaign.entries
    return entries.known_to(seat.actor).exclude(scene__in=scenes) | entries.glimpsed_by(seat.actor)


def _told(seat: Seat, rows: QuerySet[Entry], everything: bool) -> Iterator[SeenEntry]:
    telling = SHARED_STORY | {action.name for action in seat.game.actions}
    for entry in chain.from_iterable(in_batches(rows, history=False)):
        seen = see_entry(entry, seat.actor)
        if seen and not seen.quiet and (everything or _is_story(seen, telling)):
            yield seen


def _is_story(entry: SeenEntry, telling: set[str]) -> bool:
    taken_back = entry.undone or entry.deleted
    of_the_table = entry.action not in telling or entry.result.get("ooc")
    return not (taken_back or of_the_table or entry.bookkeeping)
