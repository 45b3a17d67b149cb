"""Tags that keep a part of a page up to date."""

from collections.abc import Callable

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.regions.drawing import Drawer, gap_for
from campaigns.regions.fragments import drawn_once
from campaigns.regions.registry import Address
from campaigns.templatetags.display import first_of
from rules.fields import Json
from rules.visibility import Seen

register = template.Library()


@register.simple_tag(takes_context=True)
def region(
    context: Context,
    name: str,
    /,
    *arguments: object,
    personal: bool = True,
    element: str = "div",
    **attributes: object,
) -> SafeString:
    """An element that holds a declared region. The stream brings it again when it changes.

    Unless it is `personal`, all the players get one drawing of it, made for nobody special.
    """
    strings = tuple(str(each or "") for each in arguments)
    address = Address(name, strings, shared=not personal)
    drawn = {key.replace("_", "-"): value for key, value in attributes.items()}
    drawn["data-region"] = address
    if context.get("in_region"):
        html = gap_for(address)
    else:
        seat = context["seat"]
        drawer = context.get("drawer") or Drawer(seat.campaign)
        tree = drawer.tree(address, seat.actor)
        html, drawn["data-digest"] = tree.html, tree.digest
    return format_html("<{0}{1}>{2}</{0}>", element, flatatt(drawn), mark_safe(html))


@register.simple_tag(takes_context=True)
def card_of(context: Context, sheet: Seen, pick: bool, described: bool) -> SafeString:
    style = "pick" if pick else "described" if described else ""
    is_own = sheet.owner == context["seat"].actor.id
    attributes = {"class": "card person", "id": f"card-{sheet.id}"}
    return region(context, "card", sheet.id, style, personal=is_own, element="li", **attributes)


@register.simple_tag(takes_context=True)
def include_kept(context: Context, name: str, /, **values: object) -> SafeString:
    """Like `include … only`, with `campaign` and `is_gm` too. The same values are drawn once."""
    return apart(context, name, values, lambda alone: first_of(alone, name))


def apart(
    context: Context, name: str, values: Json, draw: Callable[[Context], SafeString]
) -> SafeString:
    campaign, values = context["campaign"], values | {"is_gm": bool(context.get("is_gm"))}
    return drawn_once(
        (name, campaign.id, values), lambda: draw(context.new(values | {"campaign": campaign}))
    )


@register.simple_tag(takes_context=True)
def live(context: Context, part: str, watch: str = "*") -> SafeString:
    """Attributes that refill an element from the partial `part` when an entry touches `watch`.

    Each open page makes a request for that, so it is for pages that few people keep open.
    """
    if context.get("in_region"):
        return SafeString()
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
