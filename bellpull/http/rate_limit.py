"""So many writes a minute for each account, or for each address before there is an account."""

import math
import threading
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from bellpull.models import WriteCount
from campaigns.transactions import writing
from campaigns.views.policy import PAUSE_CARD, allowance_for

WINDOW = timedelta(minutes=1)

# SQLite has one server, where a count in memory spares every write a second flush to disk.
_in_memory: dict[str, WriteCount] = {}
_memory_lock = threading.Lock()


def seconds_to_wait(request: HttpRequest, view: object = None) -> int | None:
    """Counts this write. None means that it may go ahead."""
    allowance = allowance_for(view, request) if settings.RATE_LIMIT else None
    if allowance is None:
        return None
    who, now = request.user.pk or request.META.get("REMOTE_ADDR", ""), timezone.now()
    if allowance == PAUSE_CARD:
        # The safety card has an allowance of its own, and leaves no stored trace of who raised it.
        count = _count_in_memory(f"pause:{who}", now)
    elif connection.vendor == "sqlite":
        count = _count_in_memory(who, now)
    else:
        count = _count_in_database(who, now)
    if count.writes <= settings.RATE_LIMIT:
        return None
    return max(1, math.ceil((count.since + WINDOW - now).total_seconds()))


def too_fast(seconds: float) -> str:
    message = _("That is over %(limit)d changes in a minute. Try again in %(seconds)d seconds.")
    return message % {"limit": settings.RATE_LIMIT, "seconds": seconds}


def forget_old_counts() -> None:
    cutoff = timezone.now() - WINDOW
    with _memory_lock:
        for who in [who for who, count in _in_memory.items() if count.since < cutoff]:
            del _in_memory[who]
    if connection.vendor != "sqlite":
        WriteCount.objects.filter(since__lt=cutoff).delete()
    with writing():  # Once the clock is set back, these would bar a sign-in until it caught up.
        AccessAttempt.objects.filter(attempt_time__gt=timezone.now() + WINDOW).delete()


def _count_in_memory(who: str, now: datetime) -> WriteCount:
    with _memory_lock:
        count = _in_memory[who] = _one_more(_in_memory.get(who) or WriteCount(who, now), now)
    return count


def _count_in_database(who: str, now: datetime) -> WriteCount:
    with transaction.atomic():
        rows = WriteCount.objects.select_for_update()
        count = _one_more(rows.get_or_create(who=who, defaults={"since": now})[0], now)
        count.save()
    return count


def _one_more(count: WriteCount, now: datetime) -> WriteCount:
    # A window that starts in the future means that the clock has been set back.
    if abs(now - count.since) >= WINDOW:
        return WriteCount(count.who, now, 1)
    return WriteCount(count.who, min(count.since, now), count.writes + 1)
