"""Which threads the Scenes page lists, and in what order. `threads` says what each one holds."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import NOW, entries_of, field_of
from campaigns.scenes.threads import AMENDMENTS
from campaigns.scenes.turns import last_post_numbers, owes_reply, reply_key, with_marks
from rules.campaign import Scene
from rules.fields import Json
from rules.log import EXISTS
from rules.sheets import Sheet

AT_ONCE = 12
CLOSED = "closed"


class Place(NamedTuple):
    """A thread's arguments. With the reader's marks among them, its drawing can be kept."""

    scene: str
    read: int
    dismissed: int
    prepared: bool


@region("scenes", "scenes/index.html#threads")
def shelves(seat: Seat, shelf: str, number: str) -> Json:
    play = seat.play
    play.depends_on(NOW)  # What is read or dismissed changes without an entry.
    marked, dismissed = with_marks(seat)
    known = play.visible(Scene)[::-1]
    closed = [each for each in known if each.closed and not each.hidden]
    listed = closed
    if shelf != CLOSED:
        in_play = [each for each in known if not (each.closed or each.hidden)]
        listed = _in_order(seat, in_play, dismissed) + [each for each in known if each.hidden]
    page = Paginator(listed, AT_ONCE).get_page(number)
    last_read = _last_read(marked, page)

    def place(scene: Scene) -> Place:
        read = max(last_read.get(scene.id) or 0, marked.read_in_scenes.get(scene.id, 0))
        return Place(scene.id, read, dismissed.get(reply_key(scene.id), 0), scene.hidden)

    places = list(map(place, page))
    may_start = seat.actor.plays and play.campaign.settings.players_start_scenes
    return {
        "page": page,
        "is_past": shelf == CLOSED,
        "shown": [each for each in places if not each.prepared],
        "prepared": [each for each in places if each.prepared],
        "closed": len(closed),
        "may_start": seat.actor.is_gm or may_start,
    }


def _last_read(seat: Seat, scenes: Iterable[Scene]) -> dict[str, int | None]:
    """Unlike the reader's mark itself, this stays the same while she reads other scenes."""
    seat.play.depends_on(*AMENDMENTS)
    read = seat.campaign.entries.addressed_to(seat.actor).filter(seq__lte=seat.read_seq)
    last = Subquery(read.filter(scene=OuterRef("id")).order_by("-seq").values("seq")[:1])
    rows = seat.campaign.scenes.filter(id__in=[each.id for each in scenes])
    return dict(rows.annotate(last=last).values_list("id", "last"))


def _in_order(seat: Seat, scenes: list[Scene], dismissed: Json) -> list[Scene]:
    """Those where it is the reader's turn, then the current one, then the latest first."""
    of_owners = (field_of(Sheet.stored_as, name) for name in ("owner", EXISTS))
    seat.play.depends_on(entries_of("post"), *AMENDMENTS, *of_owners)
    posts = seat.campaign.entries.filter(seq__in=last_post_numbers(seat, (s.id for s in scenes)))
    last = {scene: (seq, by) for scene, seq, by in posts.values_list("scene", "seq", "by")}
    own = seat.campaign.characters.filter(owner=seat.actor.id, deleted_at=None)
    mine = set(own.values_list("id", flat=True))

    def order(scene: Scene) -> tuple[bool, bool, int]:
        seq, by = last.get(scene.id, (0, None))
        owed = owes_reply(seat, scene, seq, by, dismissed.get(reply_key(scene.id), 0))
        your_turn = owed and not mine.isdisjoint(scene.characters)
        return not your_turn, scene.id != seat.play.campaign.scene, -seq

    return sorted(scenes, key=order)
