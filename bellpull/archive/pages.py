from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from bellpull.archive.exporting import export_campaign
from bellpull.archive.importing import import_campaign, progress_of
from campaigns.play.access import account_of, seat_at
from campaigns.views.pages import refused
from campaigns.views.policy import takes_imports
from rules.errors import Problem


@require_GET
def export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return export_campaign(seat_at(request, campaign_id))


@takes_imports
@require_http_methods(["GET", "POST"])
def importer(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "data/import_campaign.html")
    try:
        imported = import_campaign(account_of(request), request.FILES.get("file"))
    except Problem as problem:
        return refused(request, problem)
    said = _("The campaign is here. Invite the group, then choose each sheet's player.")
    messages.success(request, said)
    return HttpResponseClientRedirect(reverse("cast", args=[imported.seat.campaign.id]))


@require_GET
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse(progress_of(account_of(request)))
