"""The table: the log, live, and a box to post or roll in."""

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import Seat
from campaigns.live.response import sign_in_credential, stream
from campaigns.log import LogQuery, mark_read, read_entry, read_log
from campaigns.pages.base import cast, done, page, refused, seated
from campaigns.perform import idempotency_key, perform
from rules.campaign import Member, Scene
from rules.common import talk
from rules.dice.notation import is_command
from rules.errors import Problem
from rules.fields import Json
from rules.log import Audience
from rules.sheets import Sheet
from rules.validation import parse


@require_GET
@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    play = seat.play
    filters = {name: value for name in ("scene", "character") if (value := request.GET.get(name))}
    wanted = parse(
        LogQuery, {**filters, "before": request.GET.get("before", seat.campaign.seq + 1)}
    )
    if not filters:
        mark_read(seat, seat.campaign.seq)
    scene = play.get(Scene, wanted.scene) if wanted.scene else play.scene
    return page(
        request,
        seat,
        "campaigns/table.html",
        log=SimpleLazyObject(lambda: read_log(seat, wanted)),
        filters=filters,
        about=wanted.character and seat.see(Sheet.stored_as, wanted.character),
        scene=scene and play.show(scene),
        scenes=[play.show(each) for each in play.visible(Scene)],
        cast=cast(seat),
        others=[play.show(each) for each in play.all(Member) if each.id != seat.actor.id],
        audiences=list(Audience),
    )


@require_POST
@seated
def say(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The box at the table. A message that starts with /r is a roll."""
    text = request.POST.get("text", "").replace("\r\n", "\n")
    body: Json = {k: v for k in ("character", "audience", "scene") if (v := request.POST.get(k))}
    whisper = body.get("audience", "").startswith("to:")
    try:
        if is_command(text) and not whisper:
            perform(
                seat, talk.roll, body | {"expression": text.strip()}, key=idempotency_key(request)
            )
        else:
            if whisper:
                body["to"] = [body.pop("audience").removeprefix("to:")]
            if is_command(text):  # Only a post can be whispered, so the roll goes inside one.
                text = f"[[{text.strip()}]]"
            body |= {"text": text, "ooc": "ooc" in request.POST}
            perform(seat, talk.post, body, key=idempotency_key(request))
    except Problem as problem:
        return refused(request, problem)
    return done()


@require_GET
@seated
def entry(request: HttpRequest, seat: Seat, seq: int) -> HttpResponse:
    template = "log/entry.html" if "HX-Request" in request.headers else "campaigns/entry.html"
    return page(request, seat, template, entry=read_entry(seat, seq))


@require_GET
@seated
def events(request: HttpRequest, seat: Seat) -> HttpResponse:
    return stream(request, seat, sign_in_credential(request), as_html=True)
