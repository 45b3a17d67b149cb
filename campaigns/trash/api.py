from collections.abc import Iterable

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.setup.api import CAMPAIGN, CampaignView
from campaigns.trash import restoring
from campaigns.views.api import ApiView, takes_query
from campaigns.views.openapi import TEXT, holding, page_of, ref
from campaigns.views.paging import Paging, paged

TIME = TEXT | {"format": "date-time"}
FIELDS = {"id": TEXT, "name": TEXT, "deleted_at": TIME, "restorable_until": TIME}
DELETED = page_of(holding(FIELDS))


def listed(request: Request, found: Iterable[restoring.Deleted]) -> Response:
    return paged(request, found, lambda each: {name: getattr(each, name) for name in FIELDS})


class DeletedCampaigns(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_deleted_campaigns", tags=["data"], responses={200: DELETED})
    def get(self, request: Request) -> Response:
        """Campaigns that you were a GM of, deleted in the last 30 days."""
        return listed(request, restoring.deleted_campaigns(request))


class DeletedCharacters(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_deleted_characters", tags=["data"], responses={200: DELETED})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Characters deleted in the last 30 days: all for the GM, or those that you deleted."""
        return listed(request, restoring.deleted_characters(seat_at(request, campaign_id)))


class RestoreCampaign(CampaignView):
    @extend_schema(
        operation_id="restore_campaign",
        tags=["data"],
        request=None,
        responses={200: ref("Campaign")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Bring back a campaign that was deleted in the last 30 days. The GM's."""
        return self.read(restoring.restore_campaign(request, campaign_id), CAMPAIGN, campaign_id)
