import gc
import logging
import socket
from contextlib import suppress

import uvicorn
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from bellpull.server import background
from bellpull.server.bridge import Bridge
from campaigns.live.hub import hub

MOST_FILES = 20_000
LONGEST_HEADERS = 2**17


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # Streams never end by themselves, so Ctrl-C would wait for ever.
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Accepted sockets inherit this. Without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Each viewer is an open file, and a process usually starts with leave for only 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        ceiling = MOST_FILES if hard == resource.RLIM_INFINITY else min(MOST_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, ceiling), hard))


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A client may offer HTTP/2 with every request, and declining it is no fault."""
    return not str(record.msg).startswith(("Unsupported upgrade", "No supported WebSocket"))


def run(listener: socket.socket, *others: socket.socket, on_network: bool) -> None:
    config = uvicorn.Config(
        Bridge(get_wsgi_application(), on_network=on_network),
        interface="asgi3",
        lifespan="off",
        # httptools drops the body of a request that offers `Upgrade: h2c`, as Java's client does.
        http="h11",
        h11_max_incomplete_event_size=LONGEST_HEADERS,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=1,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    _allow_many_connections()
    background.start()
    get_resolver().url_patterns  # noqa: B018 - imports every view
    gc.freeze()  # All that stays for good, and looking through it paused a request for 100 ms.
    with suppress(KeyboardInterrupt):
        Server(config).run(sockets=[listener, *others])
