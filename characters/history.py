"""The last few entries about a character, for her sheet."""

from django.db.models import QuerySet

from campaigns.log.batches import read_run
from campaigns.log.reading import latest
from campaigns.models import Entry
from campaigns.models.prepared import Prepared
from campaigns.play.access import Seat
from rules.log import Audience, target
from rules.sheets import Sheet
from rules.visibility import SeenEntry, see_entry

HISTORY = 8


def recent_history(seat: Seat, character_id: str) -> list[SeenEntry]:
    """Newest first. Mostly none of it is secret, which spares the log's much dearer query."""
    sheet, campaign = seat.play.get(Sheet, character_id), seat.campaign
    last = _last_about(campaign.id, target(Sheet.stored_as, sheet.id), campaign.seq)
    if any(each.audience != Audience.EVERYONE for each in last):
        return latest(seat, character=sheet.id, limit=HISTORY).entries[::-1]
    rows = campaign.entries.filter(seq__in=[each.seq for each in last]).order_by("-seq")
    entries = read_run(rows, HISTORY, history=False).entries
    return list(filter(None, (see_entry(each, seat.actor) for each in entries)))


@Prepared
def _last_about(campaign_id: str, about: str, up_to: int) -> QuerySet[Entry]:
    mentioned = Entry.objects.told().filter(
        mentions__campaign=campaign_id, mentions__target=about, mentions__seq__lte=up_to
    )
    return mentioned.order_by("-mentions__seq").only("seq", "audience")[:HISTORY]
