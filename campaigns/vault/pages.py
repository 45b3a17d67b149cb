from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.vault import exporting, importing
from campaigns.views.pages import page, refused, seated
from campaigns.views.policy import takes_imports
from rules.alphabet import alphabetical
from rules.errors import Problem


@takes_imports
@require_http_methods(["GET", "POST"])
@seated
def import_vault(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Choosing a file previews it, and the preview's button imports it."""
    importing.require_importer(seat)
    if request.method == "GET":
        return page(request, seat, "vault/import.html")
    try:
        preview = importing.read_vault(request.FILES.get("file"))
        if "confirmed" not in request.POST:
            importing.check_pages(seat, preview)
            notes = sorted(preview.vault.notes, key=lambda each: alphabetical(each.folder))
            folders = [(name, [*some]) for name, some in groupby(notes, lambda each: each.folder)]
            return page(request, seat, "vault/preview.html", preview=preview, folders=folders)
        count = len(importing.import_vault(seat, preview, key=idempotency_key(request)))
    except Problem as problem:
        return refused(request, problem)
    said = ngettext(
        "%(count)d page is imported. It is hidden until you show it.",
        "%(count)d pages are imported. They are hidden until you show them.",
        count,
    )
    messages.success(request, said % {"count": count})
    return HttpResponseClientRedirect(reverse("notebook", args=[seat.campaign.id]))


@require_GET
def export_vault(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return exporting.export_vault(seat_at(request, campaign_id))
