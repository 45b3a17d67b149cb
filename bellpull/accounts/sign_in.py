"""The ways in: an invite, the first account, a password link, and the demo."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bellpull.accounts import email, links
from bellpull.accounts.forms import ForgottenForm, NewAccountForm
from bellpull.models import User
from campaigns.live import signals
from campaigns.live.response import sign_in_credential
from campaigns.members import joining
from campaigns.play.access import account_of, memberships
from campaigns.transactions import writing
from rules.errors import Refusal, Unknown

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    invite = joining.open_invite(code)
    signed_in = request.user.is_authenticated
    if signed_in and memberships(request).filter(campaign=invite.campaign).exists():
        return redirect(invite.campaign)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and (signed_in or form.is_valid()):
        with writing():
            account = account_of(request) if signed_in else _create(form)
            joining.accept(account, invite)
        if not signed_in:
            login(request, account, BACKEND)
        return redirect("notebook", invite.campaign_id)
    return render(request, "accounts/join.html", {"invite": invite, "form": form})


@login_not_required
@never_cache
def first_account(request: HttpRequest, code: str) -> HttpResponse:
    _check_first_account(code)
    posted = request.POST if request.method == "POST" else None
    form = NewAccountForm(posted, instance=User(is_admin=True))
    if not form.is_valid():
        return render(request, "accounts/first_account.html", {"form": form})
    with writing():
        _check_first_account(code)
        account = _create(form)
    login(request, account, BACKEND)
    return redirect("home")


def _check_first_account(code: str) -> None:
    genuine = constant_time_compare(code, links.first_account_code())
    if not (genuine and links.needs_first_account()):
        raise Unknown(_("This link has been used. Sign in, or ask the host for an invite."))


def _create(form: NewAccountForm) -> User:
    """The password is hashed before the write lock is taken, so the name may have gone since."""
    if User.objects.named(form.instance.username).exists():
        raise Refusal(_("That name has just been taken. If it was by you, sign in."))
    return form.save()


@login_not_required
@never_cache
def demo_sign_in(request: HttpRequest, account_id: str, code: str) -> HttpResponse:
    account = User.objects.filter(id=account_id, is_demo=True).first()
    if not (account and constant_time_compare(code, links.demo_code(account))):
        raise Unknown(
            _("Demo links last while their server runs. Use the ones that it printed last.")
        )
    # One click comes in, unless that would sign someone out of their own account.
    has_own_account = request.user.is_authenticated and not account_of(request).is_demo
    if has_own_account and request.method != "POST":
        return render(request, "accounts/demo.html", {"account": account})
    login(request, account, BACKEND)
    hint = _("Open the other demo link in a private window, and watch each side follow the other.")
    messages.info(request, hint)
    return redirect("home")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address is known."""
    if not settings.SENDS_EMAIL:
        raise Unknown(_("This server sends no email. Ask whoever hosts it for a password link."))
    form = ForgottenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        email.ask_for_reset(form.cleaned_data["email"])
    return render(request, "accounts/forgotten.html", {"form": form, "asked": form.is_valid()})


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "no_accounts": not User.objects.exists(),
            "sends_email": settings.SENDS_EMAIL,
        }


class SetPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        signals.hang_up(sign_in_credential(self.request))
        return response
