"""Email, sent in the background. It is plain text, so users' words stay words."""

import logging
from datetime import timedelta
from enum import Enum, auto
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bellpull.accounts.links import password_path
from bellpull.models import User
from bellpull.network import known_origin
from bellpull.notices.timing import end_of_quiet, next_digest, put_off_until
from campaigns.models import Membership
from campaigns.notices.reasons import next_reminder, notices_for
from campaigns.transactions import writing
from rules.fields import Json

logger = logging.getLogger(__name__)

BETWEEN_EMAILS = timedelta(minutes=5)
RESET_TRIED_FOR = timedelta(days=1)
TLS_HINT = " If that port expects TLS from the start, begin EMAIL_URL with smtp+ssl://."


class Outcome(Enum):
    SENT = auto()
    REFUSED = auto()  # for good
    TRY_LATER = auto()


def send_due() -> None:
    if not settings.SENDS_EMAIL:
        return
    for account in User.objects.exclude(reset_asked_at=None).exclude(_lately("reset_tried_at")):
        _send_reset(account)
    for membership in _behind().select_related("account", "campaign"):
        _send_waiting(membership)
    for account in User.objects.filter(email_when_waiting=True, digest_at__lte=timezone.now()):
        _send_digest(account)


def ask_for_reset(address: str) -> None:
    with writing():
        accounts = User.objects.filter(email__iexact=address, is_active=True)
        accounts.exclude(_lately("reset_sent_at")).update(
            reset_asked_at=timezone.now(), reset_tried_at=None
        )


def _lately(field: str) -> Q:
    """A time far ahead is not lately: it means that the clock has been set back."""
    now = timezone.now()
    return Q(**{f"{field}__range": (now - BETWEEN_EMAILS, now + BETWEEN_EMAILS)})


def _send_reset(account: User) -> None:
    row = User.objects.filter(id=account.id).exclude(reset_asked_at=None)
    with writing():  # Only one server wins this. After a failure, it is the wait to retry.
        row.filter(reset_asked_at__lt=timezone.now() - RESET_TRIED_FOR).update(reset_asked_at=None)
        if not row.exclude(_lately("reset_tried_at")).update(reset_tried_at=timezone.now()):
            return
    outcome = _send(account, _("Set a new password"), "reset", {"path": password_path(account)})
    with writing():
        if outcome is Outcome.SENT:
            row.update(reset_asked_at=None, reset_sent_at=timezone.now())
        elif outcome is Outcome.REFUSED:
            row.update(reset_asked_at=None)


def _behind() -> QuerySet[Membership]:
    wanted = Membership.objects.filter(account__email_when_waiting=True, campaign__deleted_at=None)
    now = timezone.now()
    # No wait is set further ahead than this, unless the clock has been set back since.
    resting = Q(email_after__gt=now, email_after__lt=now + 2 * BETWEEN_EMAILS)
    has_news = Q(emailed_seq__lt=F("campaign__seq")) | Q(email_at__lte=now)
    return wanted.filter(has_news, account__digest_at=None).exclude(resting)


def _send_waiting(membership: Membership) -> None:
    """One email lists all that waits. Another follows only for something new, or a reminder."""
    account, campaign = membership.account, membership.campaign
    with timezone.override(account.zone):
        notices = notices_for(membership)
    about = [each.key for each in notices]
    row = Membership.objects.filter(id=membership.id, emailed_seq=membership.emailed_seq)

    if set(about) - set(membership.emailed_about):
        if later := put_off_until(membership):
            with writing():
                row.update(emailed_seq=campaign.seq, email_at=later)
            return
        with writing():  # Only one server wins this. After a failure, it is the wait to retry.
            unclaimed = row.filter(email_after=membership.email_after)
            if not unclaimed.update(email_after=timezone.now() + BETWEEN_EMAILS):
                return
        subject = _("%(campaign)s is waiting on you") % {"campaign": campaign.name}
        context = {"places": [(campaign, notices)]}
        if _send(account, subject, "waiting", context) is Outcome.TRY_LATER:
            return
    with writing():
        row.update(
            emailed_seq=campaign.seq, emailed_about=about, email_at=next_reminder(membership)
        )


def _send_digest(account: User) -> None:
    """All that waits in all of their campaigns, and the day's sessions."""
    row, later = User.objects.filter(id=account.id), end_of_quiet(account)
    with writing():  # Only one server wins this. After a failure, it is the wait to retry.
        retry_at = later or timezone.now() + BETWEEN_EMAILS
        if not row.filter(digest_at=account.digest_at).update(digest_at=retry_at) or later:
            return
    with timezone.override(account.zone):
        found = ((p.campaign, notices_for(p, near=timedelta(days=1))) for p in account.places())
        places = [(campaign, notices) for campaign, notices in found if notices]
    subject = _("What waits on you today")
    if (
        not places
        or _send(account, subject, "waiting", {"places": places}) is not Outcome.TRY_LATER
    ):
        with writing():
            row.filter(digest_at=retry_at).update(digest_at=next_digest(account))


def _send(account: User, subject: str, template: str, context: Json) -> Outcome:
    zone = account.zone
    links = {"origin": known_origin(), "settings_path": reverse("change-email")}
    reader = {"account": account, "zone": zone.key.replace("_", " ")}
    with timezone.override(zone):
        text = render_to_string(f"email/{template}.txt", context | links | reader)
    try:
        send_mail(" ".join(subject.split()), text, None, [account.email])
    except (OSError, ValueError) as fault:
        if _is_permanent(fault):
            logger.warning("Could not email %s, and gave up: %s", account.username, fault)
            return Outcome.REFUSED
        hint = TLS_HINT if isinstance(fault.__context__, TimeoutError) else ""
        logger.warning(
            "Could not email %s, and will try again: %s.%s", account.username, fault, hint
        )
        return Outcome.TRY_LATER
    return Outcome.SENT


def _is_permanent(fault: OSError | ValueError) -> bool:
    """A mail server's 4xx means "later", and its 5xx means "never"."""
    if isinstance(fault, SMTPRecipientsRefused):
        return all(code >= 500 for code, _reason in fault.recipients.values())
    if isinstance(fault, SMTPResponseException):
        return fault.smtp_code >= 500
    return not isinstance(fault, OSError)  # an address that no message can carry
