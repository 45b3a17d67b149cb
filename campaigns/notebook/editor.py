"""Writing a page, in the place where it is read; and its details, in a dialog."""

import json
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms import drafts
from campaigns.forms.dialog import UNPROCESSABLE, Dialog, json_field
from campaigns.forms.reading import filled_in
from campaigns.forms.shapes import Shape, shape_of
from campaigns.notebook import reading, trash, writing
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.views.pages import done, page, seated
from campaigns.views.policy import counts_against, unless_previewed
from rules.alphabet import alphabetical
from rules.errors import Invalid, Problem
from rules.fields import Json, Option, Options, Suggests
from rules.notebook import editing
from rules.notebook.merging import Clash
from rules.notebook.page import Page
from rules.notebook.seen_page import PageFields
from rules.paths import ABSENT
from rules.writing.forum_secrets import refuse_forum_secrets

MOST_FOLDERS_SUGGESTED = 200


def turn_to(seat: Seat, page_id: str) -> HttpResponse:
    return HttpResponseClientRedirect(reverse("notebook-page", args=[seat.campaign.id, page_id]))


@require_http_methods(["GET", "POST"])
@seated
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    editing.add_pages.check_role(seat.actor)
    if request.method == "GET":
        values = {"folder": request.GET.get("folder", ""), "hidden": seat.actor.is_gm}
        return page(request, seat, "notebook/new.html", values=values)
    values = _typed(request, "title", "text", "folder")
    values |= {flag: flag in request.POST for flag in ("hidden", "shared")}
    try:
        refuse_forum_secrets(values)
        return turn_to(seat, writing.add_page(seat, values, key=idempotency_key(request)))
    except Problem as problem:
        return _editor(request, seat, values, problem)


@require_http_methods(["GET", "POST"])
@seated
def edit(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    editing.editable_page(seat.play, page_id)
    if request.method == "GET":
        now = _words(seat, page_id)
        return _editor(request, seat, now, page_id=page_id, was=now)
    typed, was = _typed(request, "title", "text"), _as_it_was(request)
    values = {name: value for name, value in typed.items() if value != was.get(name)}
    try:
        refuse_forum_secrets(typed)
        key = idempotency_key(request)
        writing.edit_page(seat, page_id, key=key, values=values, base_version=was.get("version"))
        return turn_to(seat, page_id)
    except Clash as clash:
        now = _words(seat, page_id)
        both = now | values | {"text": clash.both}
        return _editor(request, seat, both, clash, page_id=page_id, was=now)
    except Problem as problem:
        return _editor(request, seat, typed, problem, page_id=page_id, was=was)


def _words(seat: Seat, page_id: str) -> Json:
    """The version is read first. One that is too old is merged; too new, it would lose words."""
    version = reading.version_numbers(seat, [page_id])[page_id]
    seat.refresh(seat.campaign)
    seen = reading.read_page(seat, page_id)
    return {"title": seen.title, "text": seen.text, "version": version}


def _typed(request: HttpRequest, *names: str) -> Json:
    return {name: request.POST.get(name, "").replace("\r\n", "\n") for name in names}


def _as_it_was(request: HttpRequest) -> Json:
    if not isinstance(was := json_field(request, "was"), dict):
        raise Invalid(_("The page sent something unreadable. Reload it."))
    return was


def _editor(
    request: HttpRequest,
    seat: Seat,
    values: Json,
    problem: Problem | None = None,
    *,
    page_id: str = "",
    was: Json | None = None,
) -> HttpResponse:
    opened_on = {name: (was or {}).get(name) for name in ("title", "version")}
    context: Json = {"values": values, "page_id": page_id, "was": json.dumps(opened_on)}
    if isinstance(problem, Clash):
        context["quarrels"] = problem.quarrels
    elif problem:
        faults = {name: said for name, said in problem.fields.items() if name in values}
        context |= {"faults": faults, "fault": not faults and drafts.for_its_writer(problem).detail}
    return page(request, seat, "notebook/editor.html", UNPROCESSABLE if problem else 200, **context)


@require_POST
@seated
def append(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    editing.editable_page(seat.play, page_id)
    words = _typed(request, "text")["text"]
    try:
        refuse_forum_secrets({"text": words})
        writing.edit_page(seat, page_id, key=idempotency_key(request), append=words)
    except Problem as problem:
        context = {"page_id": page_id, "words": words, "fault": problem.detail}
        return page(request, seat, "notebook/append.html", UNPROCESSABLE, **context)
    return page(request, seat, "notebook/append.html", page_id=page_id)


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def details(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    """Only what was changed in the form is saved."""
    shape = _details_shape(seat, editing.editable_page(seat.play, page_id))
    now = reading.read_page(seat, page_id).model_dump(include=set(shape.children))
    was = _as_it_was(request) if request.method == "POST" else now
    dialog = Dialog(request, seat, shape, now if request.method == "GET" else {})
    dialog.draft = "details"
    if dialog.sent:
        values = {
            name: filled_in(child, dialog.values.get(name, ABSENT), was.get(name))
            for name, child in shape.children.items()
        }
        values = {name: value for name, value in values.items() if value != was.get(name)}
        try:
            writing.edit_page(seat, page_id, key=idempotency_key(request), values=values)
            return done(_("Saved."))
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(
        title=_("About this page"),
        button=_("Save"),
        fields=["notebook/details.html"],
        carried={"was": json.dumps(was)},
    )


def _details_shape(seat: Seat, record: Page) -> Shape:
    names = ["folder", "aliases", "picture"]
    names += editing.AUTHORS_OWN if record.is_managed_by(seat.actor) else ()
    shape = shape_of(PageFields).only(*names, *(["pinned"] if seat.actor.is_gm else []))
    folders = sorted({each.folder for each in reading.listings(seat)} - {""}, key=alphabetical)
    suggested = Suggests(tuple(folders[:MOST_FOLDERS_SUGGESTED]))
    mended = {"folder": replace(shape.children["folder"], traits=(suggested,))}
    if (shown_to := shape.children.get("shown_to")) and shown_to.item:
        others = (each for each in seat.play.players.values() if each.id != record.author)
        options = [Option(each.id, each.username) for each in others]
        item = replace(shown_to.item, traits=(Options(lambda *_: options),))
        mended["shown_to"] = replace(shown_to, item=item)
    return shape.joined(mended)


@require_POST
@seated
def delete(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    writing.delete_page(seat, page_id, key=idempotency_key(request))
    return HttpResponseClientRedirect(reverse("notebook", args=[seat.campaign.id]))


@require_POST
@seated
def restore(request: HttpRequest, seat: Seat, page_id: str) -> HttpResponse:
    trash.restore_page(seat, page_id)
    return turn_to(seat, page_id)
