"""The d20 game's Party page."""

from campaigns.play.access import Seat
from rules.d20.pages.party import party_card
from rules.fields import Json


def party_context(seat: Seat) -> Json:
    # django-stubs knows only of relations that are fields.
    parties = seat.campaign.parties.prefetch_related("members")  # type: ignore[misc]
    return {
        "parties": [
            party_card(seat.play, party.state, [each.sheet for each in seat.visible(party.members)])
            for party in seat.visible(parties)
        ]
    }
