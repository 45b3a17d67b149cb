"""What the forms for doing an action and for requesting one share."""

from typing import Any

from django.http import HttpRequest

from campaigns.forms.dialog import given_values
from campaigns.forms.shapes import Shape, shape_of
from campaigns.play.access import Seat
from rules import engine
from rules.actions import Action, Envelope, Odds, Params
from rules.errors import Invalid, Problem
from rules.fields import Json
from rules.log import Audience


def params_shape(request: HttpRequest, seat: Seat, action: Action[Any, Any]) -> Shape:
    model: type[Params] = action.params
    so_far = given_values(request) | request.POST.dict()
    return shape_of(model).declaring(model.declared_keys(seat.play, so_far))


def given_to(request: HttpRequest, shape: Shape, params: type[Params]) -> Json:
    """The button's values, and those of any controls that it takes along from the page."""
    given = given_values(request)
    if picked := request.GET.getlist("characters"):
        given |= params.for_selection(picked)
    for field in ("character", "audience", "scene"):
        if request.GET.get(field) and (field in shape.children or field in Envelope.model_fields):
            given.setdefault(field, request.GET[field])
    # Only posts are whispered, but a roll that was meant as one must not go public.
    if str(given.get("audience")).startswith("to:"):
        given["audience"] = Audience.GM.value
    return given


def odds_so_far(seat: Seat, action: Action[Any, Any], values: Json) -> Odds | Problem | None:
    """The odds, or why the rules would refuse, or nothing while the form is unfinished."""
    if action.odds_rule is None:
        return None
    try:
        return engine.odds(seat.play, action, {k: v for k, v in values.items() if k != "dice"})
    except Invalid:
        return None
    except Problem as problem:
        return problem
