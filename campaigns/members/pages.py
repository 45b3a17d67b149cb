from datetime import timedelta
from urllib.parse import urlsplit

import segno
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.members import joining
from campaigns.models import Invite
from campaigns.play.access import Seat
from campaigns.views.links import is_loopback, link_for_others
from campaigns.views.pages import is_htmx, page, seated
from rules.campaign import Member
from rules.fields import Json
from rules.people import Role


class InviteForm(forms.Form):
    role = forms.ChoiceField(
        label=_("They join as"), choices=lambda: [(r.value, r.label) for r in Role]
    )
    days = forms.TypedChoiceField(
        label=_("The link works for"),
        coerce=int,
        choices=[(7, _("A week")), (1, _("A day")), (30, _("A month")), (0, _("Until revoked"))],
    )


@require_http_methods(["GET", "POST"])
@seated
def members(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = InviteForm(request.POST or None)
    if form.is_valid():
        days = form.cleaned_data["days"]
        expires_at = timezone.now() + timedelta(days=days) if days else None
        role = Role(form.cleaned_data["role"])
        # "Invite your players" is one tap, so a second shows the link that the first made.
        if not (is_htmx(request) and any(each.role == role for each in joining.open_invites(seat))):
            joining.make_invite(seat, role, expires_at)
        address = reverse("members", args=[seat.campaign.id])
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    invites = joining.open_invites(seat) if seat.actor.is_gm else []
    asks_to_remove = request.GET.get("part") == "removal"
    leaving = seat.see(Member.stored_as, request.GET.get("member", "")) if asks_to_remove else None
    return page(
        request,
        seat,
        "campaigns/members.html",
        members=[seat.play.show(member) for member in seat.play.all(Member)],
        invites=[_shareable(request, invite) for invite in invites],
        form=form,
        leaving=leaving,
    )


@require_POST
@seated
def revoke_invite(request: HttpRequest, seat: Seat, invite_id: str) -> HttpResponse:
    joining.revoke_invite(seat, invite_id)
    return redirect("members", seat.campaign.id)


def _shareable(request: HttpRequest, invite: Invite) -> Json:
    url = link_for_others(request, invite.get_absolute_url())
    return {
        "invite": invite,
        "url": url,
        "qr": segno.make(url, micro=False).svg_data_uri(scale=4, light="#fff"),
        "only_here": is_loopback(urlsplit(url).hostname or ""),
    }
