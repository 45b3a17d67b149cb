from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from bellpull.http import rate_limit
from bellpull.http.errors import error_response
from bellpull.models import User
from campaigns.transactions import writing
from campaigns.views.pages import is_htmx
from rules.errors import Problem


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a sign-in, unless its view says otherwise."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A redirect would replace part of a page, and with it whatever was being typed.
        if is_htmx(request):
            message = _("You are signed out. Sign in again in another tab, then try once more.")
            return error_response(request, 401, "unauthenticated", message)
        return super().handle_no_permission(request, view_func)


def reader_time_zone(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A time typed into a form has no zone, so the page sends the browser's along."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.headers.get("X-Time-Zone", "")
        known = zone and zone in _zones()
        if known and isinstance(request.user, User) and request.user.time_zone != zone:
            _remember_zone(request.user, zone)
        with timezone.override(zone if known else None):
            return get_response(request)

    return middleware


def _remember_zone(account: User, zone: str) -> None:
    account.time_zone = zone
    with suppress(OperationalError), writing():  # On a full disk, pages can still be read.
        account.save(update_fields=["time_zone"])


_zones = cache(available_timezones)


class RateLimitMiddleware(MiddlewareMixin):
    """For the pages. The API knows who is calling only later, so it has a throttle of its own."""

    def process_view(
        self, request: HttpRequest, view: object, *args: object
    ) -> HttpResponse | None:
        is_api = hasattr(getattr(view, "view_class", None), "throttle_classes")
        if request.method != "POST" or is_api:
            return None
        seconds = rate_limit.seconds_to_wait(request, view)
        if seconds is None:
            return None
        response = error_response(request, 429, "throttled", rate_limit.too_fast(seconds))
        response["Retry-After"] = seconds
        return response


class CompressPagesMiddleware(GZipMiddleware):
    """Text for browsers. The API is left alone, so that its ETags stay strong."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(
            ("text/html", "text/css", "text/javascript")
        )
        if is_text and response.status_code == 200:
            return super().process_response(request, response)
        return response


class ProblemMiddleware(MiddlewareMixin):
    """Shows a refusal that a page's view let through."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Problem):
            return error_response(request, exception.status, exception.code, exception.detail)
        return None
