"""The cast a page at a time, and a character's card."""

from django.core.paginator import Page, Paginator

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import field_of
from rules.campaign import Member
from rules.fields import Json
from rules.log import EXISTS
from rules.sheets import Sheet
from rules.visibility import Seen

CAST_PAGE = 48
LISTED_BY = [field_of(Sheet.stored_as, name) for name in (EXISTS, "kind", "name", *Sheet.gates)]


def cast_page(seat: Seat, number: object = 1, size: int = CAST_PAGE) -> Page[Seen]:
    """Only that page's sheets are loaded. A list that shows their numbers does so in cards."""
    play, me = seat.play, seat.actor
    rows = seat.campaign.characters.existing().values_list(
        "id", "kind", "name", "owner", "data__hidden", named=True
    )
    known = [row for row in rows if me.is_gm or row.owner == me.id or not row.data__hidden]
    with play.depending_only_on(Member.stored_as, *LISTED_BY):
        ids = [row.id for row in play.in_cast_order(known)]  # type: ignore[type-var]
        page = Paginator(ids, size).get_page(str(number))
        play.store.load_many(Sheet.stored_as, page)
        sheets = (play.find(Sheet, each) for each in page)
        seen = [play.show(sheet) for sheet in sheets if sheet and sheet.sight(me)]
    return Page(seen, page.number, page.paginator)  # type: ignore[arg-type]


@region("card", "parts/card.html#face", may_be_shared=True)
def card(seat: Seat, character_id: str, style: str) -> Json:
    sheet = seat.see(Sheet.stored_as, character_id)
    return {"sheet": sheet, "pick": style == "pick", "described": style == "described"}
