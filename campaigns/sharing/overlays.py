"""A character or the party, live, on a clear background for streaming software."""

from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campaigns.play.access import Seat
from campaigns.sharing.public import OVERLAY, PARTY, embedded_portraits, open_link
from campaigns.views.pages import page
from rules.sheets import Sheet

MOST_SHOWN = 16


@login_not_required
@require_safe
@xframe_options_exempt  # It has no buttons, and needs no sign-in.
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
@cache_control(private=True, no_cache=True)
def overlay(request: HttpRequest, campaign_id: str, who: str, code: str) -> HttpResponse:
    outside = open_link(campaign_id, OVERLAY, who, code)
    shown = [outside.play.show(each) for each in _sheets(outside, who)]
    cards = list(zip(shown, embedded_portraits(outside.campaign, shown), strict=True))
    response = page(request, outside, "sharing/overlay.html", public=True, cards=cards)
    response["X-Robots-Tag"] = "noindex"
    # From what it shows. The log's length would tell of secrets.
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response


def _sheets(outside: Seat, who: str) -> list[Sheet]:
    play = outside.play
    if who != PARTY:
        return [play.get(Sheet, who)]
    played = outside.campaign.characters.existing().filter(owner__in=list(play.players))
    sheets = (row.sheet for row in outside.visible(played))
    return play.in_cast_order(list(filter(play.is_player_character, sheets)))[:MOST_SHOWN]
