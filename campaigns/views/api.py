"""What every API view does: it refuses what it doesn't know, and tags what it sends."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NoReturn, TypeVar

from django.http import HttpRequest, HttpResponseNotModified
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.views.openapi import parameters_of
from rules.validation import faults

F = TypeVar("F", bound=Callable[..., Any])


def takes_query(model: type[BaseModel]) -> Callable[[F], F]:
    """Documents a handler's query parameters. Any other is refused."""

    def declare(handler: F) -> F:
        vars(handler)["query_names"] = list(model.model_fields)
        return extend_schema(parameters=parameters_of(model))(handler)

    return declare


class Versioned(Response):
    """One record. Its ETag begins with the stored version, which is all that If-Match checks."""

    def __init__(self, data: dict[str, Any], status: int = 200) -> None:
        super().__init__(data, status)


class ApiView(APIView):
    only_reads = False  # even a POST changes nothing, so a read-only token may send it
    holds_credentials = False  # what it shows would let a read-only token do more than read

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        handler = getattr(self, str(request.method).lower(), None)
        known = getattr(handler, "query_names", [])
        if handler and (unknown := request.query_params.keys() - known):
            message = _("There is no such parameter.")
            if known:
                message += " " + _("It takes: %(names)s.") % {"names": ", ".join(known)}
            raise faults({name: [message] for name in sorted(unknown)})

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> NoReturn:
        if request.method == "PUT" and hasattr(self, "patch"):
            message = _("Use PATCH. It takes a whole record as you read it, or only some fields.")
        else:
            verbs = [verb for verb in self.allowed_methods if verb not in ("HEAD", "OPTIONS")]
            message = _("This address takes only %(verbs)s.") % {"verbs": ", ".join(verbs)}
        raise MethodNotAllowed(str(request.method), message)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        was_read = request.method in ("GET", "HEAD") and response.status_code == 200
        if not (isinstance(response, Versioned) or (isinstance(response, Response) and was_read)):
            return response
        # Of the bytes, so that it covers all that this reader sees, the clock's work included.
        tag = sha256(response.render().content).hexdigest()[:16]
        if isinstance(response, Versioned):
            tag = f"{response.data['version']}-{tag}"
        known = request.headers.get("If-None-Match", "")
        unchanged = was_read and (f'"{tag}"' in known or known == "*")
        answer = HttpResponseNotModified() if unchanged else response
        answer["ETag"], answer["Cache-Control"] = f'"{tag}"', "private, no-cache"
        return answer
