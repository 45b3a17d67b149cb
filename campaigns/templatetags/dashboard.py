"""Filters for a game's dashboard."""

from collections.abc import Container, Iterable

from django import template

from rules.visibility import Seen

register = template.Library()


@register.filter
def among(sheets: Iterable[Seen], ids: Container[str]) -> list[Seen]:
    """Sorts one page of the cast into a game's own groups."""
    return [sheet for sheet in sheets if sheet.id in ids]
