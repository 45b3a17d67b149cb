"""Sends each webhook the entries that it has not had, in order, and tries again after a failure."""

import logging
from datetime import UTC, datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.log.batches import read_run
from campaigns.models import Webhook
from campaigns.transactions import writing
from campaigns.webhooks.messages import message
from campaigns.webhooks.sending import DEADLINE_SECONDS, Attempt, send
from rules.common.old_threads import import_thread
from rules.fields import Json
from rules.people import ANY_MEMBER
from rules.visibility import SeenEntry, see_entry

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
    public = webhook.campaign.entries.known_to(ANY_MEMBER).told().filter(seq__gt=webhook.sent_seq)
    public = public.filter(imported=False).exclude(action=import_thread.name)  # It is no news.
    history = webhook.format != Webhook.Format.DISCORD
    found = read_run(public.order_by("seq"), 1, history=history).entries
    entry = see_entry(found[0], ANY_MEMBER) if found else None
    seq = found[0].seq if found else webhook.campaign.seq
    attempt = _attempt(webhook, entry) if entry else Attempt()

    changed: Json = {"next_try_at": timezone.now()}
    if attempt.wait is not None:
        changed["next_try_at"] += timedelta(seconds=max(attempt.wait, 0.5))
    elif not attempt.fault or attempt.hopeless:
        changed |= {"sent_seq": seq, "tries": 0, "next_try_at": AT_ONCE}
    elif webhook.tries < len(BACK_OFF):
        changed["next_try_at"] += timedelta(seconds=BACK_OFF[webhook.tries])
        changed["tries"] = webhook.tries + 1
    else:
        changed["active"] = False
    if attempt.fault and attempt.wait is None:
        changed["failures"] = with_failure(webhook, attempt, seq)
    with writing():
        Webhook.objects.filter(id=webhook.id).update(**changed)


def _attempt(webhook: Webhook, entry: SeenEntry) -> Attempt:
    try:
        written = message(webhook, entry)
    except Exception:
        logger.exception(
            "Entry %s of campaign %s can't be written for a webhook.",
            entry.seq,
            webhook.campaign_id,
        )
        fault = _("Its message could not be written. The host's log says why.")
        return Attempt(fault, hopeless=True)
    return send(webhook.url, written)


def with_failure(webhook: Webhook, attempt: Attempt, seq: int | None) -> list[Json]:
    failure = {"at": timezone.now().isoformat(), "entry": seq, "error": attempt.fault}
    return [failure, *webhook.failures][:FAILURES_KEPT]
