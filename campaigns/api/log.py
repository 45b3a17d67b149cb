from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import seat_at
from campaigns.api.base import list_of, listing, parameters_of, query, ref
from campaigns.live.response import stream
from campaigns.log import LogQuery, read_entry, read_log


@extend_schema(tags=["log"])
class Log(APIView):
    @extend_schema(
        operation_id="log_list",
        parameters=parameters_of(LogQuery),
        responses={200: list_of("Entry")},
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        """Entries, oldest first. With only `before`, `next` leads further back."""
        seat, wanted = seat_at(request, campaign_id), query(request, LogQuery)
        page = read_log(seat, wanted)
        onward = None
        if page.more:
            first, last = page.entries[0].seq, page.entries[-1].seq
            onward = {"before": first} if wanted.backwards else {"after": last}
        return listing(request, [entry.model_dump(mode="json") for entry in page.entries], onward)


@extend_schema(tags=["log"])
class LogEntryDetail(APIView):
    @extend_schema(responses={200: ref("Entry")})
    def get(self, request: Request, campaign_id: str, seq: int) -> Response:
        """One entry, as it stands now."""
        return Response(read_entry(seat_at(request, campaign_id), seq).model_dump(mode="json"))


@extend_schema(tags=["log"])
class Stream(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("after", int),
            OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER),
        ],
        responses={(200, "text/event-stream"): str},
    )
    def get(self, request: Request, campaign_id: str) -> HttpResponse:
        """Server-sent events: `id` is the `seq`, and `data` the entry. By default, from now."""
        credential = getattr(request.auth, "credential", "")
        return stream(request, seat_at(request, campaign_id), credential, as_html=False)
