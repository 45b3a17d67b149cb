"""A scene as a thread: who is there, and how it stands."""

import zlib
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import Truncator
from pydantic import Field

from campaigns.forms.audience import in_words
from campaigns.limits import LARGEST_SEQ
from campaigns.log.unread import unread
from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import entries_in, field_of
from campaigns.scenes.turns import last_posts, owes_reply, writer_of, your_turn
from campaigns.text.markdown import plain
from rules.campaign import Scene
from rules.fields import Json, Model
from rules.log import EXISTS, Audience, LogEntry
from rules.records import Prompt
from rules.sheets import HUES, Sheet
from rules.validation import parse
from rules.visibility import Seen, SeenEntry

LONGEST_LINE = 160
MOST_FACES = 6
MOST_UNREAD = 99  # Counting stops there.
# What can change a scene's last post or its unread count, from an entry in another scene.
AMENDMENTS = [
    field_of(LogEntry.stored_as, name)
    for name in ("scene", "audience", "readers", "text", "secrets", "deleted", "undone_by")
]


@dataclass(frozen=True)
class Thread:
    scene: Seen
    is_current: bool
    cast: list[Seen]  # its characters; in the current scene, also those who follow it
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


def owed(seat: Seat) -> list[tuple[Prompt, str]]:
    """What is theirs to read or to answer, each with its first words. A post is listed once."""
    found = {post.seq: (prompt, post) for prompt, post in reversed(your_turn(seat))}
    return [
        (prompt, excerpt(post.text) if post.action == "post" else "")
        for prompt, post in reversed(found.values())
    ]


class Marks(Model):
    read: int = Field(0, ge=0, le=LARGEST_SEQ)
    dismissed: int = Field(0, ge=0, le=LARGEST_SEQ)


@region("thread", "scenes/thread.html")
def thread(seat: Seat, scene_id: str, read: str, dismissed: str) -> Json:
    """Drawn again only for an entry in its scene, or a change to someone who is there."""
    marks = parse(Marks, {"read": read or 0, "dismissed": dismissed or 0})
    play, me = seat.play, seat.actor.id
    scene = play.get(Scene, scene_id)
    post, is_current = last_posts(seat, [scene.id]).get(scene.id), scene.id == play.campaign.scene
    play.depends_on(entries_in(scene.id), *AMENDMENTS)
    taking_part, following = _cast(seat, scene, is_current=is_current)
    others = [each for each in taking_part if post and each.owner not in (me, post.by)]
    others = [each for each in others if each.owner in play.players] or others
    owed = post is not None and owes_reply(seat, scene, post.seq, post.by, marks.dismissed)
    readers = (play.players.get(each) for each in scene.readers if each != me)
    fresh = unread(Seat(seat.campaign, seat.actor, marks.read), scene.id)
    found = Thread(
        scene=play.show(scene),
        is_current=is_current,
        cast=sorted([*taking_part, *following], key=lambda each: each.owner not in play.players),
        last=post,
        unread=fresh.values("seq").order_by()[: MOST_UNREAD + 1].count(),
        your_turn=owed and any(each.owner == me for each in taking_part),
        awaited=[] if scene.closed or scene.hidden else [each.name for each in others],
        audience=in_words(play, Audience.GM, [each.username for each in readers if each]),
    )
    return {"thread": found, "scene": found.scene, "most_unread": MOST_UNREAD}


def _cast(seat: Seat, scene: Scene, *, is_current: bool) -> tuple[list[Seen], list[Seen]]:
    """Its own characters, and the players' who follow it as the current scene. In one query."""
    play = seat.play
    play.depends_on(*(field_of(Sheet.stored_as, name) for name in ("owner", EXISTS)))
    wanted = Q(id__in=scene.characters) | Q(owner__in=list(play.players) if is_current else [])
    rows = seat.campaign.characters.filter(wanted, deleted_at=None).order_by("created_at")
    sheets = {row.id: play.show(row.sheet) for row in seat.visible(rows)}
    taking_part = [sheets.pop(each) for each in scene.characters if each in sheets]
    return taking_part, [each for each in sheets.values() if each.scene is None]
