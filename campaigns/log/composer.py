"""The box at the table, and what can be done with an entry afterwards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from campaigns.forms import drafts
from campaigns.log.reading import read_entry
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.pages import done, page, refused, seated
from rules import engine
from rules.common import posts
from rules.dice.notation import is_command
from rules.errors import Problem
from rules.fields import Json


@require_POST
@seated
def say(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A message that starts with /r is a roll."""
    if drafts.is_offered(request):
        return drafts.already_sent(request, seat) or HttpResponse(status=204)
    text = request.POST.get("text", "").replace("\r\n", "\n")
    body: Json = {k: v for k in ("character", "audience", "scene") if (v := request.POST.get(k))}
    if body.get("audience", "").startswith("to:"):
        body["to"] = [body.pop("audience").removeprefix("to:")]
        # Only a post can be whispered, so a roll goes inside one.
        text = f"[[{text.strip()}]]" if is_command(text) else text
    action = posts.roll if is_command(text) else posts.post
    body |= (
        {"expression": text.strip()}
        if is_command(text)
        else {"text": text, "ooc": "ooc" in request.POST}
    )

    if "preview" in request.POST:
        if problem := engine.obstacle(seat.play, action, body):
            return refused(request, problem)
        return render(request, "campaigns/preview.html", {"text": text})
    try:
        entry = perform(seat, action, body, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, drafts.for_its_writer(problem))
    assert entry is not None
    return trigger_client_event(done(), "done", {"seq": entry.seq, "scene": entry.scene})


@require_GET
@seated
def options(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    """Fetched on demand, since an entry's own HTML is the same for every reader."""
    entry = read_entry(seat, seq, history=False)
    mine = seat.actor.is_gm or entry.by == seat.actor.id
    amendable = mine and entry.action == posts.post.name and entry.whole and not entry.deleted
    return page(request, seat, "log/options.html", entry=entry, amendable=amendable)
