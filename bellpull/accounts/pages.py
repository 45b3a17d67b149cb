"""Someone's own account, and an admin's list of everyone's."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from bellpull.accounts.forms import EmailForm, NameForm, TokenForm
from bellpull.accounts.links import password_path
from bellpull.models import User
from bellpull.notices import devices
from campaigns.limits import MOST_TOKENS, check_room
from campaigns.live import signals
from campaigns.live.response import sign_in_credential
from campaigns.play.access import account_of
from campaigns.views.links import link_for_others
from rules.alphabet import alphabetical
from rules.errors import Forbidden, Unknown


@require_http_methods(["GET", "POST"])
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    me = account_of(request)
    form, secret = TokenForm(me, request.POST if request.method == "POST" else None), None
    if form.is_valid():
        check_room(me.tokens.all(), MOST_TOKENS, _("token"))
        form, secret = TokenForm(me), form.save(commit=False).issue()
    tokens = me.tokens.select_related("campaign")
    return render(
        request,
        "accounts/account.html",
        {"form": form, "secret": secret, "tokens": tokens, "sends_email": settings.SENDS_EMAIL},
    )


@require_POST
def revoke_token(request: HttpRequest, token_id: str) -> HttpResponse:
    get_object_or_404(account_of(request).tokens, id=token_id).revoke()
    messages.success(request, _("The token is revoked."))
    return redirect("account")


@require_http_methods(["GET", "POST"])
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(
        account_of(request), request.POST if request.method == "POST" else None
    )
    if not form.is_valid():
        return render(request, "accounts/change_password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    devices.keep_after_new_password(request)
    signals.hang_up(sign_in_credential(request))
    messages.success(request, _("Your password is changed, and other devices are signed out."))
    return redirect("account")


@require_http_methods(["GET", "POST"])
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        raise Unknown(_("This server sends no email."))
    me = account_of(request)
    initial = {} if me.email else {"email_when_waiting": True}  # It is why most people give one.
    form = EmailForm(
        request.POST if request.method == "POST" else None, instance=me, initial=initial
    )
    if not form.is_valid():
        return render(request, "accounts/change_email.html", {"form": form})
    form.save()
    messages.success(request, _("Your email settings are saved."))
    return redirect("account")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    credential = sign_in_credential(request)
    devices.forget(request)
    logout(request)
    signals.hang_up(credential)
    return redirect("sign-in")


@require_http_methods(["GET", "POST"])
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    if not account_of(request).is_admin:
        raise Forbidden(_("Only an admin can manage accounts."))
    everyone = User.objects.filter(is_demo=False)
    form = NameForm(request.POST if "username" in request.POST else None)
    chosen = next((each for each in everyone if each.id == request.POST.get("reset")), None)
    if form.is_valid():
        form, chosen = NameForm(), User.objects.create_user(form.cleaned_data["username"])
    context = {
        "form": form,
        "people": sorted(everyone.all(), key=lambda each: alphabetical(each.username)),
        "chosen": chosen,
        "link": chosen and link_for_others(request, password_path(chosen)),
    }
    return render(request, "accounts/people.html", context)
