from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field
from rest_framework.request import Request

from campaigns.live.response import stream
from campaigns.play.access import seat_at
from campaigns.views.api import ApiView, takes_query
from rules.fields import Model


class StreamQuery(Model):
    after: int | None = Field(None, ge=0, description="Resume after this `seq`.")


@extend_schema(tags=["log"])
class Stream(ApiView):
    @takes_query(StreamQuery)
    @extend_schema(
        operation_id="stream_entries",
        parameters=[OpenApiParameter("Last-Event-ID", str, OpenApiParameter.HEADER)],
        responses={(200, "text/event-stream"): str},
    )
    def get(self, request: Request, campaign_id: str) -> HttpResponse:
        """Server-sent events: `id` is the `seq`, and `data` the entry. By default, from now."""
        credential = getattr(request.auth, "credential", "")
        return stream(request, seat_at(request, campaign_id), credential, as_html=False)
