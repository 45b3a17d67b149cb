"""Every API error has one shape."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from bellpull.http.rate_limit import too_fast
from rules.errors import Invalid, Problem
from rules.fields import Model
from rules.validation import faults

CODES = {400: "invalid", 401: "unauthenticated", 403: "forbidden", 404: "not_found"}


class Error(Model):
    code: str
    detail: str = Field(description="A sentence for a person.")
    fields: dict[str, list[str]] = Field(description="Messages, by dotted field name.")


def handle(fault: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(fault, exceptions.ValidationError) and isinstance(fault.detail, dict):
        fault = faults({str(name): list(map(str, said)) for name, said in fault.detail.items()})
    elif isinstance(fault, exceptions.UnsupportedMediaType):
        accepted = context["request"].parsers[0].media_type
        fault = Invalid(
            _("Send the body as %(type)s, and say so in Content-Type.") % {"type": accepted}
        )
    if isinstance(fault, Problem):
        error = Error(code=fault.code, detail=fault.detail, fields=fault.fields)
        return Response(error.model_dump(), status=fault.status)

    response = exception_handler(fault, context)
    if response is not None:
        detail = response.data["detail"]
        code = CODES.get(response.status_code, detail.code)
        if isinstance(fault, exceptions.NotAuthenticated):
            detail = _("Send a token, as “Authorization: Bearer TOKEN”.")
        elif isinstance(fault, exceptions.Throttled):
            detail = too_fast(float(response["Retry-After"]))
        response.data = Error(code=code, detail=str(detail), fields={}).model_dump()
    return response
