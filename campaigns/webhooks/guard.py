"""Keeps webhooks off the server's own network, unless the operator allows it."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# An IPv6 address in these stands for the IPv4 address in its last four bytes.
WRAPPED_IPV4 = [ip_network(each) for each in ("::/96", "::ffff:0:0/96", "64:ff9b::/96")]


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def vetted_addresses(url: httpx.URL) -> list[str]:
    """Connect to these and not to the name, which could answer differently a moment later."""
    addresses = resolve(url.raw_host.decode())
    if not (settings.WEBHOOKS_ALLOW_PRIVATE or all(_is_public(ip_address(a)) for a in addresses)):
        raise ValidationError(
            _(
                "That address is on a private network. Whoever hosts this server can allow those "
                "with BELLPULL_WEBHOOKS_ALLOW_PRIVATE=1."
            )
        )
    return list(dict.fromkeys(addresses))


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in WRAPPED_IPV4):
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour or address.teredo or address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast


def validate_address(text: str) -> None:
    unusable = ValidationError(_("Give a whole address that starts with https:// or http://."))
    try:
        url = httpx.URL(text)
        named = url.host and re.fullmatch(rb"[\w.:-]+", url.raw_host)
        if not (named and url.scheme in ("http", "https") and 0 < (url.port or 1) < 2**16):
            raise unusable
        # A name that doesn't resolve now may later. It is checked again at every sending.
        with suppress(OSError):
            vetted_addresses(url)
    except (httpx.InvalidURL, ValueError):
        raise unusable from None
