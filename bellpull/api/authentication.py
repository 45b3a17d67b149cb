from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from bellpull.models import Token, User, digest


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        usable = Token.objects.select_related("account").filter(account__is_active=True)
        try:
            token = usable.get(digest=digest(secret.strip()))
        except Token.DoesNotExist:
            raise AuthenticationFailed(_("That token is mistyped, or was revoked.")) from None
        return token.account, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenAllows(BasePermission):
    message = gettext_lazy("This token is read-only.")

    def has_permission(self, request: Request, view: object) -> bool:
        if not isinstance(request.auth, Token):
            return False
        reads = request.method in SAFE_METHODS or getattr(view, "only_reads", False)
        return reads or not request.auth.read_only
