"""Tags that draw a form's controls, and a record's fields edited in place."""

import json
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.forms.controls import Control
from campaigns.forms.shapes import Shape, shape_in
from campaigns.play.access import Seat
from campaigns.regions.fragments import drawn_once
from campaigns.templatetags.display import first_of
from rules.common.editing import check_marks, check_writable
from rules.errors import Problem
from rules.fields import Json, Options, Refers
from rules.paths import ABSENT, reach
from rules.preparing.sheet_approval import is_a_draft
from rules.sheets import Sheet
from rules.visibility import Seen

register = template.Library()


@register.simple_tag
def control(control: Control | str, label: str = "", placeholder: str = "") -> str:
    """One of a form's controls, with its label, hint and errors."""
    if not isinstance(control, Control):
        return ""  # The button that opened the form has settled this one.
    context = {"control": control, "label": label or control.label, "placeholder": placeholder}
    return render_to_string(f"forms/widgets.html#{control.shape.widget}", context)


@register.simple_tag
def chips(control: Control | str, label: str = "", *, presume: bool = False) -> str:
    """A choice laid out in full, to be made in one tap. `presume` picks a lone one."""
    if not isinstance(control, Control):
        return ""
    if presume and not control.value and len(control.options) == 1:
        control = replace(control, given=control.options[0].value)
    context = {"control": control, "label": label or control.label}
    return render_to_string("forms/widgets.html#chips", context)


@register.simple_tag(takes_context=True)
def field(
    context: Context,
    record: Seen,
    dotted: str,
    key: str = "",
    label: str = "",
    css: str = "",
    placeholder: str = "",
) -> SafeString:
    """A record's field: edited in place by those who may, and plain text for the rest.

    `key` picks one value out of a mapping, such as a skill by its name.
    """
    seat: Seat = context["seat"]
    path = [*dotted.split("."), *([str(key)] if key else [])]
    seen = _values_of(context, record)
    value = reach(seen, path)
    if value is ABSENT:
        return SafeString()
    shape = _shape_of(context, record).at(path)
    prefix = "-".join([record.id, *path])
    # In place, a choice is a compact list and not a row of chips.
    control = Control(
        seat.play, replace(shape, required=False), "value", value, prefix=prefix, around=seen
    )
    where = [seat.campaign.id, record.stored_as, record.id]
    writable = may_write(seat, record, path[0], shape)
    given = {"label": label, "css": css, "placeholder": placeholder, "writable": writable}

    def draw() -> SafeString:
        values = given | {
            "control": control,
            "label": label or control.label,
            "url": reverse("edit-in-dialog" if shape.compound else "edit-in-place", args=where),
            "path": json.dumps(path),
            "was": json.dumps(value),
            "campaign": seat.campaign,
        }
        return first_of(context.new(values), "forms/field.html")

    if _stands_alone(shape):
        declared = shape.widget, shape.title, shape.default, shape.choices, control.lowest
        return drawn_once((where, record.model.__qualname__, path, value, given, declared), draw)
    return draw()


@register.simple_tag(takes_context=True)
def edit_button(context: Context, record: Seen, name: str, label: str) -> str:
    """Opens the form for a list or a mapping that the page draws in its own way."""
    seat: Seat = context["seat"]
    if not may_write(seat, record, name):
        return ""
    return format_html(
        '<button type="button" class="small" hx-get="{}?{}" hx-target="#dialog-body" '
        'aria-haspopup="dialog">{}</button>',
        reverse("edit-in-dialog", args=[seat.campaign.id, record.stored_as, record.id]),
        urlencode({"path": json.dumps([name])}),
        label,
    )


@register.filter
def own_fields(sheet: Seen) -> list[str]:
    """The fields that a game adds to a sheet."""
    return [name for name in sheet.model.model_fields if name not in Sheet.model_fields]


def _stands_alone(shape: Shape) -> bool:
    """Its control reads nothing but its own value: no other field, and no other record."""
    looks_around = shape.compound or shape.trait(Options) or shape.trait(Refers)
    return not looks_around and shape.widget != "picture"


def _values_of(context: Context, record: Seen) -> Json:
    """Worked out once for all the fields that a template draws."""
    kept: dict[Any, Any] = context.render_context.dicts[0]
    if record not in kept:
        kept[record] = record.json()
    values: Json = kept[record]
    return values


def _shape_of(context: Context, record: Seen) -> Shape:
    kept: dict[Any, Any] = context.render_context.dicts[0]
    if record.model not in kept:
        kept[record.model] = shape_in(context["seat"].play, record.model)
    shape: Shape = kept[record.model]
    return shape


def may_write(seat: Seat, record: Seen, name: str, part: Shape | None = None) -> bool:
    if not record.editable:
        return False
    try:
        new = is_a_draft(seat.play, record.id)
        check_writable(seat.play, record.model, name, new=new)
        check_marks(seat.play, part.traits if part else (), name, name, new=new)
    except Problem:
        return False
    return True
