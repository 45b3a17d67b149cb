"""Tags that draw a button for an action, or make one of your own perform it."""

import json
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from campaigns.play.access import Seat
from rules import engine
from rules.actions import Action
from rules.errors import Invalid, Problem
from rules.fields import Json
from rules.records import Answer
from rules.visibility import Seen

register = template.Library()


@register.inclusion_tag("forms/button.html", takes_context=True)
def act(
    context: Context,
    name: str,
    label: str = "",
    /,
    *,
    at_once: bool = False,
    always: bool = False,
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
    rules would refuse. Finding that out runs the rule, so say `always` if it hardly ever would.
    `include` names page controls to take along, such as "#selection". `shortcut` is its key.
    """
    seat: Seat = context["seat"]
    action = seat.game.action(name)
    if not action.allows(seat.actor):
        return {}
    given = _addressed(context, {**(params or {}), **given})
    obstacle = None if always else engine.obstacle(seat.play, action, given)
    return {
        "url": reverse("act-at-once" if at_once else "act", args=[seat.campaign.id, name]),
        "values": json.dumps({"form-given": json.dumps(given)}),
        "label": label or gettext(action.title),
        # A form can still put its input right.
        "reason": obstacle.detail
        if obstacle and (at_once or not isinstance(obstacle, Invalid))
        else "",
        "chance": _chance(seat, action, given) if at_once and not (always or obstacle) else None,
        "at_once": at_once,
        "css": css,
        "include": include,
        "confirm": confirm,
        "spoken": spoken,
        "shortcut": shortcut,
    }


@register.inclusion_tag("forms/button.html", takes_context=True)
def answer_button(context: Context, answer: Answer, *, first: bool, theirs: bool = False) -> Json:
    """A GM's list of what waits on others can be long, so those are not tried first."""
    return act(
        context,
        answer.action,
        answer.label,
        at_once=answer.complete,
        always=theirs,
        css="small primary" if first and not theirs else "small",
        params=answer.params,
    )


@register.simple_tag(takes_context=True)
def opens(context: Context, name: str, /, params: Json | None = None, **given: Any) -> SafeString:
    """Attributes that make a button of your own open an action's form."""
    url = reverse("act", args=[context["campaign"].id, name])
    return _dialog_attributes(url, _addressed(context, {**(params or {}), **given}))


@register.simple_tag(takes_context=True)
def does(context: Context, name: str, /, **given: Any) -> SafeString:
    """Attributes that make a button do an action at once. Unlike `act`, it isn't tried first."""
    return format_html(
        'hx-post="{}" hx-vals="{}" hx-target="#dialog-body"',
        reverse("act-at-once", args=[context["campaign"].id, name]),
        json.dumps({"form-given": json.dumps(_addressed(context, given))}),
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


def _addressed(context: Context, given: Json) -> Json:
    """A page's `envelope` is the scene and audience of every action on it, so none can forget."""
    return {**(context.get("envelope") or {}), **given}


def _chance(seat: Seat, action: Action[Any, Any], given: Json) -> Fraction | None:
    if action.odds_rule is None:
        return None
    try:
        return engine.odds(seat.play, action, given).chance
    except Problem:
        return None


def _dialog_attributes(url: str, given: Json) -> SafeString:
    query = urlencode({"form-given": json.dumps(given)})
    return format_html('hx-get="{}?{}" hx-target="#dialog-body" aria-haspopup="dialog"', url, query)
