"""The addresses that this server can be reached at."""

import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings

from campaigns.views.links import LOOPBACK_NAMES


def own_hosts() -> list[str]:
    """This machine's names and addresses, as a Host header would give them."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    addresses = [
        ip.ip if isinstance(ip.ip, str) else f"[{ip.ip[0]}]"
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    names = [name, short, *(f"{short}.{domain}" for domain in ("local", "lan", "home"))]
    return list(dict.fromkeys([*LOOPBACK_NAMES, *names, *addresses]))


def network_address() -> str | None:
    """The address that a phone on the same network would most likely use."""
    addresses = [
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(("docker", "br-", "veth", "virbr"))
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    # Home routers hand out 192.168 addresses; a VPN's is usually something else.
    usable.sort(key=lambda each: not str(each).startswith("192.168."))
    return str(usable[0]) if usable else None


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def remember_origin(origin: str) -> None:
    (settings.DATA_FOLDER / "last-address").write_text(origin)


def known_origin() -> str:
    """Where the server is, for a command or an email, which has no request to go by."""
    last = settings.DATA_FOLDER / "last-address"
    return settings.PUBLIC_ORIGIN or (
        last.read_text() if last.exists() else "http://127.0.0.1:8000"
    )
