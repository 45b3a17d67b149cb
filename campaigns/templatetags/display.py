"""Tags that show things. They are built in, so templates needn't load them."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from campaigns.play.access import Seat
from campaigns.play.prompts import is_own
from campaigns.text import markdown
from campaigns.text.right_to_left import html_in_order
from rules.campaign import Member
from rules.dice import Roll
from rules.fields import Json
from rules.records import Prompt
from rules.sheets import Sheet
from rules.text import number
from rules.visibility import Seen

register = template.Library()

register.filter("markdown", markdown.render)
register.filter("markdown_line", markdown.render_line)
register.filter("in_order", html_in_order, is_safe=True)

PIPS = {
    1: "e",
    2: "cg",
    3: "ceg",
    4: "acgi",
    5: "acegi",
    6: "acdfgi",
}
# The nine places on a face, row by row.
PLACES = dict(zip("abcdefghi", [(x, y) for y in (10, 18, 26) for x in (10, 18, 26)], strict=True))
OUTLINES = {
    4: "18,1 35,33 1,33",
    8: "18,1 35,18 18,35 1,18",
    10: "18,1 35,20 18,35 1,20",
    12: "18,1 35,14 29,34 7,34 1,14",
}
HEXAGON = "18,1 33,9.5 33,26.5 18,35 3,26.5 3,9.5"


@register.filter
def percent(chance: Fraction | str) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    exact = Fraction(chance) * 100
    if 0 < exact < Fraction(1, 10):
        return "<0.1%"
    if Fraction(999, 10) < exact < 100:
        return ">99.9%"
    return f"{float(exact):.1f}".removesuffix(".0") + "%"


@register.filter
def fraction(chance: Fraction) -> str:
    """Nothing, if it is too long to mean much to a reader."""
    return str(chance) if 1 < chance.denominator < 10**9 else ""


@register.filter
def minus(value: object) -> object:
    """A number with a real minus sign."""
    return number(value) if isinstance(value, int) else value


@register.simple_tag(takes_context=True)
def die(context: Context, sides: int, value: int, kept: bool = True, mark: str = "") -> SafeString:
    """`mark` adds a class: "hit" fills the die in, and "near" lights it up."""
    if context.get("dice_as_text"):
        return format_html("{} " if kept else "({}) ", value)
    return _drawn_die(get_language(), sides, value, kept, mark)


@register.simple_tag(takes_context=True)
def dice_of(context: Context, roll: Roll) -> SafeString:
    if context.get("dice_as_text") or not roll.dice:
        return format_html("<small>{}</small>", roll.working)
    marks = ("fate" if each.fate else "hit" if each.hit else "" for each in roll.dice)
    drawn = (
        die(context, d.sides, d.value, d.kept, m) for d, m in zip(roll.dice, marks, strict=True)
    )
    return mark_safe("".join(drawn))


@lru_cache(maxsize=4096)
def _drawn_die(language: str, sides: int, value: int, kept: bool, mark: str) -> SafeString:
    face = {
        "sides": sides,
        "value": value,
        "kept": kept,
        "mark": mark,
        "pips": [PLACES[place] for place in PIPS[value]] if sides == 6 else None,
        "outline": OUTLINES.get(sides, HEXAGON),
    }
    return render_to_string("parts/die.html", face)


@register.inclusion_tag("parts/meter.html")
def meter(label: str, value: int, limit: int, tone: str = "") -> Json:
    share = min(max(value, 0) / limit, 1) if limit > 0 else int(value > 0)
    return {"label": label, "value": value, "limit": limit, "tone": tone, "width": f"{share:.0%}"}


@register.inclusion_tag("parts/meter.html", takes_context=True)
def gauge(
    context: Context, label: str, record: Seen, value_field: str, limit_field: str, tone: str = ""
) -> Json:
    """A meter of two of a record's fields, which are edited in place."""
    drawn = meter(label, getattr(record, value_field), getattr(record, limit_field), tone)
    fields = {"value_field": value_field, "limit_field": limit_field}
    return drawn | fields | {"record": record, "seat": context["seat"]}


@register.simple_tag
def icon(name: str) -> SafeString:
    """One of those in static/icons.svg. It helps the eye, so give it words as well."""
    address = static("icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', address, name
    )


@register.inclusion_tag("parts/portrait.html")
def portrait(sheet: Any, size: str = "") -> Json:
    return {"sheet": sheet, "size": size}


@register.simple_tag(takes_context=True)
def game_part(context: Context, name: str, **extra: Any) -> SafeString:
    """The game's own template of this name, or else the plain one in templates/any_game/."""
    with context.push(**extra):
        return first_of(context, f"{context['campaign'].game}/{name}.html", f"any_game/{name}.html")


@register.filter
def name_of(seat: Seat, account_id: str) -> str:
    member = seat.play.member(account_id)
    return member.username if member else ""


@register.filter
def player_of(seat: Seat, sheet: Seen) -> str:
    """Nobody, for the GM's own cast."""
    player = seat.play.players.get(sheet.owner)
    return player.username if player else ""


@register.filter
def is_theirs(prompt: Prompt, seat: Seat) -> bool:
    return not is_own(seat, prompt)


@register.filter
def is_played(sheet: Seen, seat: Seat) -> bool:
    seat.play.depends_on(Member.stored_as)
    return seat.play.is_player_character(seat.play.get(Sheet, sheet.id))


def first_of(context: Context, *names: str) -> SafeString:
    assert context.template is not None
    return mark_safe(context.template.engine.select_template(list(names)).render(context))
