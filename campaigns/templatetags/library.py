"""Tags for what a sheet has from the library."""

from django import template
from django.template import Context
from django.utils.html import format_html

from campaigns.play.access import Seat
from campaigns.templatetags.controls import may_write
from rules.fields import Json
from rules.library.vocabulary import vocabulary_of
from rules.visibility import Seen

register = template.Library()


@register.simple_tag(takes_context=True)
def mechanics(context: Context, thing: object) -> str:
    """What an item or an ability does, in sentences."""
    sentences = vocabulary_of(context["seat"].play).describe(thing)
    return format_html('<p class="mechanics">{}</p>', " ".join(sentences)) if sentences else ""


@register.inclusion_tag("library/add_button.html", takes_context=True)
def add_from_library(context: Context, sheet: Seen, field: str, kind: str) -> Json:
    """For whoever may edit that field."""
    seat: Seat = context["seat"]
    plural = seat.game.library_kinds[kind].plural
    shown = may_write(seat, sheet, field)
    return {
        "shown": shown,
        "campaign": seat.campaign,
        "sheet": sheet,
        "kind": kind,
        "plural": plural,
    }


@register.filter
def alone(value: str) -> list[str]:
    return [value]
