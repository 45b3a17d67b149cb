from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from bellpull.models import User
from bellpull.notices.choices import NoticeChoices, choices_of, save_choices
from campaigns.play.access import account_of, token_campaign
from campaigns.views.api import ApiView
from campaigns.views.api_requests import body
from campaigns.views.openapi import ref, takes
from rules.errors import Forbidden
from rules.validation import parse


def _account(request: Request) -> User:
    if token_campaign(request):
        raise Forbidden(_("This token is for one campaign, and these choices are for all."))
    return account_of(request)


@extend_schema(tags=["members"])
class Notices(ApiView):
    @extend_schema(operation_id="get_notices", responses={200: ref("NoticeChoices")})
    def get(self, request: Request) -> Response:
        """What you are told of by push and email, and when."""
        return Response(choices_of(_account(request)).model_dump(mode="json"))

    @extend_schema(
        operation_id="set_notices",
        request=takes("NoticeChoices"),
        responses={200: ref("NoticeChoices")},
    )
    def post(self, request: Request) -> Response:
        """Change some of them. What you leave out stays as it was."""
        me = _account(request)
        save_choices(
            me, parse(NoticeChoices, choices_of(me).model_dump(mode="json") | body(request))
        )
        return self.get(request)
