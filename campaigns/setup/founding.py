"""Starting a campaign."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from campaigns.limits import MOST_CAMPAIGNS, check_room
from campaigns.models import Campaign, Membership
from campaigns.play.access import Seat
from campaigns.play.perform import apply
from campaigns.transactions import writing
from rules.campaign import CampaignState
from rules.common import cast
from rules.errors import Invalid
from rules.fields import Json
from rules.games import GAMES
from rules.people import Role
from rules.validation import parse

if TYPE_CHECKING:
    from bellpull.models import User


def found_campaign(account: "User", game: object, values: Json) -> Seat:
    if not isinstance(game, str) or game not in GAMES:
        message = _("The game must be one of: %(games)s.") % {"games": ", ".join(GAMES)}
        raise Invalid(message, field="game")
    data = parse(GAMES[game].all_records[CampaignState.stored_as], values).stored()
    data.update(scene=None, picture=None, house_rules={})
    with writing():
        check_room(
            account.memberships.filter(campaign__deleted_at=None), MOST_CAMPAIGNS, _("campaign")
        )
        campaign = Campaign.objects.create(name=data.pop("name"), game=game, data=data)
        seat = Seat.of(Membership.objects.create(campaign=campaign, account=account, role=Role.GM))
        apply(campaign, seat.actor, cast.found, {})
    return seat
