"""The GM's form for the house rules, and the campaign's numbers in the text of its rules."""

import json
import re
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.actions.forms import odds_so_far
from campaigns.forms.dialog import Dialog, json_field
from campaigns.forms.shapes import Shape, shape_of
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.actions import Envelope
from rules.common.house_rules import change_house_rules, house_rules_of
from rules.errors import Problem
from rules.house_rules import HouseRules, Under


def with_house_rules(html: str, rules: HouseRules) -> SafeString:
    """In place of each {{name}}. One that differs from the book is marked."""

    def value(found: re.Match[str]) -> str:
        ours, book = rules.in_words(found[1]), rules.book().in_words(found[1])
        if ours == book:
            return escape(ours)
        said = _("(the book has %(value)s)") % {"value": book}
        return format_html('<mark class="house-rule">{} <small>{}</small></mark>', ours, said)

    return mark_safe(re.sub(r"\{\{(\w+)\}\}", value, html))


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def editor(request: HttpRequest, seat: Seat) -> HttpResponse:
    change_house_rules.check_role(seat.actor)
    rules = house_rules_of(seat.play)
    shape, opening = shape_of(type(rules)), request.method == "GET"
    was = rules.changes if opening else json_field(request, "was")
    was = was if isinstance(was, dict) else {}
    note = replace(shape_of(Envelope).children["note"], title=_("Why"), hint="")
    dialog = Dialog(request, seat, shape.joined({"note": note}), was if opening else {})
    dialog.draft = "house-rules"
    # Only what this GM touched, so that another's change meanwhile stands.
    typed = {name: dialog.values.get(name) for name in shape.children}
    params = {"values": {name: value for name, value in typed.items() if value != was.get(name)}}
    if dialog.sent:
        try:
            body = params | {"note": dialog.values.get("note", "")}
            entry = perform(seat, change_house_rules, body, key=idempotency_key(request))
            return done(entry.text if entry else _("Nothing changed."))
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(
        title=_("House rules"),
        button=_("Change them"),
        fields=["house_rules/editor.html"],
        was=json.dumps(was),
        sections=_sections(shape),
        odds=None if dialog.problem else odds_so_far(seat, change_house_rules, params),
    )


def _sections(shape: Shape) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = []
    for name, child in shape.children.items():
        if (under := child.trait(Under)) or not sections:
            sections.append((_(under.heading) if under else "", []))
        sections[-1][1].append(name)
    return sections
