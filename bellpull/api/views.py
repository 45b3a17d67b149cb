from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bellpull.api import schema  # noqa: F401 - registers the authentication scheme
from bellpull.models import User
from campaigns.access import account_of


class AccountSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username"]
        read_only_fields = fields


class Me(APIView):
    @extend_schema(tags=["members"], responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """The account that this token belongs to."""
        return Response(AccountSerializer(account_of(request)).data)


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer]
    authentication_classes = []


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    # Our own page, since the packaged one needs inline script and style.
    return render(request, "api_docs.html")
