"""Turns numbers into the coordinates of an SVG line chart."""

from collections.abc import Sequence

from django import template

register = template.Library()

WIDTH, HEIGHT = 1000, 100


@register.simple_tag
def chart_box() -> str:
    """The `viewBox` that the other tags draw in."""
    return f"0 0 {WIDTH} {HEIGHT}"


@register.simple_tag
def chart_y(value: int, low: int, high: int) -> str:
    """How far down a value is, with `high` at the top and `low` at the bottom."""
    return f"{HEIGHT * (high - value) / (high - low):.1f}"


@register.simple_tag
def chart_points(values: Sequence[int], low: int, high: int) -> str:
    """A polyline's `points`: two values or more, evenly spaced from left to right."""
    steps = len(values) - 1
    points = (f"{WIDTH * n // steps},{chart_y(each, low, high)}" for n, each in enumerate(values))
    return " ".join(points)
