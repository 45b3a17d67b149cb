"""The only writer of play: lock, run the rule, save, log, commit, wake the viewers."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.models.prepared import Prepared
from campaigns.play.access import Seat
from campaigns.play.idempotency import NO_RECEIPT, Receipt
from campaigns.play.store import DatabaseStore
from campaigns.transactions import writing
from rules import engine
from rules.actions import Action
from rules.errors import Unknown
from rules.log import LogEntry
from rules.people import Actor, Role
from rules.play import Play

# Sent inside the transaction, with `campaign_id` and `entry`.
entry_saved = Signal()


def perform(
    seat: Seat, action: Action[Any, Any], body: object, *, key: str = ""
) -> LogEntry | None:
    """Do an action as a member. None means that it changed nothing, and left no entry."""
    receipt = Receipt.of(key, action, body)
    with writing():
        campaign = lock(seat.campaign.id)
        actor = _actor_now(seat, campaign)
        # Even a refusal is then explained from the state that caused it.
        seat.refresh(campaign)
        if first := receipt.first_use(campaign, None if action.anonymous else actor.id):
            return first.as_record()
        return apply(campaign, actor, action, body, receipt)


def _actor_now(seat: Seat, campaign: Campaign) -> Actor:
    """They may have been removed while waiting for the lock, but not without leaving an entry."""
    if campaign.seq == seat.role_read_at:
        return seat.actor
    role = campaign.memberships.filter(account=seat.actor.id).values_list("role", flat=True)
    if not role:
        raise Unknown(_("There is no such campaign."))
    return Actor(seat.actor.id, seat.actor.name, Role(role[0]))


def lock(campaign_id: str) -> Campaign:
    campaign = _locked.first(campaign_id)
    if campaign is None:
        raise Unknown(_("There is no such campaign."))
    return campaign


@Prepared
def _locked(campaign_id: str) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(id=campaign_id, deleted_at=None)


def apply(
    campaign: Campaign,
    actor: Actor,
    action: Action[Any, Any],
    body: object,
    receipt: Receipt = NO_RECEIPT,
) -> LogEntry | None:
    """The heart of `perform`, for a caller that holds the campaign's lock."""
    store = DatabaseStore(campaign)
    play = Play(store, campaign.rules, actor, timezone.now(), seq=campaign.seq + 1)
    outcome = engine.run(play, action, body)
    if outcome is None:
        return None
    store.save(outcome.writes)
    store.append(outcome.entry, receipt)
    entry_saved.send(Campaign, campaign_id=campaign.id, entry=outcome.entry)
    return outcome.entry
