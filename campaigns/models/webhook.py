import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.ids import OpaqueIdModel
from campaigns.models.campaign import Campaign


def new_secret() -> str:
    return secrets.token_hex(24)


class Webhook(OpaqueIdModel):
    """Follows the log from `sent_seq`.

    The log is its outbox: an entry is due from the moment that it commits, and a roll writes
    nothing more for it.
    """

    class Format(models.TextChoices):
        JSON = "json", _("Signed JSON")
        DISCORD = "discord", _("Discord")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    url = models.CharField(_("address"), max_length=1000)
    format = models.CharField(_("format"), max_length=20, choices=Format, default=Format.JSON)
    secret = models.CharField(max_length=200, default=new_secret)
    active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    sent_seq = models.PositiveIntegerField(default=0)
    tries = models.PositiveIntegerField(default=0)  # that have failed since the last success
    next_try_at = models.DateTimeField(default=timezone.now)  # also a sender's lease
    failures = models.JSONField(default=list)  # the latest few, newest first

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"{self.format} webhook of {self.campaign}"
