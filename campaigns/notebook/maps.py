"""A page's picture as a map: its pins, who is at each, and placing them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import Field

from campaigns.directory import address_of, directory_for
from campaigns.forms.dialog import Dialog, given_values
from campaigns.forms.shapes import shape_of
from campaigns.notebook import reading, writing
from campaigns.notebook.typesetting import drawn_pictures
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.regions.registry import region
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules import text
from rules.campaign import Scene
from rules.errors import Problem
from rules.fields import WHOLE, Id, Json, Model, Option, Options
from rules.notebook.directory import Listing
from rules.notebook.editing import editable_page
from rules.notebook.page import Page, Pin
from rules.play import Play
from rules.sheets import Sheet
from rules.validation import parse
from rules.visibility import Seen

Percent = Annotated[int, Field(ge=0, le=100), WHOLE]


class NewPin(Model):
    leads_to: Annotated[Id, Options(lambda *_: ())] = Field(title=text._("It leads to"))
    across: Percent = Field(50, title=text._("From the left, in %"))
    down: Percent = Field(50, title=text._("From the top, in %"))


class DrawnPin(NamedTuple):
    left: str
    top: str
    place: Listing
    address: str
    company: list[Seen]
    sent_back: str  # to take it off


@region("page-map", "notebook/map.html")
def page_map(seat: Seat, page_id: str, pinnable: str = "") -> Json:
    record = seat.play.get(Page, page_id)
    if not record.picture:
        return {}
    directory = directory_for(seat)
    places = ((pin, directory.get(pin.leads_to[1], seat.actor)) for pin in record.pins)
    return {
        "leaf": seat.play.show(record),
        "pinnable": pinnable and record.may_edit(seat.actor),
        "picture": next(drawn_pictures(seat, {record.picture}), None),
        "pins": [_drawn(seat, pin, place) for pin, place in places if place],
    }


def _drawn(seat: Seat, pin: Pin, place: Listing) -> DrawnPin:
    company = [seat.play.show(each) for each in _company(seat.play, pin.scene)]
    sent_back = json.dumps({"form-given": pin.model_dump_json()})
    address = address_of(seat.campaign.id, place)
    return DrawnPin(f"{pin.x:.1%}", f"{pin.y:.1%}", place, address, company, sent_back)


def _company(play: Play, scene_id: str | None) -> list[Sheet]:
    scene = play.find(Scene, scene_id)
    sheets = filter(None, (play.find(Sheet, each) for each in (scene.characters if scene else ())))
    return [
        each for each in sheets if each.sight(play.actor) and play.whereabouts(each) == scene_id
    ]


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def add_pin(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    editable_page(seat.play, page_id)
    scenes = {each.id: each.name for each in seat.play.visible(Scene)}

    def places(play: Play, values: Mapping[str, Any]) -> list[Option]:
        rooms = (Option(k, _("%(name)s (a scene)") % {"name": name}) for k, name in scenes.items())
        pages = (Option(each.id, each.title) for each in reading.listings(seat))
        return [*rooms, *(each for each in pages if each.value != page_id)]

    shape = shape_of(NewPin)
    shape = shape.joined(
        {"leads_to": replace(shape.children["leads_to"], traits=(Options(places),))}
    )
    dialog = Dialog(request, seat, shape, given_values(request))
    if dialog.sent:
        try:
            new = parse(NewPin, dialog.values)
            kind = "scene" if new.leads_to in scenes else "page"
            pin = {"x": new.across / 100, "y": new.down / 100, kind: new.leads_to}
            writing.edit_page(seat, page_id, key=idempotency_key(request), pin=pin)
            return done(_("Pinned."))
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(title=_("Add a pin"), button=_("Pin it"), fields=[])


@require_POST
@seated
def remove_pin(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    editable_page(seat.play, page_id)
    writing.edit_page(seat, page_id, key=idempotency_key(request), unpin=given_values(request))
    return done(_("The pin is taken off."))
