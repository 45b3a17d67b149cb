"""When someone would rather not be told."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from bellpull.models import User
from campaigns.models import Membership
from campaigns.notices.looking import LOOKING_FOR

DIGEST_TIME = time(8)


def next_time(account: User, when: time) -> datetime:
    now = timezone.now().astimezone(account.zone)
    day = now.date() + timedelta(days=now.time() >= when)
    return datetime.combine(day, when, now.tzinfo)


def end_of_quiet(account: User) -> datetime | None:
    """None, if these are not their quiet hours."""
    start, end = account.quiet_from, account.quiet_until
    if start is None or end is None:
        return None
    now = timezone.now().astimezone(account.zone).time()
    is_quiet = start <= now < end if start <= end else now >= start or now < end
    return next_time(account, end) if is_quiet else None


def next_digest(account: User) -> datetime:
    return next_time(account, DIGEST_TIME)


def put_off_until(membership: Membership) -> datetime | None:
    """It is only put off: a page may be in view, and yet go unread."""
    now, until = timezone.now(), membership.looking_until
    is_looking = until is not None and now < until <= now + LOOKING_FOR
    return end_of_quiet(membership.account) or (until if is_looking else None)
