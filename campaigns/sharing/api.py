from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at
from campaigns.sharing.copying import CopyQuery, copy
from campaigns.sharing.public import switch_links
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, query, validated


class CopiedSerializer(serializers.Serializer[None]):
    text = serializers.CharField()
    url = serializers.URLField(allow_null=True, help_text="Its public link, if those are on.")
    overlay = serializers.URLField(allow_null=True, help_text="Likewise, its live overlay.")


class Copy(ApiView):
    @takes_query(CopyQuery)
    @extend_schema(operation_id="get_copy", tags=["sharing"], responses=CopiedSerializer)
    def get(self, request: Request, campaign_id: str) -> Response:
        """An entry, a scene, a recap, a sheet or the cast, as every member may see it."""
        seat = seat_at(request, campaign_id)
        return Response(asdict(copy(request, seat, query(request, CopyQuery))))


class PublicLinksSerializer(serializers.Serializer[None]):
    on = serializers.BooleanField()


@extend_schema(tags=["sharing"])
class PublicLinks(ApiView):
    serializer_class = PublicLinksSerializer

    @extend_schema(operation_id="get_public_links")
    def get(self, request: Request, campaign_id: str) -> Response:
        """Whether rolls and sheets have public, read-only links."""
        return Response({"on": bool(seat_at(request, campaign_id).campaign.public_key)})

    @extend_schema(operation_id="set_public_links")
    def post(self, request: Request, campaign_id: str) -> Response:
        """The GM's. Turning them off revokes every link for good."""
        seat = seat_at(request, campaign_id)
        switch_links(seat, **validated(PublicLinksSerializer(data=body(request))))
        return self.get(request, campaign_id)
