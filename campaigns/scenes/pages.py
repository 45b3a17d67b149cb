"""The Scenes page, and the forms that are opened from it."""

import json
from dataclasses import replace
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from campaigns.forms.dialog import Dialog, json_field
from campaigns.forms.reading import filled_in
from campaigns.forms.shapes import Shape, shape_of
from campaigns.log.reading import read_entry
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.scenes import turns
from campaigns.scenes.shelves import CLOSED
from campaigns.views.pages import done, page, page_number, seated
from campaigns.views.policy import counts_against, nothing, unless_previewed
from rules import engine
from rules.actions import Envelope
from rules.campaign import Scene
from rules.common import editing
from rules.common.scene_history import MovePost, move_post, open_past
from rules.common.scenes import SceneStarted, StartScene, as_on_the_pages, start_scene
from rules.errors import Invalid, Problem
from rules.fields import Json, Option, Options
from rules.log import LogEntry
from rules.paths import ABSENT
from rules.sheets import Sheet
from rules.validation import parse

ASKED = ("name", "description", "characters", "private", "outside", "picture")


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(
        request,
        seat,
        "scenes/index.html",
        state=seat.play.show(seat.play.campaign),
        shelf=CLOSED if request.GET.get("show") == CLOSED else "",
        number=page_number(request),
    )


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    start_scene.check_role(seat.actor)
    Scene.check_may_start(seat.play)
    shape = shape_of(StartScene).only(*ASKED, *(["hidden"] if seat.actor.is_gm else []))
    dialog = Dialog(request, seat, shape, {})
    if dialog.sent:
        try:
            action = as_on_the_pages(start_scene)
            entry = perform(seat, action, dialog.checked_values(), key=idempotency_key(request))
            return _go_there(request, seat, entry) or done(entry.text if entry else "")
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(title=_("Start a scene"), button=_("Start"), fields=["scenes/fields.html"])


def _go_there(request: HttpRequest, seat: Seat, entry: LogEntry | None) -> HttpResponse | None:
    """Or the next post at the table, meant for a new private scene, would land in the open."""
    table = seat.campaign.get_absolute_url()
    at_the_table = urlsplit(HtmxDetails(request).current_url or "").path == table
    started = SceneStarted.of(entry) if entry and at_the_table else None
    if started and (started.private or started.hidden):
        return HttpResponseClientRedirect(f"{table}?scene={started.scene}")
    return None


@require_GET
@seated
def run(request: HttpRequest, seat: Seat, scene_id: str) -> HttpResponse:
    """All that the GM can do with one scene."""
    play = seat.play
    play.require_gm(_("Only the GM can change a scene."))
    scene = play.get(Scene, scene_id)
    in_play = not (scene.hidden or scene.closed)
    sheets = filter(None, (play.find(Sheet, each) for each in scene.characters if in_play))
    return page(
        request,
        seat,
        "scenes/run.html",
        scene=play.show(scene),
        elsewhere=[play.show(each) for each in sheets if play.whereabouts(each) != scene.id],
        may_be_current=in_play and not scene.private and scene.id != play.campaign.scene,
        has_past=not engine.obstacle(play, open_past, {"scene": scene.id}),
        values={
            "bring": {"scene": scene.id},
            "close": {"closed": True},
            "reopen": {"closed": False},
        },
    )


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def edit(request: HttpRequest, seat: Seat, scene_id: str) -> HttpResponse:
    """Only what was changed in the form is saved, so whoever walked in meanwhile stays."""
    seat.play.require_gm(_("Only the GM can change a scene."))
    now = {k: v for k, v in seat.see(Scene.stored_as, scene_id).json().items() if k in ASKED}
    was = json_field(request, "was") if request.method == "POST" else now
    if not (isinstance(was, dict) and isinstance(was.get("characters"), list)):
        raise Invalid(_("The page sent something unreadable. Reload it."))
    shape = shape_of(Scene).only(*ASKED)
    dialog = Dialog(request, seat, shape, now if request.method == "GET" else {})
    dialog.draft = "scene"
    if dialog.sent:
        try:
            values = _changed(shape, dialog.checked_values(), was, now)
            params = {"kind": Scene.stored_as, "id": scene_id, "values": values}
            perform(seat, editing.edit, params, key=idempotency_key(request))
            return done(_("Saved."))
        except Problem as problem:
            dialog.problem = problem
    return dialog.draw(
        title=now["name"],
        button=_("Save"),
        fields=["scenes/fields.html"],
        carried={"was": json.dumps(was)},
    )


def _changed(shape: Shape, typed: Json, was: Json, now: Json) -> Json:
    values = {k: filled_in(v, typed.get(k, ABSENT), was.get(k)) for k, v in shape.children.items()}
    ticked = typed.get("characters") or []
    stay = [each for each in now["characters"] if each in ticked or each not in was["characters"]]
    values["characters"] = stay + [each for each in ticked if each not in was["characters"]]
    return {name: value for name, value in values.items() if value != was.get(name)}


@counts_against(unless_previewed)
@require_http_methods(["GET", "POST"])
@seated
def move(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    """A post that everyone reads already has no wider audience to ask about."""
    move_post.check_role(seat.actor)
    post = read_entry(seat, seq, history=False)
    others = [each for each in seat.play.visible(Scene) if each.id != post.scene]
    offered = Options(lambda *_: [Option(each.id, each.name) for each in others if not each.closed])
    scene = replace(shape_of(Envelope).children["scene"], required=True, traits=(offered,))
    shape = Shape("group", children={"scene": scene, "widen": shape_of(MovePost).children["widen"]})
    dialog = Dialog(request, seat, shape, {})
    if dialog.sent:
        try:
            params = dialog.values | {"entry": seq}
            entry = perform(seat, move_post, params, key=idempotency_key(request))
            return done(entry.text if entry else "")
        except Problem as problem:
            dialog.problem = problem
    if post.audience == "everyone":
        dialog.shape = shape.only("scene")
    return dialog.draw(title=_(move_post.title), button=_(move_post.button), fields=[])


@counts_against(nothing)
@require_POST
@seated
def dismiss(request: HttpRequest, seat: Seat) -> HttpResponse:
    which = {name: request.POST.get(name) for name in turns.DismissPrompt.model_fields}
    wanted = parse(turns.DismissPrompt, which)
    turns.dismiss(seat, wanted)
    if "stay" in request.POST:  # It has only been read, and may still be owed a reply.
        return HttpResponse(status=204)
    if wanted.kind != "reply":  # A page lists a post once, though it may be both.
        turns.dismiss(seat, wanted.model_copy(update={"kind": "reply"}))
    return HttpResponseClientRefresh()
