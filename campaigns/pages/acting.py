"""One view for every action: its form, its odds, and its outcome."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import retarget, trigger_client_event

from campaigns.access import Seat
from campaigns.forms.dialog import Dialog, given_values
from campaigns.forms.shapes import Shape, shape_of
from campaigns.log import as_seen
from campaigns.pages.base import done, page, seated
from campaigns.perform import idempotency_key, perform
from rules import engine
from rules.actions import Action, Envelope, Odds, Params
from rules.common.requests import RequestRoll, request_roll
from rules.errors import Invalid, Problem, Unknown
from rules.fields import Json, Mark
from rules.log import Audience, LogEntry
from rules.sheets import Sheet


@require_http_methods(["GET", "POST"])
@seated
def act(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    action = seat.game.action(name)
    action.check_role(seat.actor)
    shape = _params_shape(action).joined(_envelope(seat, action))
    dialog = Dialog(request, seat, shape, _given(request, shape, action.params))
    if request.method == "GET":
        _assume_character(seat, dialog)
    if dialog.sent:
        try:
            entry = perform(seat, action, dialog.checked_values(), key=idempotency_key(request))
            return outcome(request, seat, action, entry)
        except Problem as problem:
            dialog.problem = problem
    title, button = action.params.captions(dialog.values) or (_(action.title), _(action.button))
    return dialog.draw(
        title=title,
        button=button,
        fields=_templates(seat, action),
        action=action,
        odds=None if dialog.problem else _odds(seat, action, dialog.values),
    )


@require_POST
@seated
def act_at_once(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """A button that needs no form."""
    action = seat.game.action(name)
    entry = perform(seat, action, given_values(request), key=idempotency_key(request))
    return outcome(request, seat, action, entry)


@require_http_methods(["GET", "POST"])
@seated
def ask(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """The GM's form for requesting a roll, with everyone's chances."""
    request_roll.check_role(seat.actor)
    action = seat.game.action(name)
    if not action.requestable:
        raise Unknown(_("That is not a roll that the GM can ask for."))
    own = shape_of(RequestRoll).children
    theirs = {
        field: replace(child, required=False)
        for field, child in _params_shape(action).children.items()
        if field != "character" and not child.compound and Mark.ROLLER_CHOOSES not in child.traits
    }
    audience = shape_of(Envelope).children["audience"]
    extras = {"audience": _tucked(audience), "due": _tucked(own["due"])}
    shape = Shape("group", children={**theirs, "characters": own["characters"], **extras})
    dialog = Dialog(request, seat, shape, _given(request, shape, RequestRoll))
    params = {k: v for k, v in dialog.values.items() if k not in own}
    if dialog.sent:
        body = {k: v for k, v in dialog.values.items() if k in own}
        try:
            perform(
                seat,
                request_roll,
                body | {"action": name, "params": params},
                key=idempotency_key(request),
            )
            return done(_("Asked."))
        except Problem as problem:
            problem.fields = {k.removeprefix("params."): v for k, v in problem.fields.items()}
            dialog.problem = problem
    chosen = dialog.values.get("characters") or []
    sheets = [sheet for sheet in seat.play.all(Sheet) if sheet.id in chosen]
    return dialog.draw(
        title=_("Ask for a roll: %(what)s") % {"what": _(action.title)},
        button=_("Ask"),
        fields=["forms/ask.html"],
        others=[each for each in seat.game.askable if each is not action],
        chosen=chosen,
        chances=[(s.name, _odds(seat, action, params | {"character": s.id})) for s in sheets],
    )


def outcome(
    request: HttpRequest, seat: Seat, action: Action[Any, Any], entry: LogEntry | None
) -> HttpResponse:
    """A roll is shown where it was made, with whatever it now asks of the roller."""
    if entry is None:
        return done(_("Nothing changed."))
    seen = as_seen(seat, entry)
    if not (action.rolls or entry.rolls):
        return done(seen.text)
    prompts = [prompt for prompt in seat.play.prompts() if prompt.entry == entry.seq]
    response = page(request, seat, "forms/outcome.html", entry=seen, prompts=prompts)
    return trigger_client_event(retarget(response, "#dialog-body"), "changed")


def _params_shape(action: Action[Any, Any]) -> Shape:
    model: type[Params] = action.params
    return shape_of(model)


def _envelope(seat: Seat, action: Action[Any, Any]) -> dict[str, Shape]:
    fields = shape_of(Envelope).children
    shapes = {"note": _tucked(fields["note"]), "audience": _tucked(fields["audience"])}
    if action.rolls:
        shapes["audience"] = fields["audience"]
        if seat.actor.is_gm or seat.play.campaign.settings.typed_dice:
            shapes["dice"] = _tucked(fields["dice"])
    return shapes


def _tucked(shape: Shape) -> Shape:
    return replace(shape, traits=(*shape.traits, Mark.TUCKED))


def _given(request: HttpRequest, shape: Shape, params: type[Params]) -> Json:
    """The button's values, and those of any controls that it takes along from the page."""
    given = given_values(request)
    if picked := request.GET.getlist("characters"):
        given |= params.for_selection(picked)
    for field in ("character", "audience", "scene"):
        if request.GET.get(field) and (field in shape.children or field in Envelope.model_fields):
            given.setdefault(field, request.GET[field])
    if str(given.get("audience")).startswith("to:"):
        given["audience"] = (
            Audience.GM.value
        )  # Only posts are whispered, but it must not go public.
    return given


def _assume_character(seat: Seat, dialog: Dialog) -> None:
    """Someone with one character needn't say who is acting."""
    field = dialog.shape.children.get("character")
    if field and field.required and len(own := seat.play.controlled()) == 1:
        dialog.values.setdefault("character", own[0].id)


def _templates(seat: Seat, action: Action[Any, Any]) -> list[str]:
    return [f"{seat.game.key}/actions/{action.name.rpartition('/')[2]}.html"]


def _odds(seat: Seat, action: Action[Any, Any], values: Json) -> Odds | Problem | None:
    """The odds, or why the rules would refuse, or nothing while the form is unfinished."""
    if action.odds_rule is None:
        return None
    try:
        return engine.odds(seat.play, action, {k: v for k, v in values.items() if k != "dice"})
    except Invalid:
        return None
    except Problem as problem:
        return problem
