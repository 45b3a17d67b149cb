"""A page's text as HTML, for one reader."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.directory import address_of, directory_for
from campaigns.play.access import Seat
from campaigns.text import markdown
from campaigns.text.post_marks import Drawn, RollButton, Setting
from rules.errors import Problem
from rules.fields import Json
from rules.notebook.links import MOST_LINKS, Button, button_in
from rules.notebook.page import Page, pictures_named, stretches_of
from rules.notebook.secret_blocks import Piece, pieces_for
from rules.tables.table import Table, same_name
from rules.text import listed
from rules.writing import syntax
from rules.writing.checks import asked_values


class Part(NamedTuple):
    html: SafeString
    secret: int = 0  # its number among the secret blocks that this reader has
    audience: str = ""


def parts_of(seat: Seat, page: Page) -> list[Part]:
    pieces = pieces_for(page.text, seat.actor)
    pictures = tuple(drawn_pictures(seat, pictures_named(pieces)))
    parts, secrets = [], 0
    for stretch in stretches_of(pieces):
        is_secret = stretch.readers is not None
        setting = _setting(seat, stretch.words, pictures, in_secret=is_secret or page.hidden)
        html = markdown.render(stretch.words, setting)
        secrets += is_secret
        if is_secret:
            parts.append(Part(html, secrets, _audience(seat, stretch)))
        elif html:
            parts.append(Part(html))
    return parts


def drawn_pictures(seat: Seat, ids: set[str]) -> Iterator[Drawn]:
    found = seat.campaign.pictures.filter(id__in=ids).order_by("id")
    for picture, width, height in found.values_list("id", "width", "height"):
        address = reverse("picture", args=[seat.campaign.id, picture])
        yield Drawn(picture, address, width, height, larger=address)


def only_for(seat: Seat, accounts: list[str] | tuple[str, ...]) -> str:
    """In words: ada, bo and the GM."""
    players = (seat.play.players.get(each) for each in accounts)
    return listed([*sorted(each.username for each in players if each), _("the GM")])


def _audience(seat: Seat, block: Piece) -> str:
    return _("Secret: only %(names)s") % {"names": only_for(seat, block.readers or ())}


def _setting(seat: Seat, words: str, pictures: tuple[Drawn, ...], *, in_secret: bool) -> Setting:
    links = directory_for(seat).linked_in(words, seat.actor, MOST_LINKS)
    found = {inside: button_in(inside) for inside in syntax.insides(words, MOST_LINKS)}
    return Setting(
        links=tuple((name, address_of(seat.campaign.id, each)) for name, each in links.items()),
        pictures=pictures,
        buttons=tuple(
            (inside, _roll_button(seat, button, in_secret=in_secret))
            for inside, button in found.items()
            if button
        ),
        is_page=True,
    )


def _roll_button(seat: Seat, button: Button, *, in_secret: bool) -> RollButton:
    """What is rolled from secret words stays secret. One that can't be rolled is only its words."""
    with suppress(Problem):
        if seat.actor.plays and (asked := _action_for(seat, button)):
            name, given = asked
            given |= {"audience": "gm"} if in_secret else {}
            # A check opens its form, which asks who rolls, and gives the odds.
            verb, view = ("hx-get", "act") if button.kind == "check" else ("hx-post", "act-at-once")
            attributes = {
                verb: reverse(view, args=[seat.campaign.id, name]),
                "hx-vals": json.dumps({"form-given": json.dumps(given)}),
                "hx-target": "#dialog-body",
            }
            return RollButton(button.asked, tuple(attributes.items()))
    return RollButton(button.asked)


def _action_for(seat: Seat, button: Button) -> tuple[str, Json] | None:
    if button.kind == "dice":
        return "roll", {"expression": button.asked}
    if button.kind == "check":
        action = seat.game.everyday_roll
        return action.name, action.params.as_written(
            seat.play, asked_values(action.params, button.asked)
        )
    tables = reversed(seat.play.visible(Table))
    table = next((each for each in tables if same_name(each.name, button.asked)), None)
    return ("roll-table", {"table": table.id}) if table else None
