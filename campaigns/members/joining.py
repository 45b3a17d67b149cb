"""Inviting people, and letting them in."""

from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.limits import MOST_INVITES, MOST_MEMBERS, check_room
from campaigns.models import Invite
from campaigns.play.access import Seat
from campaigns.play.perform import apply, lock
from campaigns.setup.founding import found_campaign as found_campaign  # released from here
from campaigns.transactions import writing
from rules.common import cast
from rules.errors import Forbidden, Unknown
from rules.people import Actor, Role

if TYPE_CHECKING:
    from bellpull.models import User


def make_invite(seat: Seat, role: Role, expires_at: datetime | None) -> Invite:
    with writing():
        check_room(open_invites(seat), MOST_INVITES, _("invite"))
        return seat.campaign.invites.create(role=role, expires_at=expires_at)


def open_invites(seat: Seat) -> QuerySet[Invite]:
    require_inviter(seat)
    return Invite.objects.open().filter(campaign=seat.campaign)


def revoke_invite(seat: Seat, id_or_code: str) -> None:
    if (
        not open_invites(seat)
        .filter(Q(id=id_or_code) | Q(code=id_or_code))
        .update(revoked_at=timezone.now())
    ):
        raise Unknown(_("There is no such invite."))


def revoke_all_invites(seat: Seat) -> None:
    open_invites(seat).update(revoked_at=timezone.now())


def require_inviter(seat: Seat) -> None:
    seat.play.require_gm(_("Only the GM can manage invites."))


def open_invite(code: str) -> Invite:
    try:
        return Invite.objects.open().select_related("campaign").get(code=code)
    except Invite.DoesNotExist:
        message = _(
            "This invite has expired, was revoked, or is mistyped. Ask the GM for a new one."
        )
        raise Unknown(message) from None


def accept(account: "User", invite: Invite) -> Seat:
    with writing():
        is_member = lock(invite.campaign_id).memberships.filter(account=account).exists()
        if not is_member and account.id in invite.barred:
            message = _(
                "You were removed from this campaign after this invite was made. "
                "Ask the GM for a new one."
            )
            raise Forbidden(message)
        return join(account, invite.campaign_id, Role(invite.role))


def join(account: "User", campaign_id: str, role: Role) -> Seat:
    """Someone who is already a member keeps the role that they have."""
    with writing():
        campaign = lock(campaign_id)
        check_room(campaign.memberships.exclude(account=account), MOST_MEMBERS, _("member"))
        apply(campaign, Actor(account.id, account.username, role), cast.join, {})
        return Seat.of(campaign.memberships.get(account=account))
