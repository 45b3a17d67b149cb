"""The box at the table, and what can be done with an entry afterwards."""

import json
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from campaigns.forms import drafts
from campaigns.log.preview import preview
from campaigns.log.reading import read_entry
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.text.bbcode import as_markdown
from campaigns.views.pages import done, page, refused, seated
from rules.actions import Action
from rules.campaign import Member, Scene
from rules.common import posts
from rules.common.scene_history import is_shared
from rules.common.scenes import as_on_the_pages
from rules.dice.notation import is_command
from rules.errors import Problem
from rules.fields import Json, Model, Prose
from rules.log import Audience, Emoji, LogEntry
from rules.validation import parse
from rules.visibility import SeenEntry
from rules.writing.forum_secrets import refuse_forum_secrets


@require_POST
@seated
def say(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A message that starts with /r is a roll."""
    if drafts.is_offered(request):
        return drafts.already_sent(request, seat) or HttpResponse(status=204)
    action, body = _asked_for(request.POST)
    if "preview" in request.POST:
        return _preview(request, seat, action, body)
    try:
        refuse_forum_secrets(body)
        entry = perform(seat, as_on_the_pages(action), body, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, drafts.for_its_writer(problem))
    assert entry is not None
    return trigger_client_event(done(), "done", {"seq": entry.seq, "scene": entry.scene})


def _asked_for(form: QueryDict) -> tuple[Action[Any, Any], Json]:
    text = form.get("text", "").replace("\r\n", "\n")
    body: Json = {k: v for k in ("character", "audience", "scene") if (v := form.get(k))}
    only_posts: Json = {k: v for k in ("reply_to", "face") if (v := form.get(k))}
    if body.get("audience", "").startswith("to:"):
        only_posts["to"] = [body.pop("audience").removeprefix("to:")]
    if is_command(text) and not only_posts:
        return posts.roll, body | {"expression": text.strip()}
    # Only a post can be whispered, reply or wear a face, so a roll then goes inside one.
    text = f"[[{text.strip()}]]" if is_command(text) else text
    return posts.post, body | only_posts | {"text": text, "ooc": "ooc" in form}


def _preview(
    request: HttpRequest, seat: Seat, action: Action[Any, Any], body: Json
) -> HttpResponse:
    try:
        entry = preview(seat.play, action, body)
    except Problem as problem:
        return refused(request, problem)
    return page(request, seat, "log/preview.html", entry=entry)


class Pasted(Model):
    text: Prose


@require_POST
@seated
def from_bbcode(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For the composer to offer, when what was pasted has BBCode in it."""
    text = parse(Pasted, {"text": request.POST.get("text", "").replace("\r\n", "\n")}).text
    markdown = as_markdown(text)
    return JsonResponse({"markdown": markdown, "changed": markdown != text})


@require_GET
@seated
def options(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    """Fetched on demand, since an entry's own HTML is the same for every reader."""
    entry = read_entry(seat, seq, history=False)
    mine = seat.actor.is_gm or entry.by == seat.actor.id
    amendable = mine and entry.action == posts.post.name and entry.whole and not entry.deleted
    reply = _reply_to(seat, entry)
    return page(
        request,
        seat,
        "log/options.html",
        entry=entry,
        amendable=amendable,
        answerable=seat.actor.plays and entry.whole and not (entry.deleted or entry.undone),
        reply=reply,
        reply_query=urlencode({"form-given": json.dumps(reply)}),
        in_private=getattr(seat.play.find(Scene, entry.scene), "private", False),
        emoji=list(Emoji),
        given=[each.emoji for each in entry.reactions if seat.actor.id in each.accounts],
    )


def _reply_to(seat: Seat, entry: SeenEntry) -> Json:
    """A reply stays in the scene, and one to a whisper starts as a whisper to the same people."""
    play, reply = seat.play, Json(reply_to=entry.seq)
    if len(own := play.controlled()) == 1 and not seat.actor.is_gm:
        reply["character"] = own[0].id
    scene = play.find(Scene, entry.scene)
    if scene and scene.sight(seat.actor):
        reply["scene"] = scene.id
        if scene.private and is_shared(play.get(LogEntry, str(entry.seq))):
            return reply
    if entry.audience is not Audience.EVERYONE:
        others = {entry.by, *entry.to} - {seat.actor.id}
        reply["audience"] = Audience.GM.value
        reply["to"] = [each.id for each in play.all(Member) if each.id in others]
    return reply
