"""One view for every action: its form, its odds, and its outcome."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import retarget, trigger_client_event

from campaigns.actions.forms import given_to, odds_so_far, params_shape
from campaigns.forms.audience import audience_choice
from campaigns.forms.dialog import Dialog, given_values
from campaigns.forms.shapes import Shape, shape_of
from campaigns.log.reading import as_seen
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, page, seated
from campaigns.views.policy import by_action, counts_against, unless_previewed
from rules.actions import Action, Envelope
from rules.campaign import Scene
from rules.common.posts import post
from rules.common.scenes import as_on_the_pages
from rules.errors import Problem
from rules.fields import Options
from rules.log import LogEntry
from rules.records import Prompt


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def act(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    action = as_on_the_pages(seat.game.action(name))
    action.check_role(seat.actor)
    shape = params_shape(request, seat, action).joined(_envelope(seat, action))
    dialog = Dialog(request, seat, shape, given_to(request, shape, action.params))
    if not dialog.sent:
        dialog.presume_lone_choices()
    else:
        try:
            entry = perform(seat, action, dialog.checked_values(), key=idempotency_key(request))
            return outcome(request, seat, action, entry)
        except Problem as problem:
            dialog.problem = problem
    audience = audience_choice(seat.play, action, dialog.values)
    dialog.values["audience"] = audience.chosen
    if control := dialog.shape.children.get("audience"):
        offered = (*control.traits, Options(lambda play, values: audience.options))
        dialog.shape = dialog.shape.joined({"audience": replace(control, traits=offered)})
    title, button = action.params.captions(dialog.values) or (_(action.title), _(action.button))
    return dialog.draw(
        title=title,
        button=button,
        fields=_templates(seat, action),
        action=action,
        odds=None if dialog.problem else odds_so_far(seat, action, dialog.values),
        audience=audience,
    )


@counts_against(by_action)
@require_POST
@seated
def act_at_once(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """A button that needs no form."""
    action = as_on_the_pages(seat.game.action(name))
    body = given_values(request)
    if audience := request.POST.get("audience"):
        body["audience"] = audience
    entry = perform(seat, action, body, key=idempotency_key(request))
    return outcome(request, seat, action, entry)


def outcome(
    request: HttpRequest, seat: Seat, action: Action[Any, Any], entry: LogEntry | None
) -> HttpResponse:
    """A roll is shown where it was made, with whatever it now asks of the roller."""
    if entry is None:
        return done(_("Nothing changed."))
    seen = as_seen(seat, entry)
    if seen.quiet or (seen.action == post.name and not seen.rolls):  # too long for a toast
        return done()
    if not (action.rolls or entry.rolls):
        return done(seen.text)
    prompts = _prompts_of(seat, entry.seq) if entry.changes else []  # A wait is a stored change.
    if not (entry.rolls or prompts or (entry.carried_out and action.result.is_outcome)):
        return done(seen.text)
    response = page(request, seat, "forms/outcome.html", entry=seen, prompts=prompts)
    # htmx looks for a new target from the button, which the stream may have taken away by now.
    if request.headers.get("HX-Target") != "dialog-body":
        retarget(response, "#dialog-body")
    return trigger_client_event(response, "changed")


@require_GET
@seated
def open_prompts(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    """Keeps an outcome up to date, as others answer what it asked."""
    return page(request, seat, "parts/prompts.html", prompts=_prompts_of(seat, seq))


def _prompts_of(seat: Seat, seq: int) -> list[Prompt]:
    return [prompt for prompt in seat.play.prompts() if prompt.entry == seq]


def _envelope(seat: Seat, action: Action[Any, Any]) -> dict[str, Shape]:
    fields = shape_of(Envelope).children
    audience = fields["audience"]
    shapes = {"note": fields["note"].tucked_away, "audience": audience.tucked_away}
    if action.name == post.name and seat.actor.is_gm and len(seat.play.all(Scene)) > 1:
        hint = _("With none, it goes to its speaker's scene, or else the current one.")
        shapes["scene"] = replace(fields["scene"], hint=hint)
    if action.rolls:
        shapes["audience"] = audience
        if seat.actor.is_gm or seat.play.campaign.settings.typed_dice:
            shapes["dice"] = fields["dice"].tucked_away
    return shapes


def _templates(seat: Seat, action: Action[Any, Any]) -> list[str]:
    name = action.name.rpartition("/")[2]
    return [f"{folder}/actions/{name}.html" for folder in (seat.game.key, "any_game")]
