"""Draws an imported campaign's pages before anyone can open them.

Records that are each valid can still contradict one another, in ways that only their game knows.
"""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import unwrap

from django.db import DatabaseError
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from bellpull.models import User
from campaigns.dashboard.pages import dashboard
from campaigns.game_pages.pages import game_page
from campaigns.library import pages as library
from campaigns.log.pages import table
from campaigns.models import Campaign
from campaigns.play.access import Seat
from campaigns.reference import pages as reference
from campaigns.regions.drawing import forget_drawings
from campaigns.sessions import pages as sessions
from campaigns.setup.pages import settings
from campaigns.tables import pages as tables
from characters import pages
from rules.errors import Invalid
from rules.people import ANY_MEMBER, Actor, Role


def trial_render(campaign: Campaign, account: User) -> None:
    for reader in (Actor(account.id, account.username, Role.GM), ANY_MEMBER):
        for name, draw in _pages(account, Seat(campaign, reader, read_seq=campaign.seq)):
            try:
                draw()
            except DatabaseError:
                raise
            except Exception as fault:
                raise _contradiction(name) from fault
    forget_drawings(campaign.id)  # They show it with no members, and no entry will say otherwise.


def _pages(account: User, seat: Seat) -> Iterator[tuple[str, Callable[[], object]]]:
    def page(view: Callable[..., object], *arguments: object) -> Callable[[], object]:
        request = HttpRequest()
        request.method, request.user = "GET", account
        # Unwrapped, since nobody is a member yet.
        return partial(unwrap(view), request, seat, *arguments)

    yield _("What is waiting"), seat.play.prompts
    yield _("Table"), page(table)
    yield _("Cast"), page(pages.cast_page)
    yield _("Tables"), page(tables.index)
    yield _("Rules"), page(reference.rules)
    for kind in seat.game.library_kinds:
        yield _("Library"), page(library.index, kind)
    yield _("Sessions"), page(sessions.index)
    if seat.actor.is_gm:
        yield _("Dashboard"), page(dashboard)
        yield _("Settings"), page(settings)
        for character in seat.campaign.characters.existing():
            # Less its history: an entry that made a crowd would be read for each of them.
            yield character.name, partial(_draw_numbers, seat, character.id)
    for each in seat.game.pages:
        if seat.actor.is_gm or not each.gm_only:
            yield _(each.title), page(game_page, each.slug)


def _draw_numbers(seat: Seat, character_id: str) -> None:
    context = seat.context | pages.sheet_context(seat, character_id)
    render_to_string("characters/sheet.html#numbers", context)


def _contradiction(name: str) -> Invalid:
    message = _("The records in that zip contradict each other: “%(name)s” can't be shown.")
    return Invalid(message % {"name": name}, field="file")
