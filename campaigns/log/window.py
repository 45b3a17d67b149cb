"""The run of entries that the table shows, and the buttons that fetch more."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.utils.safestring import SafeString, mark_safe
from pydantic import Field

from campaigns.limits import LARGEST_SEQ
from campaigns.log.reading import LogQuery, read_log
from campaigns.log.unread import first_unread
from campaigns.play.access import Seat
from campaigns.regions.drawing import Drawer
from campaigns.regions.registry import Address, region
from campaigns.regions.touched import LOG
from rules.fields import Json
from rules.validation import parse
from rules.visibility import SeenEntry

LEAD_IN = 10  # entries shown ahead of the one that the page opens at
BOUNDS = {"before", "after", "opens_at", "left_off"}


class Window(LogQuery):
    opens_at: int | None = Field(None, ge=0, le=LARGEST_SEQ)
    left_off: int | None = None  # the first entry that is unread

    @classmethod
    def asked_for(
        cls, seat: Seat, filters: dict[str, str], query: Mapping[str, object]
    ) -> "Window":
        for bound in ("before", "after"):
            if query.get(bound):
                return parse(cls, {**filters, bound: query[bound]})
        resumes = filters.keys() <= {"scene"} and seat.read_seq < seat.campaign.seq
        left_off = first_unread(seat, filters.get("scene")) if resumes else None
        at = query.get("at") or left_off
        return parse(
            cls, {**filters, "opens_at": None if at == "end" else at, "left_off": left_off}
        )

    @property
    def passes_unread(self) -> bool:
        """A link to an entry can open beyond what is unread, which must then stay so."""
        return bool(self.opens_at and self.left_off and self.left_off < self.opens_at)

    def html(self, seat: Seat) -> SafeString:
        """Kept as a region is, but never sent again: the log must not jump under its reader."""
        address = Address("log", (urlencode(self.model_dump(exclude_defaults=True)),))
        return mark_safe(Drawer(seat.campaign).tree(address, seat.actor).html)


@region("log", "campaigns/table.html#entries", is_feed=True)
def entries(seat: Seat, query: str) -> Json:
    seat.play.depends_on(LOG)
    window = parse(Window, dict(parse_qsl(query)))
    filters = window.model_dump(exclude_defaults=True, exclude=BOUNDS)

    def read(**bounds: int) -> tuple[list[SeenEntry], bool]:
        found = read_log(seat, parse(LogQuery, filters | bounds), history=False)
        return found.entries, found.more

    earlier = later = False
    if window.after is not None:
        shown, later = read(after=window.after)
    elif window.opens_at:
        lead_in, earlier = read(before=window.opens_at, limit=LEAD_IN)
        shown, later = read(after=window.opens_at - 1)
        shown = lead_in + shown
    else:
        shown, earlier = read(before=window.before or seat.campaign.seq + 1)
    return {
        "entries": shown,
        "earlier": earlier,
        "later": later,
        "left_off": window.left_off,
        "is_narrowed": not filters.keys() <= {"scene"},
        "is_first": window.before is None and window.after is None,
        "address": f"{seat.campaign.get_absolute_url()}?{urlencode(filters)}",
    }
