"""The house rules, as one record."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.api import ApiView, Versioned, takes_query
from campaigns.views.api_requests import body, expected_version
from campaigns.views.openapi import IF_MATCH, KEY, list_of, ref, takes
from campaigns.views.paging import Paging, paged
from rules.campaign import CampaignState
from rules.common.house_rules import change_house_rules, history, house_rules_of


def _as_read(seat: Seat) -> Response:
    version = seat.version(seat.see(CampaignState.stored_as, seat.campaign.id))
    values = house_rules_of(seat.play).model_dump(mode="json")
    return Versioned(values | {"campaign": seat.campaign.id, "version": version})


@extend_schema(tags=["house-rules"])
class HouseRules(ApiView):
    @extend_schema(operation_id="get_house_rules", responses={200: ref("AnyHouseRules")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """All of the game's numbers, as this campaign has them."""
        return _as_read(seat_at(request, campaign_id))

    @extend_schema(
        operation_id="update_house_rules",
        parameters=[IF_MATCH, KEY],
        request=takes("AnyHouseRulesPatch"),
        responses={200: ref("AnyHouseRules")},
    )
    def patch(self, request: Request, campaign_id: str) -> Response:
        """Null puts one back to the book's. A `note` is the reason that the Rules page gives."""
        seat, values = seat_at(request, campaign_id), body(request)
        house_rules_of(seat.play)
        values.pop("campaign", None)
        sent_back, note = values.pop("version", None), values.pop("note", "")
        params = {"values": values, "version": expected_version(request) or sent_back, "note": note}
        perform(seat, change_house_rules, params, key=idempotency_key(request))
        return _as_read(seat)


@extend_schema(tags=["house-rules"])
class HouseRuleChanges(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_house_rule_changes", responses={200: list_of("PastChange")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """The changes that stand, newest first."""
        changes = history(seat_at(request, campaign_id).play)
        return paged(request, changes, lambda each: each.model_dump(mode="json"))
