"""Accounts, with their API tokens and devices."""

import hashlib
import secrets
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.ids import OpaqueIdModel
from campaigns.live import signals
from campaigns.models import Campaign, Membership


def fold(username: str) -> str:
    """Phones capitalise the first letter, so names match whatever their case."""
    return AbstractBaseUser.normalize_username(username).strip().casefold()


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        return self.filter(folded_name=fold(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        user = self.model(username=self.model.normalize_username(username), **fields)
        user.set_password(password)
        user.save()
        return user


class User(OpaqueIdModel, AbstractBaseUser):
    username = models.CharField(
        _("name"),
        max_length=60,
        unique=True,
        validators=[
            RegexValidator(
                r"[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e]",
                _("A name can't hold invisible characters."),
                inverse_match=True,
            )
        ],
        error_messages={"unique": _("That name is taken.")},
    )
    folded_name = models.CharField(max_length=200, unique=True, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    email_when_waiting = models.BooleanField(
        _("email me when something waits on me"), default=False
    )
    reset_asked_at = models.DateTimeField(null=True, blank=True)
    reset_tried_at = models.DateTimeField(null=True, blank=True)
    reset_sent_at = models.DateTimeField(null=True, blank=True)
    # As their browser last gave it, for times in emails.
    time_zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    quiet_from = models.TimeField(_("quiet from"), null=True, blank=True)
    quiet_until = models.TimeField(_("until"), null=True, blank=True)
    digest_at = models.DateTimeField(null=True, blank=True)  # the next, if they want one a day
    discord_id = models.CharField(
        _("your Discord user id"),
        max_length=20,
        blank=True,
        validators=[RegexValidator(r"\A[0-9]{17,20}\Z", _("A Discord id has 17 to 20 digits."))],
    )
    is_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    is_demo = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    def save(self, **options: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(**options)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def places(self) -> models.QuerySet[Membership]:
        """In the campaigns that aren't deleted, the newest first."""
        standing = self.memberships.filter(campaign__deleted_at=None)
        return standing.select_related("campaign").order_by("-joined_at")


def digest(secret: str) -> str:
    """A token is long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(OpaqueIdModel):
    account = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(_("read only"), default=False)
    campaign = models.ForeignKey(
        Campaign,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("campaign"),
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def issue(self) -> str:
        """Save the token, and return its secret. Only the hash is kept."""
        secret = f"bp_{secrets.token_urlsafe(32)}"
        self.digest = digest(secret)
        self.save()
        return secret

    @property
    def credential(self) -> str:
        return f"token:{self.id}"

    def revoke(self) -> None:
        credential = self.credential
        self.delete()
        signals.hang_up(credential)


class Device(OpaqueIdModel):
    """A browser that has asked for Web Push."""

    account = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    # A new password signs other browsers out, and must end their notices too.
    signed_in_as = models.CharField(max_length=128)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"A device of {self.account}"


class PushKey(models.Model):
    """The one key that this server signs pushes with. It is here so that backups hold it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key for Web Push"


class WriteCount(models.Model):
    """The rate limit's tally, where several servers must share it."""

    who = models.CharField(primary_key=True, max_length=100)
    since = models.DateTimeField()
    writes = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.writes} by {self.who}"
