"""The builder's dialogs. Each makes one change to the definition, and shows first what it does."""

import json
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.builder.access import require_own_game
from campaigns.builder.forms import FieldEditor, MoveEditor
from campaigns.forms.dialog import Dialog, json_field
from campaigns.forms.shapes import Shape, shape_of
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.custom import pages
from rules.custom.changing.actions import preview, set_ruleset, version_of
from rules.custom.changing.starters import STARTERS
from rules.custom.definition.ruleset import Definition, definition_of
from rules.errors import Invalid, Problem, Refusal, Stale, Unknown
from rules.fields import Json
from rules.play import Play
from rules.text import listed

EDITORS = {each.part: each for each in (FieldEditor, MoveEditor)}
NOTHING_TO_ASK = Shape("group")
Shows = Callable[[Play], Json]  # more for the dialog, from the campaign as it would be


def _definition(seat: Seat) -> Definition:
    set_ruleset.check_role(require_own_game(seat).actor)
    return definition_of(seat.play)


def _place(definition: Definition, part: str, key: str) -> int:
    if part not in EDITORS:
        raise Http404
    keys = [each.key for each in getattr(definition, part)]
    if key and key not in keys:
        raise Unknown(_("That has been renamed or removed meanwhile."))
    return keys.index(key) if key else len(keys)


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def edit(request: HttpRequest, seat: Seat, part: str, key: str = "") -> HttpResponse:
    definition = _definition(seat)
    place, whole = _place(definition, part, key), definition.model_dump(mode="json")
    editor = EDITORS[part](definition, getattr(definition, part)[place] if key else None)
    opening, now = request.method == "GET", whole[part][place] if key else None
    dialog = Dialog(request, seat, editor.shape, editor.opened() if opening else {})
    dialog.draft = key
    editor.after_adding(request.POST.get("form-add"), dialog.values)
    whole[part][place : place + 1] = [editor.as_defined(dialog.values)]
    was = now if opening else json_field(request, "was", "null")
    if dialog.sent and was != now:
        message = _("Someone else has changed this. Save again to replace it with yours.")
        dialog.problem, was = Stale(message), now

    def in_form(where: str) -> str | None:
        own = f"{part}.{place}."
        return (
            editor.place_in_form(where.removeprefix(own), dialog.values)
            if where.startswith(own)
            else None
        )

    return _change(
        dialog,
        whole,
        title=editor.old.label if key else _("A new %(noun)s") % {"noun": _(editor.noun)},
        template=editor.template,
        shows=lambda trial: pages.one_part(trial, part, place),
        in_form=in_form,
        carried={"was": json.dumps(was)},
    )


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def remove(request: HttpRequest, seat: Seat, part: str, key: str) -> HttpResponse:
    definition = _definition(seat)
    place, whole = _place(definition, part, key), definition.model_dump(mode="json")
    title = _("Remove %(name)s?") % {"name": whole[part].pop(place)["label"]}
    dialog = Dialog(request, seat, NOTHING_TO_ASK, {})
    if part == "fields" and (users := definition.users_of(key)):
        message = _("It is used by %(names)s. Change those first.")
        dialog.problem = Refusal(message % {"names": listed(users)})
        return dialog.draw(title=title, button=_("Remove it"), fields=[])
    return _change(dialog, whole, title=title, button=_("Remove it"))


@require_POST
@seated
def move_up(request: HttpRequest, seat: Seat, part: str, key: str) -> HttpResponse:
    definition = _definition(seat)
    place, whole = _place(definition, part, key), definition.model_dump(mode="json")
    whole[part].insert(max(place - 1, 0), whole[part].pop(place))
    _save(request, seat, whole)
    return done()


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def about(request: HttpRequest, seat: Seat) -> HttpResponse:
    whole, shape = (
        _definition(seat).model_dump(mode="json"),
        shape_of(Definition).only("name", "about"),
    )
    now = {name: whole[name] for name in shape.children}
    dialog = Dialog(request, seat, shape, now if request.method == "GET" else {})
    dialog.draft = ""
    whole |= dict.fromkeys(now, "") | dialog.values
    return _change(dialog, whole, title=_("Your game"), in_form=lambda where: where)


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def start_from(request: HttpRequest, seat: Seat, starter: str) -> HttpResponse:
    _definition(seat)
    if starter not in STARTERS:
        raise Http404
    dialog, whole = Dialog(request, seat, NOTHING_TO_ASK, {}), STARTERS[starter]
    title = _("Start from “%(name)s”?") % whole
    return _change(dialog, whole, title=title, button=_("Use it"), shows=pages.sample)


def _save(request: HttpRequest, seat: Seat, whole: Json) -> str:
    params = {"definition": whole, "version": version_of(seat.play)}
    entry = perform(seat, set_ruleset, params, key=idempotency_key(request))
    return _("Saved.") if entry else _("Nothing changed.")


def _change(
    dialog: Dialog,
    whole: Json,
    *,
    title: str,
    button: str = "",
    template: str = "custom/builder/plain.html",
    shows: Shows | None = None,
    in_form: Callable[[str], str | None] = lambda where: None,
    **context: object,
) -> HttpResponse:
    try:
        if dialog.sent and not dialog.problem:
            return done(_save(dialog.request, dialog.seat, whole))
        found, trial = preview(dialog.seat.play, whole)
        context |= {"preview": found, **(shows(trial) if shows else {})}
    except Problem as problem:
        fields = {own: said for where, said in problem.fields.items() if (own := in_form(where))}
        if dialog.sent:
            dialog.problem = Invalid(problem.detail, fields=fields)
        elif not any(_("This is needed.") in said for said in fields.values()):
            context["not_yet"] = next((said[0] for said in fields.values()), problem.detail)
    return dialog.draw(title=title, button=button or _("Save"), fields=[template], **context)
