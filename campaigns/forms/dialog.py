"""The life of a form in a dialog: opened, redrawn as it is filled in, sent, and perhaps refused."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.translation import gettext as _

from campaigns.forms import drafts
from campaigns.forms.controls import Control
from campaigns.forms.reading import check_names_differ, read
from campaigns.forms.shapes import Shape
from campaigns.play.access import Seat
from rules.errors import Invalid, Problem
from rules.fields import Json, Mark, Refers
from rules.paths import ABSENT
from rules.validation import check_storable
from rules.writing.forum_secrets import refuse_forum_secrets

UNPROCESSABLE = 422  # htmx is set to swap these in, unlike other errors
REDRAWS = ("form-preview", "form-add", "form-remove", "form-raise", "form-random", "form-try")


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
        self.draft = request.POST.get("form-draft") or _draft_name(shape, given)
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
        refuse_forum_secrets(self.values)
        return self.values

    def draw(
        self, *, title: str, button: str, fields: list[str], **context: object
    ) -> HttpResponse:
        """`fields` names templates for the form's body; the first that exists is used."""
        restored = drafts.is_offered(self.request)
        if restored and (answer := drafts.already_sent(self.request, self.seat)):
            return answer
        problem = self.problem and drafts.for_its_writer(self.problem)
        faults = problem.fields if problem else {}
        form = Control(self.seat.play, self.shape, given=self.values, faults=faults)
        whole = Control(self.seat.play, self.whole_shape, given=self.values)
        about = [whole[name] for name in self.fixed if name in whole.shape.children]
        context |= {
            "seat": self.seat,
            "campaign": self.seat.campaign,
            "title": title,
            "about": [word for each in about if each.shape.trait(Refers) for word in each.words],
            "button": button,
            "form": form,
            "fixed": json.dumps(self.fixed),
            "fields_templates": [*fields, "forms/fields.html"],
            "fault": problem.detail if problem and not faults else "",
            "draft": self.draft,
            "restored": restored,
        }
        part = "#live" if "form-preview" in self.request.POST and not restored else ""
        html = render_to_string(f"forms/dialog.html{part}", context, self.request)
        # A game's own template may draw no control for the field at fault, or none of its errors.
        causes = (cause for said in faults.values() for cause in said)
        if problem and any(escape(cause) not in html for cause in causes):
            context["fault"] = problem.detail
            html = render_to_string(f"forms/dialog.html{part}", context, self.request)
        return HttpResponse(
            html, status=UNPROCESSABLE if problem or context.get("clashes") else 200
        )


def _is_subject(name: str, shape: Shape | None) -> bool:
    if shape is None or name in ("entry", "reply_to"):
        return True
    return shape.trait(Refers) is not None


def _draft_name(shape: Shape, given: Json) -> str:
    """Each button has its own draft, so an old one never overrules what a button fills in."""
    prose = {name for name, child in shape.children.items() if child.widget == "prose"}
    return json.dumps({k: v for k, v in given.items() if k not in prose}, sort_keys=True)
