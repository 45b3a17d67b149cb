"""The server's part in a draft: saying whether one that got no answer had arrived."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.play.access import Seat
from campaigns.play.idempotency import entry_with_key, idempotency_key
from rules.errors import KeyReused, Problem

ALREADY_REPORTED = 208


def is_offered(request: HttpRequest) -> bool:
    """A page has found a draft, and shows it to the server without sending it."""
    return request.POST.get("form-preview") == "draft"


def already_sent(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    key = idempotency_key(request)
    entry = entry_with_key(seat.campaign.entries.filter(by=seat.actor.id), key)
    if entry is None:
        return None
    message = _("What you last sent did arrive. It is entry %(seq)d.") % {"seq": entry.seq}
    return HttpResponse(message, "text/plain; charset=utf-8", status=ALREADY_REPORTED)


def for_its_writer(problem: Problem) -> Problem:
    """A draft keeps its key until it is answered, even if it is changed meanwhile."""
    if not isinstance(problem, KeyReused):
        return problem
    return KeyReused(
        _(
            "This did arrive the first time, before you changed it, and is in the log. "
            "Send it again only if you want both."
        )
    )
