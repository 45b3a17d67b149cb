"""Reading the log, as one member may see it."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.limits import LARGEST_PAGE, LARGEST_SEQ, PAGE
from campaigns.log.batches import HEAVIEST, fetch_quoted, read_run
from campaigns.log.naming import among, naming
from campaigns.log.search import found_by, rolled_in_secret
from campaigns.models.store import span
from campaigns.play.access import Seat
from rules.campaign import Scene
from rules.errors import Unknown
from rules.fields import Id, Line, Model
from rules.log import LogEntry, target
from rules.sheets import Sheet
from rules.validation import parse
from rules.visibility import STORY_ACTIONS, SeenEntry, see_entry

HEAVIEST_WITH_HISTORY = 10 * HEAVIEST

_OUT_OF_CHARACTER = Q(action="post", result__ooc=True)
TOPICS: dict[str | None, Q] = {
    "story": Q(action__in=STORY_ACTIONS) & ~_OUT_OF_CHARACTER,
    "ooc": _OUT_OF_CHARACTER,
    "dice": ~Q(rolls=[]),
}


class LogQuery(Model):
    after: int | None = Field(None, ge=0, le=LARGEST_SEQ, description="Entries after this `seq`.")
    before: int | None = Field(
        None, ge=0, le=LARGEST_SEQ, description="The entries just before this `seq`."
    )
    scene: Id | None = None
    character: Id | None = None
    page: Id | None = Field(None, description="Those that name this page of the notebook.")
    show: Literal["story", "ooc", "dice"] | None = None
    q: Line = Field("", description='Words and "phrases" that must all appear.')
    limit: int = Field(PAGE, ge=1, description=f"Up to {LARGEST_PAGE}.")

    @property
    def backwards(self) -> bool:
        return self.before is not None and self.after is None


@dataclass(frozen=True)
class LogPage:
    entries: list[SeenEntry]  # oldest first
    more: bool  # in the direction that was being read


def read_log(seat: Seat, query: LogQuery, *, history: bool = True) -> LogPage:
    """Pages do without `history`, until a reader asks for a post's, and without reactions."""
    entries = seat.campaign.entries.known_to(seat.actor)
    if query.q or not history:
        entries = entries.told()
    if query.scene:
        # A deleted scene will do, since its entries stay.
        scene = seat.play.hold(Scene.stored_as, query.scene)
        if not (scene and scene.record.sight(seat.actor)):
            raise Unknown(_("There is no such scene in this campaign."))
        entries = entries.addressed_to(seat.actor).filter(scene=query.scene)
    if query.q or query.show:
        entries = entries.readable_by(seat.actor).filter(_matching(seat, query))
    about = None
    if query.character:
        sheet = seat.play.get(Sheet, query.character)
        about = target(Sheet.stored_as, sheet.id)
        own = entries.addressed_to(seat.actor).filter(speaker__id=sheet.id)
        if sheet.owner == seat.actor.id:
            own |= entries.glimpsed_by(seat.actor)
        entries = entries.readable_by(seat.actor) | own

    ordered = span(entries, seat.campaign, about, query.after, query.before)
    ordered = ordered.reverse() if query.backwards else ordered
    limit = min(query.limit, LARGEST_PAGE)
    if query.page:
        ordered = ordered.filter(among(naming(seat, query.page, ordered, limit + 1)))
    run = read_run(
        ordered,
        limit,
        history=history,
        heaviest=HEAVIEST_WITH_HISTORY if history else HEAVIEST,
    )
    seen = (see_entry(entry, seat.actor) for entry in run.entries)
    return LogPage(sorted(filter(None, seen), key=lambda entry: entry.seq), run.more)


def _matching(seat: Seat, query: LogQuery) -> Q:
    topic = TOPICS.get(query.show, Q())
    if query.show == "dice":
        topic |= rolled_in_secret(seat)
    return topic & found_by(seat, query.q) if query.q else topic


def latest(seat: Seat, **filters: object) -> LogPage:
    query = parse(LogQuery, {"before": seat.campaign.seq + 1, **filters})
    return read_log(seat, query, history=False)


def read_entry(seat: Seat, seq: int, *, history: bool = True) -> SeenEntry:
    found = read_run(seat.campaign.entries.filter(seq=seq), 1, history=history).entries
    return as_seen(seat, found[0] if found else None)


def as_seen(seat: Seat, entry: LogEntry | None) -> SeenEntry:
    fetch_quoted(seat.campaign.id, [entry] if entry else [])
    seen = see_entry(entry, seat.actor) if entry else None
    if seen is None:
        raise Unknown(_("There is no such entry in this campaign."))
    return seen
