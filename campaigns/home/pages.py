"""What needs me, and a new campaign in one step."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.log.unread import unread, waiting_on
from campaigns.members.joining import found_campaign
from campaigns.play.access import Seat, account_of, memberships
from campaigns.trash.restoring import deleted_campaigns, restore_campaign
from rules.fields import Json
from rules.games import GAMES
from rules.sheets import Sheet

MINUTE_SECONDS = {"live": 60, "post": 60 * 60, "gm": None}


class CampaignForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, gettext(game.name)) for key, game in GAMES.items()],
        initial=lambda: next(iter(GAMES)),
    )
    pace = forms.ChoiceField(
        label=_("How will you play?"),
        widget=forms.RadioSelect,
        initial="live",
        choices=[
            ("live", _("Live: a game minute is a real minute")),
            ("post", _("By post: a game minute is a real hour")),
            ("gm", _("By post, and time passes when the GM says so")),
        ],
    )
    typed_dice = forms.BooleanField(
        label=_("Players may roll real dice, and type them in"), required=False
    )


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    seats = map(Seat.of, memberships(request).order_by("-joined_at"))
    places = sorted(map(_place, seats), key=lambda place: not place["waiting"])
    context = {"places": places, "deleted": deleted_campaigns(request)}
    return render(request, "campaigns/home.html", context)


@require_POST
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = restore_campaign(request, campaign_id)
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url())


@require_safe
@never_cache
def waiting_count(request: HttpRequest) -> HttpResponse:
    """For the tab's title."""
    seats = map(Seat.of, memberships(request))
    return JsonResponse({"count": sum(len(waiting_on(seat)) for seat in seats)})


def _place(seat: Seat) -> Json:
    play, me = seat.play, seat.actor
    # A GM owns the whole supporting cast, which would crowd the page.
    mine = [s for s in play.all(Sheet) if s.owner == me.id and not me.is_gm]
    return {
        "seat": seat,
        "unread": unread(seat).count(),
        "waiting": waiting_on(seat),
        "characters": [play.show(sheet) for sheet in mine],
    }


@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form, "games": GAMES.values()})
    answers = form.cleaned_data
    settings = {
        "typed_dice": answers["typed_dice"],
        "minute_seconds": MINUTE_SECONDS[answers["pace"]],
    }
    values = {"name": answers["name"], "settings": settings}
    return redirect(found_campaign(account_of(request), answers["game"], values).campaign)
