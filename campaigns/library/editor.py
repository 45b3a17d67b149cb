"""The form for a library entry. It reads the entry back as it is built, and can try it."""

import json
from contextlib import suppress
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.forms.dialog import Dialog, json_field
from campaigns.forms.shapes import Shape, shape_in, shape_of
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.common import editing
from rules.errors import Forbidden, Problem, Stale
from rules.fields import Json
from rules.game import LIBRARY
from rules.library.entries import LibraryEntry
from rules.library.npcs import NPC, NpcEntry
from rules.library.trying import try_entry
from rules.library.vocabulary import vocabulary_of
from rules.paths import patch_between
from rules.validation import parse


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def editor(request: HttpRequest, seat: Seat, kind: str, entry_id: str = "") -> HttpResponse:
    model = seat.game.library_kinds.get(kind)
    if model is None:
        raise Http404
    before = seat.play.get(model, entry_id) if entry_id else None
    if not (before.may_edit(seat.actor) if before else model.may_create(seat.actor)):
        raise Forbidden(_("Only the GM can do that to the library."))
    shape, opening = _shape(seat, model), request.method == "GET"
    had = before.stored() if before else {}
    dialog = Dialog(request, seat, shape, _split(shape, had)[0] if opening else {})
    dialog.draft = entry_id or kind
    version = None if opening else json_field(request, "version", "null")
    values = _with_unasked(shape, dialog.values, had) | {"kind": kind}
    named, trial = {"name": _("This one")} | values, None
    try:
        if dialog.sent:
            dialog.checked_values()
            return done(_save(request, seat, values, before, version))
        if "form-try" in request.POST:
            trial = try_entry(seat.play, named, before)
    except Stale:
        message = _("Someone else has changed this. Save again to replace it with yours.")
        dialog.problem, version = Stale(message), None
    except Problem as problem:
        dialog.problem = problem
    if trial is None:
        with suppress(Problem):  # It is unfinished.
            trial = try_entry(seat.play, named, before).model_copy(update={"tried": []})
    version = version or (before and seat.version(seat.play.show(before)))
    return dialog.draw(
        title=before.name if before else _("A new %(noun)s") % {"noun": _(model.noun)},
        button=_("Save") if seat.actor.is_gm else _("Propose it to the GM"),
        fields=["library/editor.html"],
        carried={"version": json.dumps(version)},
        trial=trial,
        may_try=model is not NpcEntry,
    )


def _shape(seat: Seat, model: type[LibraryEntry]) -> Shape:
    whole = shape_of(model)
    skipped = {"id", "kind", "hidden", *model.not_asked}
    names = dict.fromkeys(["name", "text", *(n for n in whole.children if n not in skipped)])
    shape = whole.only(*names, *(["hidden"] if seat.actor.is_gm else []))
    if model is not NpcEntry:
        return shape
    sheet = shape_in(seat.play, seat.game.kinds[NPC]).only(*vocabulary_of(seat.play).npc_fields)
    return shape.joined({"sheet": replace(sheet, default={})})


def _split(shape: Shape, values: Json) -> tuple[Json, Json]:
    """What the form asks about, and the rest."""
    asked = {name: value for name, value in values.items() if name in shape.children}
    return asked, {name: value for name, value in values.items() if name not in asked}


def _with_unasked(shape: Shape, typed: Json, had: Json) -> Json:
    """What the form has no control for stays as it was."""
    values = _split(shape, had)[1] | typed
    if "sheet" in had:
        values["sheet"] = _with_unasked(
            shape.children["sheet"], typed.get("sheet", {}), had["sheet"]
        )
    return values


def _save(
    request: HttpRequest, seat: Seat, values: Json, before: LibraryEntry | None, version: object
) -> str:
    params: Json = {"kind": LIBRARY, "values": values}
    if before is None:
        entry = perform(seat, editing.create, params, key=idempotency_key(request))
        return entry.text if entry else ""
    patch = patch_between(before.stored(), parse(type(before), values, typed=values).stored())
    perform(seat, editing.edit, params | {"id": before.id, "values": patch, "version": version})
    return _("Saved.")
