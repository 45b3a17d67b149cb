"""The way in to a campaign. Whatever a caller may not know of is simply not found."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Document, Membership
from campaigns.models.prepared import Prepared
from campaigns.models.store import ReadOnlyPlay
from rules.errors import Unknown
from rules.fields import Json
from rules.game import Game
from rules.people import Actor
from rules.visibility import Seen

if TYPE_CHECKING:
    from bellpull.models import User

D = TypeVar("D", bound=Document)


@dataclass
class Seat:
    """One member's place at one campaign."""

    campaign: Campaign
    actor: Actor
    read_seq: int = 0
    read_in_scenes: dict[str, int] = field(default_factory=dict)
    role_read_at: int | None = None  # the campaign's `seq`, read in the same query as the role

    @classmethod
    def of(cls, membership: Membership) -> "Seat":
        return cls(
            membership.campaign, membership.actor, membership.read_seq, membership.read_in_scenes
        )

    @property
    def game(self) -> Game:
        return self.campaign.rules

    @cached_property
    def play(self) -> ReadOnlyPlay:
        """The campaign as it stands, for reading. Nothing done to it is saved."""
        return ReadOnlyPlay(self.campaign, self.actor)

    @property
    def context(self) -> Json:
        """What every template of a campaign can count on."""
        shared = {"campaign": self.campaign, "game": self.game, "is_gm": self.actor.is_gm}
        return {"seat": self, **shared}

    def visible(self, rows: Iterable[D]) -> list[D]:
        """Those of this campaign's rows that the reader knows of. Their state is `play`'s own."""
        return [row for row in rows if row.read_through(self.play).sight(self.actor)]

    def known(self, row: D) -> D:
        """As `visible`, for one row. If it is hidden from them, or deleted, it is not found."""
        row.read_through(self.play)
        self.play.get_any(row.stored_as, row.id)
        return row

    def see(self, stored_as: str, record_id: str) -> Seen:
        return self.play.show(self.play.get_any(stored_as, record_id))

    def version(self, seen: Seen) -> int:
        held = self.play.hold(seen.stored_as, seen.id)
        assert held is not None
        return held.version

    def refresh(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.__dict__.pop("play", None)


def account_of(request: HttpRequest) -> "User":
    """Only signed-in requests reach a view."""
    return cast("User", request.user)


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    """The caller's campaigns. An API token may be held to one of them."""
    found = _memberships_of(account_of(request).id)
    if held_to := token_campaign(request):
        found = found.filter(campaign=held_to)
    return found.select_related("account")


def _memberships_of(account_id: str) -> QuerySet[Membership]:
    standing = Membership.objects.filter(account=account_id, campaign__deleted_at=None)
    return standing.select_related("campaign")


@Prepared
def _membership_at(account_id: str, campaign_id: str) -> QuerySet[Membership]:
    return _memberships_of(account_id).filter(campaign=campaign_id)


@Prepared
def _membership_with(account_id: str, character_id: str) -> QuerySet[Membership]:
    return _memberships_of(account_id).filter(campaign__characters=character_id)


def token_campaign(request: HttpRequest) -> str | None:
    return getattr(getattr(request, "auth", None), "campaign_id", None)


def seat_at(request: HttpRequest, campaign_id: str) -> Seat:
    return _seat(request, _("There is no such campaign."), _membership_at, campaign_id)


def seat_with_character(request: HttpRequest, character_id: str) -> Seat:
    missing = _("There is no such character in this campaign.")
    return _seat(request, missing, _membership_with, character_id)


def _seat(request: HttpRequest, missing: str, lookup: Prepared[Membership], wanted: str) -> Seat:
    account = account_of(request)
    membership = lookup.first(account.id, wanted)
    if membership is None or token_campaign(request) not in (None, membership.campaign_id):
        raise Unknown(missing)
    membership.account = account
    seat = Seat.of(membership)
    seat.role_read_at = seat.campaign.seq
    return seat
