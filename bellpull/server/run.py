import socket
from contextlib import suppress

import uvicorn
from django.core.wsgi import get_wsgi_application

from bellpull.server import errands
from bellpull.server.bridge import Bridge
from campaigns.live.hub import hub

MOST_FILES = 20_000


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


def run(listener: socket.socket, *, on_network: bool) -> None:
    config = uvicorn.Config(
        Bridge(get_wsgi_application(), on_network=on_network),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=1,
    )
    _allow_many_connections()
    errands.start()
    with suppress(KeyboardInterrupt):
        Server(config).run(sockets=[listener])
