"""The definition of a game of your own."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.builder.access import require_own_game
from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.api import ApiView, Versioned
from campaigns.views.api_requests import body, expected_version
from campaigns.views.openapi import IF_MATCH, KEY, list_of, ref, takes
from campaigns.views.paging import listing
from rules.custom.changing.actions import preview, read_definition, set_ruleset, version_of
from rules.custom.changing.starters import STARTERS
from rules.custom.definition.reading import as_read_by
from rules.fields import Json


def _seat(request: Request, campaign_id: str) -> Seat:
    return require_own_game(seat_at(request, campaign_id))


def _as_read(seat: Seat) -> Response:
    definition = as_read_by(seat.play).model_dump(mode="json", warnings=False)
    return Versioned(definition | {"campaign": seat.campaign.id, "version": version_of(seat.play)})


def _definition(request: Request) -> Json:
    return {
        name: each for name, each in body(request).items() if name not in ("campaign", "version")
    }


@extend_schema(tags=["ruleset"])
class RulesetDetail(ApiView):
    @extend_schema(operation_id="get_ruleset", responses={200: ref("CustomRuleset")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """A player's copy lacks the GM's fields, and has `?` for a formula that names one."""
        return _as_read(_seat(request, campaign_id))

    @extend_schema(
        operation_id="set_ruleset",
        parameters=[IF_MATCH, KEY],
        request=takes("CustomRulesetNew"),
        responses={200: ref("CustomRuleset")},
    )
    def put(self, request: Request, campaign_id: str) -> Response:
        """Replace the whole definition, as one entry. No sheet loses a value."""
        seat = _seat(request, campaign_id)
        version = expected_version(request) or body(request).get("version")
        params = {"definition": _definition(request), "version": version}
        perform(seat, set_ruleset, params, key=idempotency_key(request))
        return _as_read(seat)


@extend_schema(tags=["ruleset"])
class PreviewRuleset(ApiView):
    only_reads = True

    @extend_schema(
        operation_id="preview_ruleset",
        request=takes("CustomRulesetNew"),
        responses={200: ref("CustomRulesetPreview")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """What a PUT would change, and do to each sheet. Nothing is saved."""
        found = preview(_seat(request, campaign_id).play, _definition(request))[0]
        return Response(found.model_dump(mode="json"))


@extend_schema(tags=["ruleset"])
class Starters(ApiView):
    @extend_schema(operation_id="list_starter_rulesets", responses={200: list_of("CustomStarter")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Small games, each ready to PUT."""
        _seat(request, campaign_id).play.require_gm(_("Only the GM can change the game's rules."))
        found = [read_definition(each).model_dump(mode="json") for each in STARTERS.values()]
        return listing(request, found, None)
