"""What needs me."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.log.unread import unread
from campaigns.play.access import Seat, account_of, memberships
from campaigns.play.prompts import waiting_on
from campaigns.scenes.threads import owed
from campaigns.trash.restoring import deleted_campaigns
from rules.fields import Json
from rules.sheets import Sheet


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    seats = map(Seat.of, memberships(request).order_by("-joined_at"))
    places = sorted(map(_place, seats), key=lambda place: (not place["waiting"], not place["owed"]))
    context = {"places": places, "deleted": deleted_campaigns(request)}
    return render(request, "campaigns/home.html", context)


@require_safe
@never_cache
def waiting_count(request: HttpRequest) -> HttpResponse:
    """For the tab's title, and the app's badge."""
    seats = map(Seat.of, memberships(request))
    counts = {seat.campaign.id: len(waiting_on(seat)) for seat in seats}
    me = account_of(request)
    gets_notices = me.email_when_waiting or me.devices.exists()
    return JsonResponse(
        {"count": sum(counts.values()), "campaigns": counts, "notified": gets_notices}
    )


def _place(seat: Seat) -> Json:
    play, me = seat.play, seat.actor
    # A GM owns the whole supporting cast, which would crowd the page.
    mine = [s for s in play.all(Sheet) if s.owner == me.id and not me.is_gm]
    room = play.whereabouts(mine[0]) if len(mine) == 1 and mine[0].scene else None
    return {
        "seat": seat,
        "table": seat.campaign.get_absolute_url() + (f"?scene={room}" if room else ""),
        "picture": play.campaign.picture,
        "unread": unread(seat).count(),
        "waiting": waiting_on(seat),
        "owed": owed(seat),
        "characters": [play.show(sheet) for sheet in mine],
    }
