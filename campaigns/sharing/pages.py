"""For groups that stay on their own forum."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaigns.log.reading import read_entry
from campaigns.play.access import Seat
from campaigns.sharing import copying
from campaigns.sharing.markup import MARKUPS
from campaigns.sharing.public import OVERLAY, embedded_portraits, open_link, switch_links
from campaigns.views.pages import page, seated
from rules.fields import Json
from rules.log import LogEntry
from rules.sheets import Sheet
from rules.validation import parse


@require_GET
@seated
def copy(request: HttpRequest, seat: Seat) -> HttpResponse:
    given = {
        name: value for name in copying.CopyQuery.model_fields if (value := request.GET.get(name))
    }
    copies = {
        markup: copying.copy(request, seat, parse(copying.CopyQuery, given | {"markup": markup}))
        for markup in MARKUPS
    }
    return page(request, seat, "sharing/copy.html", copies=copies)


@require_POST
@seated
def switch_public_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    switch_links(seat, on="on" in request.POST)
    return redirect("settings", seat.campaign.id)


@login_not_required
@require_safe
@never_cache
def public(
    request: HttpRequest, campaign_id: str, stored_as: str, record_id: str, code: str
) -> HttpResponse:
    if stored_as == OVERLAY:  # Its code is for the overlay alone.
        raise Http404
    outside = open_link(campaign_id, stored_as, record_id, code)
    about = (
        _roll(outside, int(record_id))
        if stored_as == LogEntry.stored_as
        else _sheet(outside, record_id)
    )
    response = page(request, outside, f"sharing/public_{stored_as}.html", public=True, **about)
    response["X-Robots-Tag"] = "noindex"
    return response


def _roll(outside: Seat, seq: int) -> Json:
    entry = read_entry(outside, seq, history=False)
    in_the_open = outside.campaign.entries.known_to(outside.actor)
    theirs = in_the_open.filter(by_name=entry.by_name, seq__lte=seq).exclude(rolls=[])
    return {"entry": entry, "nth": theirs.count()}


def _sheet(outside: Seat, character_id: str) -> Json:
    record = outside.play.get(Sheet, character_id)
    sheet = outside.play.show(record)
    [image] = embedded_portraits(outside.campaign, [sheet])
    extras = record.extras(outside.play) if sheet.whole else {}
    return {"sheet": sheet, "image": image, **extras}
