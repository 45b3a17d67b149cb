"""Maid RPG's Mansion page."""

from campaigns.directory import directory_for
from campaigns.play.access import Seat
from rules.fields import Json
from rules.maid.pages.mansion import household
from rules.writing.syntax import folded


def mansion_context(seat: Seat) -> Json:
    play, mansion = seat.play, seat.known(seat.campaign.mansion)
    named = directory_for(seat).named(folded(mansion.state.name), seat.actor)
    return {
        "map_page": named.id if named and named.kind == "page" else None,
        "mansion": play.show(mansion.state),
        "masters": [play.show(master.sheet) for master in seat.visible(mansion.masters)],
        "groups": household(
            play,
            maids=[maid.sheet for maid in seat.visible(mansion.maids)],
            butlers=[butler.sheet for butler in seat.visible(mansion.butlers)],
        ),
    }
