"""Whose turn an entry makes it. The whole channel sees a ping, so a secret never causes one."""

from campaigns.models import Campaign
from campaigns.play.access import Seat
from campaigns.play.prompts import waiting_on
from campaigns.scenes.turns import your_turn
from rules.common.requests import remind
from rules.sheets import Sheet
from rules.visibility import SeenEntry

MOST_PINGS = 50  # so that they fit in one message


def to_ping(campaign: Campaign, entry: SeenEntry) -> list[str]:
    """Their Discord ids. `entry` is one that everyone sees."""
    listening = campaign.memberships.exclude(account__discord_id="").exclude(account=entry.by)
    seats = (
        (each.account.discord_id, Seat.of(each)) for each in listening.select_related("account")
    )
    return sorted({discord_id for discord_id, seat in seats if _is_turn(seat, entry)})[:MOST_PINGS]


def _is_turn(seat: Seat, entry: SeenEntry) -> bool:
    if entry.action == remind.name:
        return bool(entry.result.get("account") == seat.actor.id)
    prompts = waiting_on(seat)
    if entry.action == "post":
        prompts += [prompt for prompt, _post in your_turn(seat) if prompt.kind == "reply"]
    sheets = (seat.play.find(Sheet, each.character) for each in prompts if each.entry == entry.seq)
    return any(sheet and not sheet.hidden and sheet.owner == seat.actor.id for sheet in sheets)
