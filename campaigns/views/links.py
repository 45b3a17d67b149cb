"""Absolute addresses, for the reader or for someone else."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
# If other devices can reach our server, it puts a function in the WSGI environ that says where.
NETWORK_ADDRESS = "bellpull.network_address"


def is_loopback(host: str) -> bool:
    return host in (*LOOPBACK_NAMES, "::1")


def link(request: HttpRequest, path: str) -> str:
    """An absolute address. `path` comes from `reverse`, so it has any prefix already."""
    if settings.PUBLIC_ORIGIN:
        return f"{settings.PUBLIC_ORIGIN}{path}"
    return request.build_absolute_uri(path)


def link_for_others(request: HttpRequest, path: str) -> str:
    """Avoids "localhost" if other devices can reach us: on a phone, that is the phone."""
    url = urlsplit(link(request, path))
    if is_loopback(url.hostname or "") and NETWORK_ADDRESS in request.META:
        host = request.META[NETWORK_ADDRESS]() or url.hostname
        url = url._replace(netloc=f"{host}:{url.port}" if url.port else f"{host}")
    return url.geturl()
