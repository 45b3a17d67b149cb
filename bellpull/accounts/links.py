"""Links that let someone in. Opening one uses nothing up: its button does."""

import secrets
from collections.abc import Mapping

from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from bellpull.models import User, fold

# Demo links work only while the server that printed them runs.
_this_run = secrets.token_hex(16)


def password_path(account: User) -> str:
    """It stops working once the password is set, or after three days."""
    who = urlsafe_base64_encode(account.id.encode())
    return reverse("set-password", args=[who, default_token_generator.make_token(account)])


def needs_first_account() -> bool:
    return not User.objects.filter(is_admin=True).exists()


def first_account_code() -> str:
    return salted_hmac("bellpull.first-account", "", algorithm="sha256").hexdigest()[:32]


def demo_code(account: User) -> str:
    return salted_hmac("bellpull.demo", account.id, _this_run, algorithm="sha256").hexdigest()[:32]


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Failed sign-ins count against a name however it is capitalised."""
    return fold((credentials or request.POST).get("username", ""))
