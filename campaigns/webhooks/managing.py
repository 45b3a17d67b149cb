"""What the GM does with webhooks, from the pages or the API."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.limits import MOST_WEBHOOKS, check_room
from campaigns.models import Webhook
from campaigns.play.access import Seat
from campaigns.transactions import writing
from campaigns.webhooks.delivery import with_failure
from campaigns.webhooks.discord.channel import greeting
from campaigns.webhooks.messages import message
from campaigns.webhooks.sending import Attempt, send
from rules.errors import Unknown


def webhooks_of(seat: Seat) -> QuerySet[Webhook]:
    seat.play.require_gm(_("Only the GM can manage webhooks."))
    return seat.campaign.webhooks.all()


def webhook_of(seat: Seat, webhook_id: str) -> Webhook:
    webhook = webhooks_of(seat).filter(id=webhook_id).first()
    if webhook is None:
        raise Unknown(_("There is no such webhook."))
    return webhook


def add(seat: Seat, **values: object) -> Webhook:
    """It starts with the next entry."""
    with writing():
        check_room(webhooks_of(seat), MOST_WEBHOOKS, _("webhook"))
        return seat.campaign.webhooks.create(sent_seq=seat.campaign.seq, **values)


def change(webhook: Webhook, **values: object) -> None:
    """A mended webhook is tried again at once, from where it had got to."""
    retry = {"tries": 0, "next_try_at": timezone.now()} if webhook.tries else {}
    with writing():
        if values.get("url", webhook.url) != webhook.url:  # What was sent is in another channel.
            webhook.messages.all().delete()
            values["scene_threads"] = {}
        Webhook.objects.filter(id=webhook.id).update(**values, **retry)
    webhook.refresh_from_db()


def send_test(webhook: Webhook) -> Attempt:
    is_discord = webhook.format == Webhook.Format.DISCORD
    attempt = _greet(webhook) if is_discord else send(webhook.url, message(webhook, None))
    if attempt.fault:
        with writing():
            webhook.failures = with_failure(webhook, attempt, None)
            webhook.active = webhook.active and not attempt.is_dead
            webhook.save(update_fields=["failures", "active"])
    else:
        change(webhook)
    return attempt


def _greet(webhook: Webhook) -> Attempt:
    """The first answer may only say what kind of channel it is."""
    step = greeting(webhook)
    for _try in range(3):
        answer = send(step.address, step.message)
        if (attempt := step.settle(answer)).fault or not answer.fault:
            break
    return attempt
