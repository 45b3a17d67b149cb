from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.members import joining
from campaigns.models import Invite
from campaigns.play.access import account_of, seat_at, token_campaign
from campaigns.setup.api import CampaignView
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, validated
from campaigns.views.links import link_for_others
from campaigns.views.openapi import list_of, ref
from campaigns.views.paging import Paging, paged
from rules.errors import Forbidden
from rules.people import Role


class InviteSerializer(serializers.ModelSerializer[Invite]):
    role = serializers.ChoiceField([role.value for role in Role], default=Role.PLAYER.value)
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invite
        fields = ["id", "code", "url", "role", "expires_at"]
        read_only_fields = ["code"]

    def get_url(self, invite: Invite) -> str:
        return link_for_others(self.context["request"], invite.get_absolute_url())

    def validate_expires_at(self, expires_at: datetime | None) -> datetime | None:
        if expires_at and expires_at <= timezone.now():
            raise serializers.ValidationError(_("That time has already passed."))
        return expires_at


@extend_schema(tags=["members"])
class InviteList(ApiView):
    holds_credentials = True

    @takes_query(Paging)
    @extend_schema(operation_id="list_invites", responses={200: list_of("Invite")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """The invites that still work. The GM's."""
        invites = joining.open_invites(seat_at(request, campaign_id))
        context = {"request": request}
        return paged(request, invites, lambda each: InviteSerializer(each, context=context).data)

    @extend_schema(
        operation_id="create_invite", request=InviteSerializer, responses={201: InviteSerializer}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a link that any number of people can join by. The GM's."""
        seat, given = seat_at(request, campaign_id), body(request)
        joining.require_inviter(seat)
        values = validated(InviteSerializer(data=given))
        invite = joining.make_invite(seat, Role(values["role"]), values.get("expires_at"))
        return Response(InviteSerializer(invite, context={"request": request}).data, status=201)


@extend_schema(tags=["members"])
class InviteDetail(ApiView):
    @extend_schema(operation_id="delete_invite", responses={204: None})
    def delete(self, request: Request, campaign_id: str, invite_id: str) -> Response:
        """Revoke an invite, by its id or its code. The GM's."""
        joining.revoke_invite(seat_at(request, campaign_id), invite_id)
        return Response(status=204)


class AcceptInvite(CampaignView):
    @extend_schema(
        operation_id="accept_invite", tags=["members"], request=None, responses={200: ref("Joined")}
    )
    def post(self, request: Request, code: str) -> Response:
        """Join a campaign. Someone who is already a member keeps their role.

        Someone whom a GM removed needs an invite that was made since.
        """
        if token_campaign(request):
            raise Forbidden(_("This token is held to one campaign, so it can't join another."))
        seat = joining.accept(account_of(request), joining.open_invite(code))
        return Response(self.summary(seat) | {"campaign": seat.campaign.id})
