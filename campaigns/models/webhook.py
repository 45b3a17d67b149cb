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
    # These three are for Discord alone.
    bookkeeping = models.BooleanField(
        _("post bookkeeping too, such as edits to sheets"), default=True
    )
    faces = models.BooleanField(
        _("show characters' portraits, which makes them public"), default=False
    )
    threads = models.BooleanField(
        _("it is a forum channel: give each scene a thread"), default=False
    )
    scene_threads = models.JSONField(default=dict)  # a scene's id, or "" for none, to its thread's
    created_at = models.DateTimeField(default=timezone.now)

    sent_seq = models.PositiveIntegerField(default=0)
    tries = models.PositiveIntegerField(default=0)  # that have failed since the last success
    next_try_at = models.DateTimeField(default=timezone.now)  # also a sender's lease
    failures = models.JSONField(default=list)  # the latest few, newest first

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"{self.format} webhook of {self.campaign}"


class DiscordMessage(models.Model):
    """One part of an entry, as Discord has it. It is kept so that an edit can follow."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveIntegerField()
    part = models.SmallIntegerField()
    message_id = models.CharField(max_length=32, blank=True)  # Empty if it is no longer there.
    thread_id = models.CharField(max_length=32, blank=True)
    digest = models.CharField(max_length=64)  # of its text
    turns = models.JSONField(default=list)  # of a ping: those that it was for

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "seq", "part"], name="one_message_a_part")
        ]

    def __str__(self) -> str:
        return f"part {self.part} of entry {self.seq}"
