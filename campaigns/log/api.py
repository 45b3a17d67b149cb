from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.log.reading import LogQuery, read_entry, read_log
from campaigns.log.unread import mark_read, unread
from campaigns.play.access import seat_at
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, query, validated
from campaigns.views.openapi import list_of, ref
from campaigns.views.paging import listing


@extend_schema(tags=["log"])
class Log(ApiView):
    @takes_query(LogQuery)
    @extend_schema(
        operation_id="list_entries",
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
class LogEntryDetail(ApiView):
    @extend_schema(operation_id="get_entry", responses={200: ref("Entry")})
    def get(self, request: Request, campaign_id: str, seq: int) -> Response:
        """One entry, as it stands now."""
        return Response(read_entry(seat_at(request, campaign_id), seq).model_dump(mode="json"))


class ReadMarkSerializer(serializers.Serializer[None]):
    seq = serializers.IntegerField(min_value=0, help_text="The last entry that you have read.")
    scene = serializers.CharField(
        max_length=40, required=False, write_only=True, help_text="To mark only one."
    )
    unread = serializers.IntegerField(read_only=True)


@extend_schema(tags=["log"])
class ReadMark(ApiView):
    serializer_class = ReadMarkSerializer

    @extend_schema(operation_id="get_read_mark")
    def get(self, request: Request, campaign_id: str) -> Response:
        """Where you left off."""
        seat = seat_at(request, campaign_id)
        return Response({"seq": seat.read_seq, "unread": unread(seat).count()})

    @extend_schema(operation_id="set_read_mark")
    def post(self, request: Request, campaign_id: str) -> Response:
        """Mark the log as read up to an entry. The mark never moves back."""
        seat = seat_at(request, campaign_id)
        mark_read(seat, **validated(ReadMarkSerializer(data=body(request))))
        return self.get(request, campaign_id)
