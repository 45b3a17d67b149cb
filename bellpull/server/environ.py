"""An ASGI request, as the WSGI environ that Django reads."""

import sys
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings

Scope = Mapping[str, Any]


def environ_for(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    path: str = scope["path"]
    # A proxy may pass the prefix on, or strip it.
    if f"{path}/".startswith(f"{settings.PATH_PREFIX}/"):
        path = path.removeprefix(settings.PATH_PREFIX)
    host, port = scope.get("server") or ("localhost", 80)
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:
            continue  # It could pose as the same name with hyphens.
        name, value = (
            raw_name.decode("latin-1").upper().replace("-", "_"),
            raw_value.decode("latin-1"),
        )
        key = name if name == "CONTENT_TYPE" else f"HTTP_{name}"
        joint = "; " if name == "COOKIE" else ","
        environ[key] = environ[key] + joint + value if key in environ else value
    environ |= {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": settings.PATH_PREFIX,
        "PATH_INFO": path.encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(body.tell()),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or ("", 0))[0],
        "wsgi.url_scheme": _scheme(scope, environ),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    body.seek(0)
    return environ


def _scheme(scope: Scope, environ: dict[str, Any]) -> str:
    """Under an HTTPS address, a request came by HTTPS unless the proxy says that it didn't."""
    if settings.HTTPS:
        return "http" if environ.get("HTTP_X_FORWARDED_PROTO") == "http" else "https"
    return str(scope["scheme"])
