"""What the pages of a campaign share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from campaigns.forms.dialog import UNPROCESSABLE
from campaigns.play.access import Seat, seat_at
from campaigns.regions.drawing import Drawer
from rules.errors import Problem
from rules.sheets import Sheet
from rules.visibility import Seen

View = Callable[..., HttpResponse]


def seated(view: View) -> View:
    """Swaps the address's campaign id for the caller's seat there."""

    @wraps(view)
    def with_seat(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponse:
        return view(request, seat_at(request, campaign_id), **kwargs)

    return never_cache(with_seat)


def page(
    request: HttpRequest, seat: Seat, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """A whole page; or, when `{% live %}` asks, just the partial named by `?part=`."""
    if part := request.GET.get("part"):
        template = f"{template}#{part}"
        try:
            get_template(template)
        except TemplateDoesNotExist:
            raise Http404 from None
    shared = seat.context | {"drawer": Drawer(seat.campaign)}
    return render(request, template, shared | context, status=status)


def page_number(request: HttpRequest) -> int:
    given = request.GET.get("page", "")
    return int(given) if given.isdecimal() and len(given) < 7 else 1


def is_htmx(request: HttpRequest) -> bool:
    """A request that fails early has not been through django-htmx's middleware."""
    return bool(getattr(request, "htmx", False))


def done(message: str = "") -> HttpResponse:
    """Closes any dialog, and has the page catch up."""
    return trigger_client_event(HttpResponse(status=204), "done", {"message": message})


def refused(request: HttpRequest, problem: Problem, **context: Any) -> HttpResponse:
    """The cause, for the slot beside a field. The field keeps what was typed."""
    causes = [cause for said in problem.fields.values() for cause in said] or [problem.detail]
    return render(request, "forms/refused.html", context | {"causes": causes}, status=UNPROCESSABLE)


def cast(seat: Seat) -> list[Seen]:
    """All the characters that the reader knows of. A page wants `cast_page`."""
    play = seat.play
    return [play.show(sheet) for sheet in play.in_cast_order(play.visible(Sheet))]
