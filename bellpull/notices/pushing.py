"""Decides when each member's devices are told, and of what. The log is the outbox."""

import logging
from datetime import datetime, timedelta

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from bellpull.models import Device, User
from bellpull.notices.timing import put_off_until
from bellpull.notices.web_push import push
from campaigns.models import Entry, Membership
from campaigns.notices.reasons import Notice, next_reminder, notices_for
from campaigns.play.access import Seat
from campaigns.play.prompts import waiting_on
from campaigns.transactions import writing
from rules.common.requests import remind
from rules.fields import Json

logger = logging.getLogger(__name__)

SETTLE = timedelta(seconds=5)  # so that a burst of entries is one notice
LEASE = timedelta(minutes=5)  # longer than any sending; after a failure, the wait to retry
LONGEST_TEXT = 300
GONE = (404, 410)
# A roll that changes nothing begins no wait.
COULD_BE_NEWS = Q(action__in=("post", "show-page", remind.name)) | ~Q(changes=[])


def _subscribed() -> QuerySet[Membership]:
    has_a_device = Exists(Device.objects.filter(account=OuterRef("account")))
    return Membership.objects.filter(has_a_device, campaign__deleted_at=None)


def schedule() -> None:
    """For each campaign with new entries, a few queries, however many members it has."""
    now = timezone.now()
    # One that is being sent, or soon will be, is left behind until that is over.
    idle = _subscribed().filter(Q(push_at=None) | Q(push_at__gt=now + LEASE))
    behind = idle.filter(pushed_seq__lt=F("campaign__seq")).order_by()
    for campaign, seq, since in behind.values_list("campaign", "campaign__seq").annotate(
        Min("pushed_seq")
    ):
        news = Entry.objects.filter(COULD_BE_NEWS, campaign=campaign, seq__gt=since, imported=False)
        soon = {"push_at": now + SETTLE} if news.exists() else {}
        with writing():
            idle.filter(campaign=campaign).update(pushed_seq=seq, **soon)


def look_again(account: User) -> None:
    """After a change to their devices or their choices."""
    with writing():
        account.memberships.update(push_at=timezone.now(), email_at=timezone.now())


def due() -> QuerySet[Membership]:
    return _subscribed().filter(push_at__lte=timezone.now())


def send(membership_id: int) -> None:
    row = Membership.objects.filter(id=membership_id)
    with writing():  # Only one thread or server wins this. If it dies, another goes on.
        if not row.filter(push_at__lte=timezone.now()).update(push_at=timezone.now() + LEASE):
            return
    membership = row.select_related("account", "campaign").first()
    if membership is None:
        return
    with timezone.override(membership.account.zone):
        notices = notices_for(membership)
    fresh = [each for each in notices if each.key not in membership.pushed_about]
    again: datetime | None = put_off_until(membership) if fresh else None
    if again:
        with writing():
            row.update(push_at=again)
        return
    if fresh and not _tell(membership.account, payload(membership, fresh)):
        return
    with writing():
        row.update(
            pushed_seq=membership.campaign.seq,
            pushed_about=[each.key for each in notices],
            push_at=next_reminder(membership),
        )


def payload(membership: Membership, fresh: list[Notice]) -> Json:
    text = Truncator(fresh[0].text).chars(LONGEST_TEXT)
    if fresh[1:]:
        text += " " + _("(And %(count)d more.)") % {"count": len(fresh) - 1}
    return {
        "title": membership.campaign.name,
        "body": text,
        "url": fresh[0].path,
        "tag": membership.campaign_id,
        "badge": sum(len(waiting_on(Seat.of(each))) for each in membership.account.places()),
    }


def _tell(account: User, told: Json) -> bool:
    """False if it reached no device, and one is worth trying again."""
    is_told = is_worth_retrying = False
    for device in account.devices.all():
        is_signed_in = account.is_active and device.signed_in_as == account.get_session_auth_hash()
        attempt = push(device, told) if is_signed_in else None
        if attempt is None or attempt.status in GONE:
            with writing():
                device.delete()
        elif attempt.fault:
            logger.warning("Could not push to %s: %s", account.username, attempt.fault)
            is_worth_retrying |= not attempt.hopeless
        else:
            is_told = True
    return is_told or not is_worth_retrying
