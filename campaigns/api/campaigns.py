from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Seat, account_of, memberships, seat_at, token_campaign
from campaigns.api.base import Paging, body, list_of, paged, parameters_of, ref, takes
from campaigns.api.records import RecordView
from campaigns.joining import found_campaign
from rules.campaign import CampaignState
from rules.errors import Forbidden
from rules.fields import Json
from rules.visibility import Seen

CAMPAIGN = CampaignState.stored_as


@extend_schema(tags=["campaigns"])
class CampaignView(RecordView):
    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        role = seat.actor.role.value
        return {"game": seat.campaign.game, "role": role, "seq": seat.campaign.seq}

    def summary(self, seat: Seat) -> Json:
        return self.represent(seat, seat.see(CAMPAIGN, seat.campaign.id))


class CampaignList(CampaignView):
    @extend_schema(
        operation_id="campaigns_list",
        parameters=parameters_of(Paging),
        responses={200: list_of("Campaign")},
    )
    def get(self, request: Request) -> Response:
        """The campaigns that you belong to."""
        seats = map(Seat.of, memberships(request).order_by("joined_at"))
        return paged(request, [self.summary(seat) for seat in seats])

    @extend_schema(request=takes("CampaignNew"), responses={201: ref("Campaign")})
    def post(self, request: Request) -> Response:
        """Start a campaign, as its GM."""
        if token_campaign(request):
            raise Forbidden(_("This token is held to one campaign, so it can't start another."))
        values = body(request)
        seat = found_campaign(account_of(request), values.pop("game", None), values)
        return self.read(seat, CAMPAIGN, seat.campaign.id, 201)


class CampaignDetail(CampaignView):
    @extend_schema(responses={200: ref("Campaign")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """One campaign, with your role in it."""
        return self.read(seat_at(request, campaign_id), CAMPAIGN, campaign_id)

    @extend_schema(request=takes("CampaignPatch"), responses={200: ref("Campaign")})
    def patch(self, request: Request, campaign_id: str) -> Response:
        """Change its name, settings or current scene. The GM's."""
        return self.update(seat_at(request, campaign_id), CAMPAIGN, campaign_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: str) -> Response:
        """The GM's."""
        return self.destroy(seat_at(request, campaign_id), CAMPAIGN, campaign_id)
