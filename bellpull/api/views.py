"""The routes that are about no campaign."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from bellpull.api import schema  # noqa: F401 - registers the authentication scheme
from campaigns.play.access import account_of
from campaigns.views.api import ApiView


class TokenSerializer(serializers.Serializer[None]):
    label = serializers.CharField(source="name")  # type: ignore[assignment]
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    campaign = serializers.CharField(
        source="campaign_id", allow_null=True, help_text="The one that it is held to."
    )


class AccountSerializer(serializers.Serializer[object]):
    id = serializers.CharField()
    username = serializers.CharField()
    token = TokenSerializer()


class Me(ApiView):
    @extend_schema(operation_id="get_me", tags=["members"], responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is, and what it may do."""
        account = account_of(request)
        me = {"id": account.id, "username": account.username, "token": request.auth}
        return Response(AccountSerializer(me).data)


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer]
    authentication_classes = []


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@login_not_required
@csrf_exempt
def astray(request: HttpRequest, rest: str) -> HttpResponse:
    """Adds a missing slash with a 308. After Django's own 301, clients turn a write into a GET."""
    if rest.endswith("/") or resolve(f"{request.path_info}/").url_name == "astray":
        raise Http404
    address = request.get_full_path(force_append_slash=True)
    return HttpResponsePermanentRedirect(address, preserve_request=True)
