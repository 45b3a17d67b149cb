from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from bellpull.http.rate_limit import seconds_to_wait
from bellpull.models import Token, User, digest
from campaigns.models.prepared import Prepared
from rules.errors import Forbidden


@Prepared
def _usable_token(hashed: str) -> QuerySet[Token]:
    return Token.objects.select_related("account").filter(digest=hashed, account__is_active=True)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = _usable_token.first(digest(secret.strip()))
        if token is None:
            raise AuthenticationFailed(_("That token is mistyped, or was revoked."))
        return token.account, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenAllows(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        if not isinstance(request.auth, Token):
            return False
        if request.auth.read_only and not _only_reads(request, view):
            raise Forbidden(_("This token is read-only."))
        if request.auth.read_only and getattr(view, "holds_credentials", False):
            raise Forbidden(_("A read-only token can't read invite codes or webhooks' secrets."))
        return True


class WriteThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        self.seconds = None if _only_reads(request, view) else seconds_to_wait(request, view)
        return self.seconds is None

    def wait(self) -> float | None:
        return self.seconds


def _only_reads(request: Request, view: object) -> bool:
    return request.method in SAFE_METHODS or getattr(view, "only_reads", False)
