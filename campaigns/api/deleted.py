from collections.abc import Iterable

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import deleted
from campaigns.access import seat_at
from campaigns.api.base import Paging, list_of, paged, parameters_of, ref
from campaigns.api.campaigns import CAMPAIGN, CampaignView
from rules.fields import Json

TEXT, TIME = {"type": "string"}, {"type": "string", "format": "date-time"}
FIELDS = {"id": TEXT, "name": TEXT, "deleted_at": TIME, "restorable_until": TIME}
DELETED: Json = list_of("")
DELETED["properties"]["results"]["items"] = {
    "type": "object",
    "properties": FIELDS,
    "required": list(FIELDS),
}


def _listed(request: Request, found: Iterable[deleted.Deleted]) -> Response:
    return paged(request, [{name: getattr(each, name) for name in FIELDS} for each in found])


class DeletedCampaigns(APIView):
    @extend_schema(tags=["data"], parameters=parameters_of(Paging), responses={200: DELETED})
    def get(self, request: Request) -> Response:
        """Campaigns that you were a GM of, deleted in the last 30 days."""
        return _listed(request, deleted.deleted_campaigns(request))


class DeletedCharacters(APIView):
    @extend_schema(tags=["data"], parameters=parameters_of(Paging), responses={200: DELETED})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Characters deleted in the last 30 days: all for the GM, or those that you deleted."""
        return _listed(request, deleted.deleted_characters(seat_at(request, campaign_id)))


class RestoreCampaign(CampaignView):
    @extend_schema(tags=["data"], request=None, responses={200: ref("Campaign")})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Bring back a campaign that was deleted in the last 30 days. The GM's."""
        return self.read(deleted.restore_campaign(request, campaign_id), CAMPAIGN, campaign_id)
