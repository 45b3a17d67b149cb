"""Django's part in a stream: it checks who is asking, then hands the viewer to the hub."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.limits import LARGEST_SEQ
from campaigns.live.feed import Subscription, read_batch
from campaigns.play.access import Seat
from rules.errors import Invalid

# Our server puts a callback in the WSGI environ under this key.
SUBSCRIBE = "bellpull.subscribe"
OPENING = b"retry: 2000\n\n"


def stream(request: HttpRequest, seat: Seat, credential: str, *, as_html: bool) -> HttpResponse:
    after = _resume_point(request, seat)
    viewer = Subscription(seat.campaign.id, seat.actor.id, credential, after, as_html)
    body = OPENING
    subscribe = request.META.get(SUBSCRIBE)
    if subscribe and "once" not in request.GET:
        subscribe(viewer)
    else:
        # Send what is due, and end: for a tab with no connection to spare, or on another server.
        body += f"id: {after}\n\n".encode() + _due(viewer)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(body, content_type="text/event-stream", headers=headers)


def _due(viewer: Subscription) -> bytes:
    """Reads on past a run of secrets, which would otherwise be read again at every poll."""
    history = not viewer.as_html
    batch = read_batch(viewer.campaign_id, viewer.after, history)
    while not (frames := batch.frames(viewer)) and batch.more:
        batch = read_batch(viewer.campaign_id, batch.place, history)
    return frames or b""


def sign_in_credential(request: HttpRequest) -> str:
    """One for all of an account's browsers. Those still signed in reconnect by themselves."""
    return f"sign-in:{request.user.pk}"


def _resume_point(request: HttpRequest, seat: Seat) -> int:
    given = request.headers.get("Last-Event-ID") or request.GET.get("after")
    if not given:
        return seat.campaign.seq
    if not (given.isascii() and given.isdecimal()) or len(given) > len(str(LARGEST_SEQ)):
        raise Invalid(_("The place to resume from must be an entry's number."), field="after")
    return min(int(given), seat.campaign.seq)
