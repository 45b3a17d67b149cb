"""Pages to look things up in: the rules, and the odds of any dice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.views.decorators.http import conditional_page, require_GET, require_safe

from campaigns.house_rules.pages import with_house_rules
from campaigns.play.access import Seat
from campaigns.text.markdown import render_manual
from campaigns.views.pages import page, seated
from rules import dice
from rules.common.house_rules import history, house_rules_of
from rules.errors import Invalid
from rules.fields import Json
from rules.games import GAMES

MOST_BARS = 120
MOST_ROWS = 1000


@require_GET
@seated
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    text, sections = render_manual(f"{seat.game.rules_text}\n\n{dice.MANUAL}")
    changes = []
    if seat.game.house_rules:
        text, changes = with_house_rules(text, house_rules_of(seat.play)), list(history(seat.play))
    return page(
        request, seat, "campaigns/rules.html", text=text, sections=sections, changes=changes
    )


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    chance: Fraction
    height: str  # as a percentage of the tallest


@require_GET
@seated
def odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    expression = request.GET.get("expression", "").strip() or "2d6"
    try:
        context = _odds(expression)
    except Invalid as fault:
        context = {"fault": fault.detail}
    return page(request, seat, "campaigns/odds.html", expression=expression, **context)


def _odds(expression: str) -> Json:
    totals = dice.distribution(expression)
    outcomes = list(totals.outcomes())
    at_least = list(accumulate(chance for _value, chance in reversed(outcomes)))[::-1]
    rows = [(*outcome, tail) for outcome, tail in zip(outcomes, at_least, strict=True)]
    return {
        "success": dice.success_chance(expression),
        "mean": float(totals.mean),
        "bars": _bars(outcomes),
        "rows": rows[:MOST_ROWS],
        "rows_left_out": max(len(rows) - MOST_ROWS, 0),
    }


def _bars(outcomes: list[tuple[int, Fraction]]) -> list[Bar]:
    """Evenly spaced, so that a total which can't come up shows as a gap."""
    low, high = outcomes[0][0], outcomes[-1][0]
    width = (high - low) // MOST_BARS + 1
    chances = [Fraction(0)] * ((high - low) // width + 1)
    for value, chance in outcomes:
        chances[(value - low) // width] += chance
    tallest = max(chances)
    return [
        Bar(start, min(start + width - 1, high), chance, f"{float(chance / tallest):.2%}")
        for start, chance in zip(range(low, high + 1, width), chances, strict=True)
    ]


@login_not_required
@require_safe
@conditional_page
def game_styles(request: HttpRequest) -> HttpResponse:
    """Each game's style.css, which lives with its templates."""
    styles = "\n".join(_style(key) for key in GAMES)
    return HttpResponse(styles, "text/css; charset=utf-8", headers={"Cache-Control": "no-cache"})


@cache
def _style(game: str) -> str:
    try:
        return render_to_string(f"{game}/style.css")
    except TemplateDoesNotExist:
        return ""
