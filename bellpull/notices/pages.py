from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from bellpull.notices import devices
from bellpull.notices.choices import NoticeChoices, choices_of, save_choices
from bellpull.notices.timing import DIGEST_TIME
from bellpull.notices.web_push import public_key
from campaigns.notices.reasons import Reason
from campaigns.play.access import account_of
from rules.errors import Invalid
from rules.fields import Json
from rules.validation import parse

PAPER = "#f4ecdc"


@require_http_methods(["GET", "POST"])
@never_cache
def choices(request: HttpRequest) -> HttpResponse:
    me, fault = account_of(request), None
    values = (
        _posted(request) if request.method == "POST" else choices_of(me).model_dump(mode="json")
    )
    if request.method == "POST":
        try:
            save_choices(me, parse(NoticeChoices, values))
        except Invalid as found:
            fault = found
        else:
            messages.success(request, _("Your choices are saved."))
            return redirect("notices")
    this = devices.this_device(request)
    context = {
        "values": values,
        "fault": fault,
        "places": [(p.campaign, values["campaigns"].get(p.campaign_id, ())) for p in me.places()],
        "reasons": Reason.choices,
        "zone": str(me.zone).replace("_", " "),
        "digest_time": DIGEST_TIME,
        "sends_email": settings.SENDS_EMAIL,
        "push_key": public_key(),
        "this_device": this,
        "other_devices": me.devices.count() - bool(this),
    }
    return render(request, "notices/choices.html", context)


def _posted(request: HttpRequest) -> Json:
    sent = request.POST
    return {
        "quiet_from": sent.get("quiet_from") or None,
        "quiet_until": sent.get("quiet_until") or None,
        "digest": "digest" in sent,
        "discord_id": sent.get("discord_id", ""),
        "campaigns": {each: sent.getlist(f"reasons-{each}") for each in sent.getlist("campaign")},
    }


@require_POST
def device(request: HttpRequest) -> HttpResponse:
    """Takes this browser's subscription, or forgets it, or all of the others."""
    sent = request.POST
    if "endpoint" in sent:
        devices.subscribe(request, *(sent.get(each, "") for each in ("endpoint", "p256dh", "auth")))
        return HttpResponse(status=204)
    if "others" in sent:
        devices.forget_others(request)
    else:
        devices.forget(request)
    return redirect("notices")


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put Bellpull on its home screen."""
    icons = [
        {
            "src": static(f"app/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    about = {
        "name": "Bellpull",
        "description": _("A campaign manager with live character sheets."),
        **dict.fromkeys(("id", "start_url", "scope"), reverse("home")),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")
