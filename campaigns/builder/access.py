from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from rules.errors import Unknown


def require_own_game(seat: Seat) -> Seat:
    if not seat.game.definable:
        raise Unknown(
            _("This campaign's game has its rules built in. Only “Another game” has not.")
        )
    return seat
