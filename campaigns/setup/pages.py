"""A new campaign in one step, and its settings afterwards."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import (
    require_GET,
    require_http_methods,
)

from campaigns.play.access import Seat, account_of
from campaigns.setup.founding import found_campaign
from campaigns.views.pages import page, seated
from rules.games import GAMES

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


@require_GET
@seated
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    play = seat.play
    play.require_gm(gettext("Only the GM can change the settings."))
    return page(
        request,
        seat,
        "campaigns/settings.html",
        state=play.show(play.campaign),
        setting_paths=[
            f"settings.{name}" for name in (*seat.game.setting_names, "approve_characters")
        ],
    )
