"""Lays areas out as an SVG map: in a ring, so that no path runs under an area."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import cos, pi, sin
from typing import Generic, Protocol, TypeVar

from django import template

register = template.Library()

T = TypeVar("T")

WIDTH, HEIGHT = 150, 68  # of an area, as the template draws it
MARGIN = 4
TOKEN_PITCH = 27
MOST_TOKENS = 5
LONGEST_LABEL = 19


class Area(Protocol):
    name: str
    adjacent: list[str]  # by name; each of those lists this one too


@dataclass(frozen=True)
class Spot(Generic[T]):
    label: str
    x: int
    y: int
    tokens: list[tuple[int, T]]  # each with its offset from the middle
    more: int  # how many tokens didn't fit


@dataclass(frozen=True)
class Chart(Generic[T]):
    view: str  # the SVG's viewBox
    spots: list[Spot[T]]
    paths: list[tuple[Spot[T], Spot[T]]]


@register.simple_tag(name="area_map")
def chart(areas: Sequence[Area], standing: Mapping[str, list[T]]) -> Chart[T]:
    """`{% area_map areas standing as chart %}`, where `standing` has the tokens by area's name."""
    order = _walk(areas)
    across, down = max(33 * len(order), 110), max(22 * len(order), 70)
    spots = {}
    for index, name in enumerate(order):
        angle = pi * (2 * index - 1) / len(order)
        x, y = round(across * sin(angle)), round(-down * cos(angle))
        spots[name] = _spot(name, x, y, standing.get(name, []))
    paths = [(spots[a.name], spots[b]) for a in areas for b in a.adjacent if a.name < b]
    xs, ys = [s.x for s in spots.values()], [s.y for s in spots.values()]
    left, top = min(xs) - WIDTH // 2 - MARGIN, min(ys) - HEIGHT // 2 - MARGIN
    width, height = max(xs) - min(xs) + WIDTH + 2 * MARGIN, max(ys) - min(ys) + HEIGHT + 2 * MARGIN
    return Chart(f"{left} {top} {width} {height}", list(spots.values()), paths)


def _walk(areas: Sequence[Area]) -> list[str]:
    """Depth first, so that neighbours tend to sit side by side."""
    adjacent = {area.name: area.adjacent for area in areas}
    order: list[str] = []
    unvisited = list(adjacent)[::-1]
    while unvisited:
        if (name := unvisited.pop()) not in order:
            order.append(name)
            unvisited += adjacent[name][::-1]
    return order


def _spot(name: str, x: int, y: int, here: list[T]) -> Spot[T]:
    shown = here if len(here) <= MOST_TOKENS else here[: MOST_TOKENS - 1]
    first = -TOKEN_PITCH * (min(len(here), MOST_TOKENS) - 1) // 2
    tokens = [(first + TOKEN_PITCH * index, each) for index, each in enumerate(shown)]
    label = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
    return Spot(label, x, y, tokens, len(here) - len(shown))
