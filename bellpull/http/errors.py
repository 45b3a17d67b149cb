"""Errors in the form that the caller can use: JSON, a line for htmx, or a whole page."""

import re
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.views.pages import is_htmx

# As SQLite, PostgreSQL and the system each put it.
NO_SPACE = re.compile("disk is full|disk I/O error|No space left|quota exceeded|File too large")

STORAGE_FULL = gettext_lazy(
    "The server's disk is full or failing, so that was not saved. Nothing earlier is lost. "
    "Tell whoever hosts it."
)


def error_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail, "fields": {}}, status=status)
    if is_htmx(request):
        return HttpResponse(detail, "text/plain; charset=utf-8", status=status)
    # Without the request: whatever failed may be what a full page would need.
    page = render_to_string("error.html", {"status": status, "detail": detail})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return error_response(request, 413, "too_large", _("That is too much to send at once."))
    if isinstance(exception, DisallowedHost):
        message = _("This server doesn't answer to that name. Its host can set BELLPULL_URL to it.")
        return error_response(request, 400, "invalid", message)
    return error_response(request, 400, "invalid", _("The server could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", _("You may not do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    fault = sys.exception()
    if isinstance(fault, OSError | OperationalError) and NO_SPACE.search(str(fault)):
        return error_response(request, 507, "storage_full", str(STORAGE_FULL))
    if isinstance(fault, OperationalError | InterfaceError):
        message = _("The database is not answering just now. Try again in a moment.")
        return error_response(request, 503, "unavailable", message)
    message = _("Something went wrong on the server. Try again, and tell its host if it goes on.")
    return error_response(request, 500, "server_error", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This form has gone stale, or cookies are blocked. Reload the page, and try again.")
    return error_response(request, 403, "forbidden", message)
