"""The scenes that a member knows of, each as a thread: who is there, and how it stands."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import Truncator

from campaigns.forms.audience import in_words
from campaigns.log.unread import unread_by_scene
from campaigns.play.access import Seat
from campaigns.scenes.turns import last_posts, owes_reply, with_marks, writer_of
from campaigns.text.markdown import plain
from rules.campaign import Scene
from rules.log import Audience
from rules.sheets import HUES
from rules.visibility import Seen, SeenEntry

LONGEST_LINE = 160
MOST_FACES = 6


@dataclass(frozen=True)
class Thread:
    scene: Seen
    is_current: bool
    cast: list[Seen]  # its characters; in the current scene, also those who follow it
    mine: list[Seen]  # of those, the reader's own
    last: SeenEntry | None
    unread: int
    your_turn: bool
    awaited: list[str]  # the names of those who have yet to reply: players' characters first
    audience: str  # of a private one, in words

    @property
    def faces(self) -> list[Seen]:
        return self.cast[:MOST_FACES]

    @property
    def hue(self) -> int:
        return zlib.crc32(self.scene.id.encode()) % HUES

    @property
    def writer(self) -> str:
        return writer_of(self.last) if self.last else ""

    @property
    def line(self) -> str:
        """The last thing said, or failing that how it opens."""
        return excerpt(self.last.text if self.last else self.scene.description)


def excerpt(text: str) -> str:
    return Truncator(" ".join(plain(text).split())).chars(LONGEST_LINE)


def threads(seat: Seat) -> list[Thread]:
    """Those where it is the reader's turn, then the latest first. A few queries, however many."""
    play, me = seat.play, seat.actor.id
    scenes = play.visible(Scene)
    sheets = _sheets_in(seat, scenes)
    last = last_posts(seat, (scene.id for scene in scenes))
    marked, dismissed = with_marks(seat)
    unread = unread_by_scene(marked)

    def thread(scene: Scene) -> Thread:
        post, is_current = last.get(scene.id), scene.id == play.campaign.scene
        taking_part = [sheets[each] for each in scene.characters if each in sheets]
        following = _following(seat, sheets.values(), scene) if is_current else []
        others = [each for each in taking_part if post and each.owner not in (me, post.by)]
        others = [each for each in others if each.owner in play.players] or others
        has_part = any(each.owner == me for each in taking_part)
        cast = sorted([*taking_part, *following], key=lambda each: each.owner not in play.players)
        readers = (play.players.get(each) for each in scene.readers if each != me)
        return Thread(
            scene=play.show(scene),
            is_current=is_current,
            cast=cast,
            mine=[each for each in cast if each.owner == me],
            last=post,
            unread=unread.get(scene.id, 0),
            your_turn=has_part and owes_reply(seat, scene, post, dismissed),
            awaited=[] if scene.closed or scene.hidden else [each.name for each in others],
            audience=in_words(play, Audience.GM, [each.username for each in readers if each]),
        )

    newest_first = map(thread, reversed(scenes))
    return sorted(newest_first, key=_order)


def _order(thread: Thread) -> tuple[bool, bool, int]:
    return not thread.your_turn, not thread.is_current, -(thread.last.seq if thread.last else 0)


def _sheets_in(seat: Seat, scenes: list[Scene]) -> dict[str, Seen]:
    play = seat.play
    named = {each for scene in scenes for each in scene.characters}
    rows = seat.campaign.characters.filter(
        Q(id__in=named) | Q(owner__in=list(play.players)), deleted_at=None
    )
    known = seat.visible(rows.order_by("created_at"))
    return {row.id: play.show(row.sheet) for row in known}


def _following(seat: Seat, sheets: Iterable[Seen], scene: Scene) -> list[Seen]:
    played = (each for each in sheets if each.owner in seat.play.players)
    return [each for each in played if each.scene is None and each.id not in scene.characters]
