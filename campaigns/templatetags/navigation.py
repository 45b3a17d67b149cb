"""A campaign's places: tabs on a laptop, and a bar at the bottom of a phone."""

from collections.abc import Iterator
from typing import NamedTuple

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.regions.registry import region
from campaigns.regions.touched import field_of
from campaigns.views.cast import LISTED_BY
from rules.campaign import Scene
from rules.fields import Json
from rules.sheets import Sheet

register = template.Library()

IN_THE_BAR = 4  # and More
ON_A_LAPTOP = 6


class Place(NamedTuple):
    key: str  # what `current_place` gives there
    title: str
    icon: str
    url: str
    shortcut: str = ""


@register.simple_tag(takes_context=True)
def current_place(context: Context) -> str:
    """The first step of the address within the campaign, a game's page, or an open sheet's id."""
    path, table = context["request"].path, context["campaign"].get_absolute_url()
    if not path.startswith(table):
        return str(context.get("open_sheet", "elsewhere"))
    return str(path.removeprefix(table).removeprefix("pages/").partition("/")[0] or "table")


@region("places", "campaigns/places.html")
def places(seat: Seat, here: str) -> Json:
    found = list(_places(seat))
    return {
        "here": here,
        "always": found[:IN_THE_BAR],
        "if_there_is_room": found[IN_THE_BAR:ON_A_LAPTOP],
        "more": found[ON_A_LAPTOP:],
    }


def _places(seat: Seat) -> Iterator[Place]:
    """The most wanted first."""
    is_gm, campaign = seat.actor.is_gm, seat.campaign.id
    own, room = (None, None) if is_gm else _own_sheet_and_room(seat)

    def place(view: str, title: str, icon: str, shortcut: str = "") -> Place:
        return Place(view, title, icon, reverse(view, args=[campaign]), shortcut)

    def of_the_game(*, foremost: bool) -> Iterator[Place]:
        for page in seat.game.pages:
            if page.foremost == foremost and (is_gm or not page.gm_only):
                url = reverse("game-page", args=[campaign, page.slug])
                yield Place(page.slug, _(page.title), page.icon, url, page.shortcut)

    table, cast = place("table", _("Table"), "story", "t"), place("cast", _("Cast"), "people", "c")
    yield table._replace(url=f"{table.url}?scene={room}") if room else table
    yield place("scenes", _("Scenes"), "door")
    if is_gm:
        yield place("dashboard", _("Dashboard"), "bell", "d")
    else:
        yield Place(own, _("Sheet"), "person", reverse("sheet", args=[own])) if own else cast
    yield from of_the_game(foremost=True)
    yield place("notebook", _("Notebook"), "notebook")
    yield from of_the_game(foremost=False)
    if is_gm or own:
        yield cast
    if seat.game.library:
        yield place("library", _("Library"), "library")
    yield place("tables", _("Random tables"), "die")
    yield place("sessions", _("Sessions"), "calendar")
    yield place("pictures", _("Pictures"), "picture")
    yield place("members", _("Members"), "at")
    yield place("rules", _("Rules"), "scroll")
    yield place("odds", _("Odds"), "chart")
    if is_gm:
        yield place("settings", _("Settings"), "sliders")
    yield place("save-story", _("Save the story"), "scroll")


def _own_sheet_and_room(seat: Seat) -> tuple[str | None, str | None]:
    """For a player with one character. With more, Cast lists theirs first."""
    seat.play.depends_on(*LISTED_BY, field_of(Sheet.stored_as, "scene"))
    owned = seat.campaign.characters.filter(owner=seat.actor.id, deleted_at=None)
    rows = list(owned.values_list("id", "data__scene")[:2])
    if len(rows) != 1:
        return None, None
    own, where = rows[0]
    room = seat.play.find(Scene, where and str(where))
    return own, room.id if room and room.sight(seat.actor) else None
