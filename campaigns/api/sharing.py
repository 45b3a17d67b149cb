from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.access import seat_at
from campaigns.api.base import body, parameters_of, query, validated
from campaigns.sharing.copying import CopyQuery, copy
from campaigns.sharing.public import switch_links


class CopiedSerializer(serializers.Serializer[None]):
    text = serializers.CharField()
    url = serializers.URLField(allow_null=True, help_text="Its public link, if those are on.")


class Copy(APIView):
    @extend_schema(
        tags=["sharing"], parameters=parameters_of(CopyQuery), responses=CopiedSerializer
    )
    def get(self, request: Request, campaign_id: str) -> Response:
        """An entry, a sheet or the cast, for a forum. It holds only what every member may see."""
        seat = seat_at(request, campaign_id)
        return Response(asdict(copy(request, seat, query(request, CopyQuery))))


class PublicLinksSerializer(serializers.Serializer[None]):
    on = serializers.BooleanField()


@extend_schema(tags=["sharing"])
class PublicLinks(APIView):
    serializer_class = PublicLinksSerializer

    def get(self, request: Request, campaign_id: str) -> Response:
        """Whether rolls and sheets have public, read-only links."""
        return Response({"on": bool(seat_at(request, campaign_id).campaign.public_key)})

    def post(self, request: Request, campaign_id: str) -> Response:
        """The GM's. Turning them off revokes every link for good."""
        seat = seat_at(request, campaign_id)
        switch_links(seat, **validated(PublicLinksSerializer(data=body(request))))
        return self.get(request, campaign_id)
