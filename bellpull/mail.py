"""Email, sent in the background. It is plain text, so users' words stay words."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bellpull.accounts import password_path
from bellpull.models import User
from campaigns.access import Seat
from campaigns.addresses import known_origin
from campaigns.models import Membership
from campaigns.perform import writing
from campaigns.unread import waiting_on
from rules.common.requests import remind
from rules.fields import Json

logger = logging.getLogger(__name__)

BETWEEN_EMAILS = timedelta(minutes=5)


def send_due() -> None:
    if not settings.SENDS_EMAIL:
        return
    for account in User.objects.exclude(reset_asked_at=None):
        _send_reset(account)
    for membership in _behind().select_related("account", "campaign"):
        _send_waiting(membership)


def ask_for_reset(address: str) -> None:
    not_lately = Q(reset_sent_at=None) | Q(reset_sent_at__lt=timezone.now() - BETWEEN_EMAILS)
    with writing():
        accounts = User.objects.filter(not_lately, email__iexact=address, is_active=True)
        accounts.update(reset_asked_at=timezone.now())


def _send_reset(account: User) -> None:
    unsent = User.objects.filter(id=account.id).exclude(reset_asked_at=None)
    with writing():
        mine_to_send = unsent.update(reset_asked_at=None, reset_sent_at=timezone.now())
    if mine_to_send:
        _send(account, _("Set a new password"), "reset", {"path": password_path(account)})


def _behind() -> QuerySet[Membership]:
    wanted = Membership.objects.filter(account__email_when_waiting=True, campaign__deleted_at=None)
    return wanted.filter(emailed_seq__lt=F("campaign__seq"), email_after__lte=timezone.now())


def _send_waiting(membership: Membership) -> None:
    """One email lists all that waits. Another follows only for something new, or a reminder."""
    seat = Seat.of(membership)  # so that it says only what they would see on the page
    prompts = waiting_on(seat)
    about = [f"{prompt.kind}:{prompt.entry}:{prompt.character}" for prompt in prompts]
    since = seat.campaign.entries.filter(seq__gt=membership.emailed_seq, seq__lte=seat.campaign.seq)
    reminded = since.filter(action=remind.name, result__account=seat.actor.id).exists()
    row = Membership.objects.filter(id=membership.id, emailed_seq=membership.emailed_seq)

    if prompts and (reminded or set(about) - set(membership.emailed_about)):
        with writing():  # Only one server wins this. After a failure, it is the wait to retry.
            unclaimed = row.filter(email_after=membership.email_after)
            if not unclaimed.update(email_after=timezone.now() + BETWEEN_EMAILS):
                return
        subject = _("%(campaign)s is waiting on you") % {"campaign": seat.campaign.name}
        context = {"prompts": prompts, "path": seat.campaign.get_absolute_url()}
        if not _send(membership.account, subject, "waiting", context):
            return
    with writing():
        row.update(emailed_seq=seat.campaign.seq, emailed_about=about)


def _send(account: User, subject: str, template: str, context: Json) -> bool:
    links = {"origin": known_origin(), "settings_path": reverse("change-email")}
    text = render_to_string(f"email/{template}.txt", context | links | {"account": account})
    try:
        send_mail(" ".join(subject.split()), text, None, [account.email])
    except (OSError, ValueError) as fault:
        logger.warning("Could not email %s: %s", account.username, fault)
        return False
    return True
