"""Whose turn an entry makes it. The whole channel sees a ping, so a secret never causes one."""

from collections.abc import Iterator

from campaigns.models import Webhook
from campaigns.notices.reasons import key_of, turn_to_write
from campaigns.play.access import Seat
from campaigns.play.prompts import waiting_on
from campaigns.scenes.turns import last_post_numbers
from campaigns.sharing.public import outside_view
from rules.campaign import Scene
from rules.common.requests import remind
from rules.people import ANY_MEMBER
from rules.sheets import Sheet
from rules.visibility import SeenEntry

PING = -1  # its place among an entry's parts
MOST_PINGS = 50  # so that they fit in one message
REMEMBERED = 200  # pings, so that nobody gets two for one turn


def to_ping(webhook: Webhook, entry: SeenEntry) -> dict[str, str]:
    """By the turn that it is for, each one's Discord id. `entry` is one that everyone sees."""
    listening = webhook.campaign.memberships.exclude(account__discord_id="").order_by("joined_at")
    turns = {
        f"{each.account_id}:{turn}": each.account.discord_id
        for each in listening.exclude(account=entry.by).select_related("account")[:MOST_PINGS]
        for turn in _turns(Seat.of(each), entry)
    }
    earlier = webhook.messages.filter(part=PING).order_by("-seq").values_list("turns", flat=True)
    told = {turn for some in earlier[:REMEMBERED] for turn in some} if turns else set()
    return {turn: discord_id for turn, discord_id in turns.items() if turn not in told}


def _turns(seat: Seat, entry: SeenEntry) -> Iterator[str]:
    def is_theirs(character: str | None) -> bool:
        sheet = seat.play.find(Sheet, character)
        return bool(sheet and not sheet.hidden and sheet.owner == seat.actor.id)

    if entry.action == remind.name and entry.result.get("account") == seat.actor.id:
        yield f"remind:{entry.seq}"
    is_of_the_game = "/" in entry.action
    for prompt in waiting_on(seat):
        began_here = prompt.entry == entry.seq or (prompt.turn and is_of_the_game)
        if began_here and is_theirs(prompt.character):
            yield key_of(prompt)
    scene = seat.play.find(Scene, entry.scene) if entry.action == "post" else None
    if scene and not (scene.closed or scene.is_secret) and any(map(is_theirs, scene.characters)):
        in_the_open = seat.campaign.entries.readable_by(ANY_MEMBER)
        if last_post_numbers(outside_view(seat.campaign), [scene.id]) == [entry.seq]:
            yield turn_to_write(in_the_open, scene.id, seat.actor.id)
