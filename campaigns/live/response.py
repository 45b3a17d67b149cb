"""Django's part in a stream: it checks who is asking, then hands the viewer to the hub."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.limits import LARGEST_SEQ
from campaigns.live.feed import Subscription, read_batch
from campaigns.live.updates import Page, Shown
from campaigns.play.access import Seat
from campaigns.regions.registry import Address
from rules.errors import Invalid
from rules.sheets import Sheet

# Our server puts a callback in the WSGI environ under this key.
SUBSCRIBE = "bellpull.subscribe"
MOST_REGIONS = 16
OPENING = b"retry: 2000\n\n"


def stream(request: HttpRequest, seat: Seat, credential: str, *, as_html: bool) -> HttpResponse:
    after = _resume_point(request, seat)
    viewer = Subscription(seat.campaign.id, seat.actor.id, credential, after, as_html)
    if as_html:
        viewer = replace(viewer, page=_page(request), following=_following(request, seat))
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
    while not batch.frames(viewer) and batch.more:
        batch = read_batch(viewer.campaign_id, batch.place, history)
    sent = batch.send(viewer)
    return sent.frames if sent else b""


def _page(request: HttpRequest) -> Page:
    """Each `region` is an address and, after a space, the digest of what the page has there."""
    given = [each.partition(" ") for each in request.GET.getlist("region")]
    if len(given) > MOST_REGIONS:
        raise Invalid(_("A page has too many regions."), field="region")
    return tuple(Shown(Address.read(address), digest) for address, _space, digest in given)


def _following(request: HttpRequest, seat: Seat) -> str:
    sheet = seat.play.find(Sheet, request.GET.get("following"))
    return sheet.id if sheet and sheet.sight(seat.actor) else ""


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
