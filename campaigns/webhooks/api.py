from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Webhook
from campaigns.play.access import seat_at
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, validated
from campaigns.views.openapi import list_of
from campaigns.views.paging import Paging, paged
from campaigns.webhooks import managing
from campaigns.webhooks.guard import validate_address


class WebhookFailureSerializer(serializers.Serializer[None]):
    at = serializers.DateTimeField()
    entry = serializers.IntegerField(allow_null=True, help_text="Null for a test.")
    error = serializers.CharField()


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    failures = WebhookFailureSerializer(many=True, read_only=True)

    class Meta:
        model = Webhook
        fields = ["id", "url", "format", "secret", "active", "sent_seq", "tries", "failures"]
        fields += ["bookkeeping", "faces", "threads"]
        read_only_fields = ["sent_seq", "tries"]
        extra_kwargs = {"url": {"validators": [validate_address]}}


class WebhookTestedSerializer(serializers.Serializer[None]):
    ok = serializers.BooleanField()
    error = serializers.CharField(allow_blank=True)


@extend_schema(tags=["webhooks"])
class WebhookView(ApiView):
    holds_credentials = True
    serializer_class = WebhookSerializer


class WebhookList(WebhookView):
    @takes_query(Paging)
    @extend_schema(
        operation_id="list_webhooks",
        responses={200: list_of("Webhook")},
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        """The campaign's webhooks. Every route here is the GM's."""
        webhooks = managing.webhooks_of(seat_at(request, campaign_id))
        return paged(request, webhooks, lambda each: WebhookSerializer(each).data)

    @extend_schema(operation_id="create_webhook", responses={201: WebhookSerializer})
    def post(self, request: Request, campaign_id: str) -> Response:
        """From now on, every public entry is posted to this address."""
        seat = seat_at(request, campaign_id)
        managing.webhooks_of(seat)  # The GM's, before any name is looked up.
        webhook = managing.add(seat, **validated(WebhookSerializer(data=body(request))))
        return Response(WebhookSerializer(webhook).data, status=201)


class WebhookDetail(WebhookView):
    @extend_schema(operation_id="get_webhook")
    def get(self, request: Request, campaign_id: str, webhook_id: str) -> Response:
        """One webhook, with its latest failures."""
        webhook = managing.webhook_of(seat_at(request, campaign_id), webhook_id)
        return Response(WebhookSerializer(webhook).data)

    @extend_schema(operation_id="update_webhook")
    def patch(self, request: Request, campaign_id: str, webhook_id: str) -> Response:
        """Change it. If it was failing, it is tried again at once."""
        webhook = managing.webhook_of(seat_at(request, campaign_id), webhook_id)
        managing.change(webhook, **validated(WebhookSerializer(data=body(request), partial=True)))
        return Response(WebhookSerializer(webhook).data)

    @extend_schema(operation_id="delete_webhook")
    def delete(self, request: Request, campaign_id: str, webhook_id: str) -> Response:
        """Remove it."""
        managing.webhook_of(seat_at(request, campaign_id), webhook_id).delete()
        return Response(status=204)


class WebhookTest(WebhookView):
    @extend_schema(operation_id="test_webhook", request=None, responses=WebhookTestedSerializer)
    def post(self, request: Request, campaign_id: str, webhook_id: str) -> Response:
        """Send a test message now, and say how it went."""
        attempt = managing.send_test(managing.webhook_of(seat_at(request, campaign_id), webhook_id))
        return Response({"ok": not attempt.fault, "error": attempt.fault})
