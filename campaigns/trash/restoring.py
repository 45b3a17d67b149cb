"""What was deleted in the last 30 days can be brought back."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.limits import MOST_CAMPAIGNS, check_room
from campaigns.models import Campaign, Entry, Membership, Record
from campaigns.play.access import Seat, account_of, token_campaign
from campaigns.play.perform import apply, perform
from campaigns.transactions import writing
from rules.common import restoring
from rules.errors import Unknown
from rules.people import Role

KEPT_FOR = timedelta(days=30)
LONGEST_IMPORT = timedelta(days=1)
BATCH = 500


@dataclass(frozen=True)
class Deleted:
    id: str
    name: str
    deleted_at: datetime

    @property
    def restorable_until(self) -> datetime:
        return self.deleted_at + KEPT_FOR


def deleted_campaigns(request: HttpRequest) -> list[Deleted]:
    """Those that the caller was a GM of, newest first."""
    found = _gm_of_deleted(request).order_by("-campaign__deleted_at")
    rows = found.values_list("campaign", "campaign__name", "campaign__deleted_at")
    return [Deleted(campaign, name, at) for campaign, name, at in rows if at]


def restore_campaign(request: HttpRequest, campaign_id: str) -> Seat:
    with writing():
        found = _gm_of_deleted(request).select_related("campaign", "account").select_for_update()
        membership = found.filter(campaign=campaign_id).first()
        if membership is None:
            raise Unknown(_("There is no such deleted campaign."))
        standing = membership.account.memberships.filter(campaign__deleted_at=None)
        check_room(standing, MOST_CAMPAIGNS, _("campaign"))
        apply(membership.campaign, membership.actor, restoring.restore_campaign, {})
    return Seat.of(membership)


def _gm_of_deleted(request: HttpRequest) -> QuerySet[Membership]:
    found = Membership.objects.filter(
        account=account_of(request),
        role=Role.GM,
        campaign__deleted_at__gt=timezone.now() - KEPT_FOR,
    )
    held_to = token_campaign(request)
    return found.filter(campaign=held_to) if held_to else found


def deleted_characters(seat: Seat) -> list[Deleted]:
    """Those that this member may bring back, newest first."""
    found = seat.campaign.characters.filter(deleted_at__gt=timezone.now() - KEPT_FOR)
    if not seat.actor.is_gm:
        found = found.filter(owner=seat.actor.id)
    rows = found.order_by("-deleted_at").values_list("id", "name", "deleted_at")
    return [
        Deleted(character, name, at)
        for character, name, at in rows
        if at and (seat.actor.is_gm or restoring.may_restore(seat.play, character))
    ]


def restore_character(seat: Seat, character_id: str) -> None:
    if all(each.id != character_id for each in deleted_characters(seat)):
        raise Unknown(_("There is no such deleted character."))
    perform(seat, restoring.restore_character, {"character": character_id})


def purge() -> None:
    """Erase campaigns that were deleted too long ago, and imports that a crash cut short."""
    now = timezone.now()
    abandoned = Q(memberships=None, deleted_at__lt=now - LONGEST_IMPORT)
    due = Campaign.objects.filter(Q(deleted_at__lt=now - KEPT_FOR) | abandoned)
    for campaign_id in set(due.values_list("id", flat=True)):
        erase(campaign_id)


def erase(campaign_id: str) -> None:
    """For good. A little at a time, so that a long log neither fills memory nor holds up play."""
    _erase_in_batches(Entry.objects.filter(campaign=campaign_id))
    _erase_in_batches(Record.objects.filter(campaign=campaign_id))
    _erase_in_batches(Campaign.objects.filter(id=campaign_id))


def _erase_in_batches(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        with writing():
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
