"""Tags that let people do things: fields edited in place, action buttons, live regions."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from campaigns.access import Seat
from campaigns.forms.controls import Control
from campaigns.forms.shapes import shape_of
from rules import engine
from rules.actions import Action
from rules.common.editing import check_writable
from rules.errors import Invalid, Problem
from rules.fields import Json
from rules.paths import ABSENT, reach
from rules.records import Answer
from rules.sheets import Sheet
from rules.visibility import Seen

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: Context, part: str, watch: str = "*") -> SafeString:
    """Attributes that refill an element from the partial `part` when an entry touches `watch`."""
    request = context["request"]
    query = request.GET.copy()
    query["part"] = part
    return format_html(
        'data-watch="{}" hx-get="{}?{}" hx-trigger="refresh" hx-swap="morph" '
        'hx-sync="this:queue last"',
        watch,
        request.path,
        query.urlencode(),
    )


@register.simple_tag
def control(control: Control | str, label: str = "", placeholder: str = "") -> str:
    """One of a form's controls, with its label, hint and errors."""
    if not isinstance(control, Control):
        return ""  # The button that opened the form has settled this one.
    context = {"control": control, "label": label or control.label, "placeholder": placeholder}
    return render_to_string(f"forms/widgets.html#{control.shape.widget}", context)


@register.simple_tag
def chips(control: Control | str, label: str = "") -> str:
    """A choice laid out in full, to be made in one tap."""
    if not isinstance(control, Control):
        return ""
    context = {"control": control, "label": label or control.label}
    return render_to_string("forms/widgets.html#chips", context)


@register.inclusion_tag("forms/field.html", takes_context=True)
def field(
    context: Context,
    record: Seen,
    dotted: str,
    key: str = "",
    label: str = "",
    css: str = "",
    placeholder: str = "",
) -> Json:
    """A record's field: edited in place by those who may, and plain text for the rest.

    `key` picks one value out of a mapping, such as a skill by its name.
    """
    seat: Seat = context["seat"]
    path = [*dotted.split("."), *([str(key)] if key else [])]
    seen = record.json()
    value = reach(seen, path)
    if value is ABSENT:
        return {}
    shape = shape_of(record.model).at(path)
    prefix = "-".join([record.id, *path])
    # In place, a choice is a compact list and not a row of chips.
    control = Control(
        seat.play, replace(shape, required=False), "value", value, prefix=prefix, around=seen
    )
    where = [seat.campaign.id, record.stored_as, record.id]
    return {
        "control": control,
        "label": label or control.label,
        "css": css,
        "placeholder": placeholder,
        "writable": record.editable and _writable(seat, record, path[0]),
        "url": reverse("edit-in-dialog" if shape.compound else "edit-in-place", args=where),
        "path": json.dumps(path),
        "was": json.dumps(value),
    }


@register.simple_tag(takes_context=True)
def edit_button(context: Context, record: Seen, name: str, label: str) -> str:
    """Opens the form for a list or a mapping that the page draws in its own way."""
    seat: Seat = context["seat"]
    if not (record.editable and _writable(seat, record, name)):
        return ""
    return format_html(
        '<button type="button" class="small" hx-get="{}?{}" hx-target="#dialog-body" '
        'aria-haspopup="dialog">{}</button>',
        reverse("edit-in-dialog", args=[seat.campaign.id, record.stored_as, record.id]),
        urlencode({"path": json.dumps([name])}),
        label,
    )


@register.inclusion_tag("forms/button.html", takes_context=True)
def act(
    context: Context,
    name: str,
    label: str = "",
    /,
    *,
    at_once: bool = False,
    css: str = "",
    include: str = "",
    confirm: str = "",
    spoken: str = "",
    shortcut: str = "",
    params: Json | None = None,
    **given: Any,
) -> Json:
    """A button that opens an action's form with some values given, or does it `at_once`.

    It is left out for a role that may never press it, and disabled, with the reason, while the
    rules would refuse. `include` names page controls to take along, such as "#selection".
    `shortcut` is a key that presses it.
    """
    seat: Seat = context["seat"]
    action = seat.game.action(name)
    if not action.allows(seat.actor):
        return {}
    given = {**(params or {}), **given}
    obstacle = engine.obstacle(seat.play, action, given)
    return {
        "url": reverse("act-at-once" if at_once else "act", args=[seat.campaign.id, name]),
        "values": json.dumps({"form-given": json.dumps(given)}),
        "label": label or gettext(action.title),
        # A form can still put its input right.
        "reason": obstacle.detail
        if obstacle and (at_once or not isinstance(obstacle, Invalid))
        else "",
        "chance": _chance(seat, action, given) if at_once and not obstacle else None,
        "at_once": at_once,
        "css": css,
        "include": include,
        "confirm": confirm,
        "spoken": spoken,
        "shortcut": shortcut,
    }


@register.inclusion_tag("forms/button.html", takes_context=True)
def answer_button(context: Context, answer: Answer, *, first: bool) -> Json:
    css = "small primary" if first else "small"
    return act(
        context, answer.action, answer.label, at_once=answer.complete, css=css, params=answer.params
    )


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, /, **given: Any) -> SafeString:
    """Attributes that make a button of your own open an action's form."""
    return _dialog_attributes(reverse("act", args=[context["campaign"].id, name]), given)


@register.simple_tag(takes_context=True)
def does(context: Context, name: str, /, **given: Any) -> SafeString:
    """Attributes that make a button do an action at once. Unlike `act`, it isn't tried first."""
    return format_html(
        'hx-post="{}" hx-vals="{}" hx-target="#dialog-body"',
        reverse("act-at-once", args=[context["campaign"].id, name]),
        json.dumps({"form-given": json.dumps(given)}),
    )


@register.simple_tag(takes_context=True)
def asks(context: Context, name: str, /, **given: Any) -> SafeString:
    """Attributes that make a button open the GM's form for requesting this roll."""
    return _dialog_attributes(reverse("ask", args=[context["campaign"].id, name]), given)


@register.simple_tag(takes_context=True)
def creates(context: Context, stored_as: str, /, **given: Any) -> SafeString:
    """Attributes that make a button open the form for a new record."""
    return _dialog_attributes(reverse("create", args=[context["campaign"].id, stored_as]), given)


@register.simple_tag(takes_context=True)
def deletes(context: Context, record: Seen, question: str = "") -> SafeString:
    """Attributes that make a button delete a record, after asking."""
    return format_html(
        'hx-post="{}" hx-swap="none" hx-confirm="{}"',
        reverse("delete", args=[context["campaign"].id, record.stored_as, record.id]),
        question or gettext("Remove %(name)s?") % {"name": record.title},
    )


@register.filter
def own_fields(sheet: Seen) -> list[str]:
    """The fields that a game adds to a sheet."""
    return [name for name in sheet.model.model_fields if name not in Sheet.model_fields]


def _chance(seat: Seat, action: Action[Any, Any], given: Json) -> Fraction | None:
    try:
        return engine.odds(seat.play, action, given).chance
    except Problem:
        return None


def _dialog_attributes(url: str, given: Json) -> SafeString:
    query = urlencode({"form-given": json.dumps(given)})
    return format_html('hx-get="{}?{}" hx-target="#dialog-body" aria-haspopup="dialog"', url, query)


def _writable(seat: Seat, record: Seen, name: str) -> bool:
    try:
        check_writable(seat.play, record.model, name, new=False)
    except Problem:
        return False
    return True
