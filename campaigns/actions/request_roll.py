"""The GM's form for requesting a roll, with everyone's chances."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.actions.forms import given_to, odds_so_far, params_shape
from campaigns.forms.audience import audience_choice
from campaigns.forms.controls import Control
from campaigns.forms.dialog import Dialog
from campaigns.forms.shapes import Shape, shape_of
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.actions import Envelope
from rules.common.requests import RequestRoll, request_roll
from rules.errors import Problem, Unknown
from rules.fields import Mark, Option, Options
from rules.log import Audience
from rules.sheets import Sheet

OF_THE_REQUEST = ("characters", "due", "note")  # the rest are the roll's own


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def ask(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    request_roll.check_role(seat.actor)
    action, play = seat.game.action(name), seat.play
    if not action.requestable:
        raise Unknown(_("That is not a roll that the GM can ask for."))
    shape = _shape(params_shape(request, seat, action))
    if action is seat.game.everyday_roll and _lacks_choices(seat, shape):
        return redirect(
            f"{reverse('ask', args=[seat.campaign.id, 'roll'])}?{request.GET.urlencode()}"
        )
    dialog = Dialog(request, seat, shape, given_to(request, shape, RequestRoll))
    sheets = play.in_cast_order(play.all(Sheet))
    if request.method == "GET" and not dialog.values.get("characters"):
        dialog.values["characters"] = [each.id for each in play.player_characters]
    dialog.presume_lone_choices()
    params = {k: v for k, v in dialog.values.items() if k not in OF_THE_REQUEST}
    body = {k: v for k, v in dialog.values.items() if k in OF_THE_REQUEST}
    body |= {"action": name, "params": params}
    if dialog.sent:
        try:
            perform(seat, request_roll, body, key=idempotency_key(request))
            return done(_("Asked."))
        except Problem as problem:
            problem.fields = {k.removeprefix("params."): v for k, v in problem.fields.items()}
            dialog.problem = problem
    chosen = [each for each in sheets if each.id in (dialog.values.get("characters") or [])]
    everyday = action is seat.game.everyday_roll
    return dialog.draw(
        title=_("Ask for a roll") if everyday else _("Ask for: %s") % _(action.title),
        button=_("Ask"),
        fields=["forms/ask.html"],
        audience=audience_choice(play, request_roll, body),
        others=[each for each in seat.game.askable if each is not action],
        chosen=[each.id for each in chosen],
        chances=[(s.name, odds_so_far(seat, action, params | {"character": s.id})) for s in chosen],
    )


def _lacks_choices(seat: Seat, shape: Shape) -> bool:
    """As in a game of your own that has no moves yet."""
    controls = Control(seat.play, shape).controls
    return any(c.shape.required and c.shape.widget == "choice" and not c.options for c in controls)


def _shape(of_the_roll: Shape) -> Shape:
    own, envelope = shape_of(RequestRoll).children, shape_of(Envelope).children
    # The GM may leave any of these for the player to fill in.
    theirs = {
        name: _left_open(child)
        for name, child in of_the_roll.children.items()
        if name != "character" and _can_be_asked(child)
    }
    audiences = [
        Option(Audience.EVERYONE.value, Audience.EVERYONE.label),
        Option(Audience.GM.value, _("Only the roller and the GM")),
        Option(Audience.BLIND.value, Audience.BLIND.label),
    ]
    audience = replace(envelope["audience"], traits=(Options(lambda play, values: audiences),))
    ours = {
        "note": replace(envelope["note"], title=_("What for?")),
        "characters": own["characters"],
        "audience": audience.tucked_away,
        "due": own["due"].tucked_away,
    }
    return Shape("group", children=theirs | ours)


def _can_be_asked(shape: Shape) -> bool:
    is_declared = shape.widget == "group" and shape.default == {} and bool(shape.children)
    return (is_declared or not shape.compound) and Mark.NOT_REQUESTED not in shape.traits


def _left_open(shape: Shape) -> Shape:
    parts = {
        name: replace(each, default=None, nullable=True) for name, each in shape.children.items()
    }
    return replace(shape, required=shape.required and shape.widget == "choice", children=parts)
