"""Sends each webhook the entries that it has not had, in order, and tries again after a failure."""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.db import Error
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.log.batches import read_run
from campaigns.models import Webhook
from campaigns.transactions import writing
from campaigns.webhooks.discord.channel import next_step
from campaigns.webhooks.messages import message
from campaigns.webhooks.sending import DEADLINE_SECONDS, Attempt, send
from rules.fields import Json
from rules.imports.old_threads import import_thread
from rules.log import LogEntry
from rules.people import ANY_MEMBER
from rules.visibility import see_entry

logger = logging.getLogger(__name__)

FAILURES_KEPT = 10
# Seconds after each failure. About a day in all, and then the webhook is switched off.
BACK_OFF = [2, 10, 60, 300, 1800, *[3600] * 23]
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)  # Due even if the clock is set back.
LEASE = timedelta(seconds=6 * DEADLINE_SECONDS)


def due() -> QuerySet[Webhook]:
    behind = Webhook.objects.filter(active=True, sent_seq__lt=F("campaign__seq"))
    return behind.filter(next_try_at__lte=timezone.now(), campaign__deleted_at=None)


def catch_up(webhook_id: str) -> None:
    while (webhook := _lease(webhook_id)) is not None:
        _send_next(webhook)


def _lease(webhook_id: str) -> Webhook | None:
    """Only one thread or server wins this. If it dies, the lease runs out and another goes on."""
    webhook = due().select_related("campaign").filter(id=webhook_id).first()
    if webhook is None:
        return None
    unchanged = Webhook.objects.filter(
        id=webhook.id, next_try_at=webhook.next_try_at, sent_seq=webhook.sent_seq
    )
    with writing():
        return webhook if unchanged.update(next_try_at=timezone.now() + LEASE) else None


def _send_next(webhook: Webhook) -> None:
    log, is_discord = webhook.campaign.entries, webhook.format == Webhook.Format.DISCORD
    unsent = log.told() if is_discord else log.known_to(ANY_MEMBER).told()
    # An old thread is no news.
    unsent = unsent.filter(seq__gt=webhook.sent_seq, imported=False).exclude(
        action=import_thread.name
    )
    found = read_run(unsent.order_by("seq"), 1, history=not is_discord).entries
    seq = found[0].seq if found else webhook.campaign.seq
    attempt = _attempt(webhook, found[0]) if found else Attempt()

    changed: Json = {"next_try_at": timezone.now()}
    if attempt.wait is not None:
        changed["next_try_at"] += timedelta(seconds=max(attempt.wait, 0.5))
    elif attempt.has_more:
        changed |= {"tries": 0, "next_try_at": AT_ONCE}
    elif not attempt.fault or attempt.hopeless:
        changed |= {"sent_seq": seq, "tries": 0, "next_try_at": AT_ONCE}
    elif webhook.tries < len(BACK_OFF) and not attempt.is_dead:
        changed["next_try_at"] += timedelta(seconds=BACK_OFF[webhook.tries])
        changed["tries"] = webhook.tries + 1
    else:
        changed["active"] = False
    if attempt.fault and attempt.wait is None:
        changed["failures"] = with_failure(webhook, attempt, seq)
    with writing():
        Webhook.objects.filter(id=webhook.id).update(**changed)


def _attempt(webhook: Webhook, entry: LogEntry) -> Attempt:
    step = written = None
    try:
        if webhook.format == Webhook.Format.DISCORD:
            step = next_step(webhook, entry)
            written = step and step.message
        elif seen := see_entry(entry, ANY_MEMBER):
            written = message(webhook, seen)
    except Error:
        raise  # The database is away. The lease runs out, and it is tried again.
    except Exception:
        logger.exception(
            "Entry %s of campaign %s can't be written for a webhook.",
            entry.seq,
            webhook.campaign_id,
        )
        fault = _("Its message could not be written. The host's log says why.")
        return Attempt(fault, hopeless=True)
    if step and written:
        attempt = step.settle(send(step.address, written))
        return replace(attempt, has_more=not attempt.fault)
    return send(webhook.url, written) if written else Attempt()


def with_failure(webhook: Webhook, attempt: Attempt, seq: int | None) -> list[Json]:
    failure = {"at": timezone.now().isoformat(), "entry": seq, "error": attempt.fault}
    return [failure, *webhook.failures][:FAILURES_KEPT]
