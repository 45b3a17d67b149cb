"""Nobody needs a notice of what they are looking at."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.play.access import Seat
from campaigns.transactions import writing
from campaigns.views.pages import seated
from campaigns.views.policy import counts_against, nothing

LOOKING_FOR = timedelta(seconds=75)  # A page in view says so once a minute.


@counts_against(nothing)
@require_POST
@seated
def looking(request: HttpRequest, seat: Seat) -> HttpResponse:
    until = None if "left" in request.POST else timezone.now() + LOOKING_FOR
    with writing():
        seat.campaign.memberships.filter(account=seat.actor.id).update(looking_until=until)
    return HttpResponse(status=204)
