from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Entry
from campaigns.play.access import Seat, account_of, memberships, seat_at, token_campaign
from campaigns.play.idempotency import Receipt, idempotency_key
from campaigns.setup.founding import found_campaign
from campaigns.transactions import writing
from campaigns.views.api import takes_query
from campaigns.views.api_requests import body
from campaigns.views.openapi import IF_MATCH, KEY, list_of, ref, takes
from campaigns.views.paging import Paging, paged
from campaigns.views.records import RecordView, to_copy
from rules.campaign import CampaignState
from rules.common.cast import found
from rules.common.pause_card import PauseCard
from rules.errors import Forbidden
from rules.fields import Json
from rules.visibility import Seen

CAMPAIGN = CampaignState.stored_as


@extend_schema(tags=["campaigns"])
class CampaignView(RecordView):
    moving_fields = ("seq", "paused")

    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        campaign = seat.campaign
        return {
            "game": campaign.game,
            "role": seat.actor.role.value,
            "seq": campaign.seq,
            "paused": campaign.records.filter(kind=PauseCard.stored_as, waiting=True).exists(),
            "version": seat.version(seen),
        }

    def summary(self, seat: Seat) -> Json:
        return self.represent(seat, seat.see(CAMPAIGN, seat.campaign.id))


class CampaignList(CampaignView):
    @takes_query(Paging)
    @extend_schema(
        operation_id="list_campaigns",
        responses={200: list_of("Campaign")},
    )
    def get(self, request: Request) -> Response:
        """The campaigns that you belong to."""
        seats = map(Seat.of, memberships(request).order_by("joined_at"))
        return paged(request, seats, self.summary)

    @extend_schema(
        operation_id="create_campaign",
        parameters=[KEY],
        request=takes("CampaignNew"),
        responses={201: ref("Campaign")},
    )
    def post(self, request: Request) -> Response:
        """Start a campaign, as its GM."""
        if token_campaign(request):
            raise Forbidden(_("This token is held to one campaign, so it can't start another."))
        values = to_copy(CampaignState, body(request), "role", *self.moving_fields)
        seat = _found_once(request, values)
        return self.read(seat, CAMPAIGN, seat.campaign.id, 201)


class CampaignDetail(CampaignView):
    @extend_schema(operation_id="get_campaign", responses={200: ref("Campaign")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """One campaign, with your role in it."""
        return self.read(seat_at(request, campaign_id), CAMPAIGN, campaign_id)

    @extend_schema(
        operation_id="update_campaign",
        parameters=[IF_MATCH, KEY],
        request=takes("CampaignPatch"),
        responses={200: ref("Campaign")},
    )
    def patch(self, request: Request, campaign_id: str) -> Response:
        """Change its name, settings or current scene. The GM's."""
        return self.update(seat_at(request, campaign_id), CAMPAIGN, campaign_id)

    @extend_schema(operation_id="delete_campaign", parameters=[IF_MATCH], responses={204: None})
    def delete(self, request: Request, campaign_id: str) -> Response:
        """Delete it. The GM's, who can restore it for 30 days."""
        return self.destroy(seat_at(request, campaign_id), CAMPAIGN, campaign_id)


def _found_once(request: Request, values: Json) -> Seat:
    """A new campaign's first entry keeps the request's idempotency key."""
    account, receipt = account_of(request), Receipt.of(idempotency_key(request), found, values)
    openings = Entry.objects.filter(campaign__in=account.memberships.values("campaign"), seq=1)
    with writing():
        # With no campaign to lock yet, repeats queue on the account.
        type(account).objects.select_for_update(no_key=True).get(id=account.id)
        if first := receipt.first_among(openings.filter(by=account)):
            return seat_at(request, first.campaign_id)
        seat = found_campaign(account, values.pop("game", None), values)
        seat.campaign.entries.filter(seq=1).update(**vars(receipt))
    return seat
