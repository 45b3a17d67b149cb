"""The box that finds any action by its name."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from rules import engine
from rules.actions import Action
from rules.alphabet import alphabetical
from rules.errors import Invalid
from rules.fields import Json

# The page itself has a button for each of these.
AT_HAND = ("create", "request-roll", "roll-table", "start-scene", "undo")


class Found(NamedTuple):
    name: str
    title: str
    url: str = ""  # where to pick what it is done to, if its form can't ask
    hint: str = ""


def findable(seat: Seat) -> Json:
    actions = (each for each in seat.game.all_actions.values() if each.name not in AT_HAND)
    found = [_found(seat, each) for each in actions]
    found.sort(key=lambda each: (bool(each.hint), alphabetical(each.title)))
    return {"found": found, "kinds": {key: _(kind.noun) for key, kind in seat.game.kinds.items()}}


def _found(seat: Seat, action: Action[Any, Any]) -> Found:
    name, title = action.name, _(action.title)
    needed = [key for key, field in action.params.model_fields.items() if field.is_required()]
    if place := _picked_at(name, needed):
        view, hint = place
        return Found(name, title, reverse(view, args=[seat.campaign.id]), hint)
    # With something to fill in, only its form can tell whether it may be done.
    obstacle = None if needed else engine.obstacle(seat.play, action, {})
    if obstacle and not isinstance(obstacle, Invalid):
        return Found(name, title, hint=obstacle.detail)
    return Found(name, title)


def _picked_at(name: str, needed: list[str]) -> tuple[str, str] | None:
    if name in ("open-scene", "open-past"):
        return "scenes", _("Pick a scene")
    if name in ("edit", "delete"):
        return "cast", _("Pick a character")
    if name == "update-copies":
        return "library", _("Edit an entry")
    if "entry" in needed:
        return "table", _("Pick an entry or a prompt, at the table")
    return None
