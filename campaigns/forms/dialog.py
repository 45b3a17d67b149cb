"""The life of a form in a dialog: opened, redrawn as it is filled in, sent, and perhaps refused."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access import Seat
from campaigns.forms.controls import Control
from campaigns.forms.reading import check_names_differ, read
from campaigns.forms.shapes import Shape
from rules.errors import Invalid, Problem
from rules.fields import Json, Mark, Refers
from rules.paths import ABSENT
from rules.validation import check_storable

UNPROCESSABLE = 422  # htmx is set to swap these in, unlike other errors
REDRAWS = ("form-preview", "form-add", "form-remove", "form-random")


def json_field(request: HttpRequest, name: str, default: str = "{}") -> object:
    """A value that a page carries as JSON, in the form or in the address."""
    try:
        value = json.loads(request.POST.get(name) or request.GET.get(name) or default)
    except (ValueError, RecursionError):
        raise Invalid(_("The page sent something unreadable. Reload it.")) from None
    check_storable(value)
    return value


def given_values(request: HttpRequest) -> Json:
    """What the button that was pressed filled in."""
    given = json_field(request, "form-given")
    return given if isinstance(given, dict) else {}


class Dialog:
    """Given values fill the form in. Those that say what it is about aren't asked again."""

    def __init__(self, request: HttpRequest, seat: Seat, shape: Shape, given: Json) -> None:
        self.request, self.seat, self.whole_shape = request, seat, shape
        self.fixed = {k: v for k, v in given.items() if _is_subject(k, shape.children.get(k))}
        asked = {name: child for name, child in shape.children.items() if name not in self.fixed}
        self.problem: Problem | None = None
        posted = request.method == "POST"
        typed = read(replace(shape, children=asked), request.POST) if posted else given
        values = ({} if typed is ABSENT else typed) | self.fixed
        # What was filled in for a choice that has since changed is dropped.
        idle = {name for name, child in asked.items() if not child.applies(values)}
        self.shape = replace(shape, children={k: v for k, v in asked.items() if k not in idle})
        self.values: Json = {name: value for name, value in values.items() if name not in idle}

    def presume_lone_choices(self) -> None:
        """Nobody should have to pick from a list of one."""
        form = Control(self.seat.play, self.shape, given=self.values)
        for name, child in self.shape.children.items():
            needed = Mark.PRESUMED in child.traits or (child.required and child.widget == "choice")
            if not needed or self.values.get(name):
                continue
            if len(options := form[name].options) == 1:
                self.values[name] = [options[0].value] if child.item else options[0].value

    @property
    def sent(self) -> bool:
        return self.request.method == "POST" and not any(n in self.request.POST for n in REDRAWS)

    def checked_values(self) -> Json:
        check_names_differ(self.values)
        return self.values

    def draw(
        self, *, title: str, button: str, fields: list[str], **context: object
    ) -> HttpResponse:
        """`fields` names templates for the form's body; the first that exists is used."""
        faults = self.problem.fields if self.problem else {}
        form = Control(self.seat.play, self.shape, given=self.values, faults=faults)
        whole = Control(self.seat.play, self.whole_shape, given=self.values)
        about = [whole[name] for name in self.fixed if name in whole.shape.children]
        beside_fields = faults and all(self._has_control(name) for name in faults)
        context |= {
            "seat": self.seat,
            "campaign": self.seat.campaign,
            "title": title,
            "about": [word for each in about if each.shape.trait(Refers) for word in each.words],
            "button": button,
            "form": form,
            "fixed": json.dumps(self.fixed),
            "fields_templates": [*fields, "forms/fields.html"],
            "fault": self.problem.detail if self.problem and not beside_fields else "",
        }
        part = "#live" if "form-preview" in self.request.POST else ""
        status = UNPROCESSABLE if self.problem else 200
        return render(self.request, f"forms/dialog.html{part}", context, status=status)

    def _has_control(self, dotted: str) -> bool:
        try:
            self.shape.at(dotted.split("."))
        except KeyError:
            return False
        return True


def _is_subject(name: str, shape: Shape | None) -> bool:
    if shape is None or name == "entry":
        return True
    return shape.trait(Refers) is not None
