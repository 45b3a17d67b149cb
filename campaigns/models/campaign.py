import secrets
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.ids import OpaqueIdModel
from campaigns.models.document import Document, DocumentQuerySet
from campaigns.models.mansion import Mansion, NoMansion
from campaigns.models.party import Party
from campaigns.models.record import Record, Scene
from rules.campaign import CampaignState, Member
from rules.campaign import Scene as SceneState
from rules.common import editing
from rules.d20.sheet.party import Party as PartyState
from rules.game import Game
from rules.games import GAMES
from rules.maid.sheets.mansion import Mansion as MansionState
from rules.people import Actor, Role
from rules.records import Record as RecordState

# The rules' records that have a model of their own. Any other is a plain `Record`.
MODELS: dict[type[RecordState], type[Record]] = {
    SceneState: Scene,
    MansionState: Mansion,
    PartyState: Party,
}


class Campaign(Document):
    columns = {"name": "name"}

    name = models.CharField(max_length=100)
    game = models.CharField(max_length=40)
    # The last entry's number. Taken under this row's lock, it has no gaps and commits in order.
    seq = models.PositiveIntegerField(default=0)
    # Signs public links. Empty while they are off; a new one revokes all the old links.
    public_key = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.__dict__.pop("mansion", None)

    @property
    def stored_as(self) -> str:
        return CampaignState.stored_as

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def state(self) -> CampaignState:
        return self._record(CampaignState)

    @cached_property
    def mansion(self) -> Mansion:
        mansion: Mansion | None = self.records_of(MansionState).first()
        if mansion is None:
            raise NoMansion("Campaign has no mansion.")
        return mansion

    @property
    def parties(self) -> QuerySet[Party]:
        return self.records_of(PartyState)

    @property
    def scenes(self) -> QuerySet[Scene]:
        return self.records_of(SceneState)

    def records_of(self, state: type[RecordState]) -> QuerySet[Any]:
        """The rows that hold one of the rules' classes: none, if its game doesn't keep that."""
        rows = DocumentQuerySet[Record](MODELS.get(state, Record))
        if state not in self.rules.all_records.values():
            return rows.none()
        return rows.of(self).existing().filter(kind=state.stored_as)


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships"
    )
    role = models.CharField(max_length=20)
    version = models.PositiveIntegerField(default=1)
    joined_at = models.DateTimeField(default=timezone.now)
    read_seq = models.PositiveIntegerField(default=0)
    read_in_scenes = models.JSONField(default=dict)  # scenes read further than that: id to seq
    dismissed = models.JSONField(default=dict)  # replies and mentions, each to its post's seq
    # How far the log has been looked through for things to email, and what was waiting then.
    emailed_seq = models.PositiveIntegerField(default=0)
    emailed_about = models.JSONField(default=list)
    email_after = models.DateTimeField(default=timezone.now)
    email_at = models.DateTimeField(null=True, blank=True)  # when to look again, with no new entry
    # Likewise for push. `push_at` is also a sender's lease.
    pushed_seq = models.PositiveIntegerField(default=0)
    pushed_about = models.JSONField(default=list)
    push_at = models.DateTimeField(null=True, blank=True, db_index=True)
    muted = models.JSONField(default=list)  # the reasons that they want no notice for
    looking_until = models.DateTimeField(null=True, blank=True)  # A page of it is in view.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "account"], name="one_membership_each")
        ]

    def __str__(self) -> str:
        return f"{self.account} in {self.campaign}"

    @property
    def actor(self) -> Actor:
        return Actor(self.account_id, self.account.username, Role(self.role))


def new_invite_code() -> str:
    return secrets.token_hex(12)


class InviteQuerySet(models.QuerySet["Invite"]):
    def open(self) -> "InviteQuerySet":
        unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.filter(unexpired, revoked_at=None, campaign__deleted_at=None)


class Invite(OpaqueIdModel):
    """One link for a whole group. It works until it expires or is revoked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=40, unique=True, default=new_invite_code)
    role = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = InviteQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.role} invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def barred(self) -> set[str]:
        """The accounts that were removed since it was made. Leaving by oneself bars nobody."""
        removals = self.campaign.entries.filter(
            action=editing.delete.name, result__kind=Member.stored_as, at__gte=self.created_at
        )
        return {
            result["id"]
            for by, result in removals.values_list("by", "result")
            if by != result["id"]
        }

    @property
    def role_label(self) -> str:
        return Role(self.role).label
