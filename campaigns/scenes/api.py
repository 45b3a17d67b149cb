from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.scenes.turns import DismissPrompt, dismiss
from campaigns.views.api import ApiView
from campaigns.views.api_requests import body
from rules.validation import parse


class Dismiss(ApiView):
    """It has an action's address, so that a client can follow any prompt's answers alike."""

    @extend_schema(
        operation_id="do_dismiss_prompt",
        tags=["log"],
        request={"application/json": DismissPrompt.model_json_schema()},
        responses={204: None},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Stop listing a `reply` or a `mention`. It leaves no entry, and nobody else is told."""
        dismiss(seat_at(request, campaign_id), parse(DismissPrompt, body(request)))
        return Response(status=204)
