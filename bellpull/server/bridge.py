"""Runs Django as WSGI in a small thread pool, under an ASGI server.

No thread ever waits on a client. A request's body is read before it takes one, the response is
sent after it is given back, and streams go on from the hub.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import Resolver404, resolve

from bellpull.http.errors import STORAGE_FULL
from bellpull.network import network_address
from bellpull.server.environ import environ_for
from campaigns.live.feed import Subscription
from campaigns.live.hub import hub
from campaigns.live.response import SUBSCRIBE
from campaigns.views.links import NETWORK_ADDRESS

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 4
IN_MEMORY = 2**20
CHUNK = 2**16
STALL_SECONDS = 60


@dataclass
class Reply:
    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: IO[bytes] = field(default_factory=lambda: SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115
    subscription: Subscription | None = None

    def chunks(self) -> Iterator[bytes]:
        self.body.seek(0)
        return iter(lambda: self.body.read(CHUNK), b"")


class BodyTooLarge(Exception):
    pass


def _takes_imports(scope: Message) -> bool:
    try:
        view = resolve(environ_for(scope, BytesIO())["PATH_INFO"]).func
    except Resolver404:
        return False
    return hasattr(getattr(view, "view_class", view), "takes_imports")


class Bridge:
    def __init__(self, django: WSGIHandler, *, on_network: bool = False) -> None:
        self.django = django
        self.on_network = on_network
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="django")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        largest = await self._largest(scope)
        try:
            with SpooledTemporaryFile(IN_MEMORY) as body:
                await _read_body(scope, receive, body, largest)
                reply = await self._in_thread(scope, body)
        except BodyTooLarge:
            reply = _error(413, "too_large", f"This request can be {largest >> 20} MB at most.")
        except TimeoutError:
            reply = _error(408, "timeout", "The request stopped arriving.")
        except ConnectionAbortedError:
            return
        except OSError:
            reply = _error(507, "storage_full", str(STORAGE_FULL))
        await _send_reply(reply, receive, send)

    async def _largest(self, scope: Message) -> int:
        """An import can be huge, so Django first checks that it is not from a stranger."""
        if scope["method"] == "POST" and _takes_imports(scope):
            reply = await self._in_thread({**scope, "method": "GET"}, BytesIO())
            reply.body.close()
            if reply.status in (200, 405):  # A stranger gets no further than the sign-in.
                return settings.LARGEST_IMPORT
        return settings.LARGEST_REQUEST

    def _in_thread(self, scope: Message, body: IO[bytes]) -> Awaitable[Reply]:
        return asyncio.get_running_loop().run_in_executor(self.pool, self._respond, scope, body)

    def _respond(self, scope: Message, body: IO[bytes]) -> Reply:
        reply = Reply()

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            reply.status, reply.headers = int(status[:3]), headers

        environ = environ_for(scope, body)
        if self.on_network:
            environ[NETWORK_ADDRESS] = network_address
        if scope["method"] == "GET":
            environ[SUBSCRIBE] = lambda viewer: setattr(reply, "subscription", viewer)
        response: Any = self.django(environ, start_response)
        try:
            for chunk in response:
                reply.body.write(chunk)
        finally:
            response.close()
        return reply


async def _read_body(scope: Message, receive: Receive, body: IO[bytes], largest: int) -> None:
    if int(dict(scope["headers"]).get(b"content-length", 0)) > largest:
        raise BodyTooLarge
    more = True
    while more:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        if body.tell() > largest:
            raise BodyTooLarge
        more = message.get("more_body", False)


def _error(status: int, code: str, detail: str) -> Reply:
    reply = Reply(status, [("Content-Type", "application/json"), ("Connection", "close")])
    reply.body.write(json.dumps({"code": code, "detail": detail, "fields": {}}).encode())
    return reply


async def _send_reply(reply: Reply, receive: Receive, send: Send) -> None:
    viewer = reply.subscription if reply.status == 200 else None
    headers = [
        (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
        for name, value in reply.headers
        if not (viewer and name.lower() == "content-length")
    ]

    def write(chunk: bytes) -> Awaitable[None]:
        return send({"type": "http.response.body", "body": chunk, "more_body": True})

    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    with reply.body:
        for chunk in reply.chunks():
            await write(chunk)
    if viewer:
        await _until_disconnected(receive, hub.serve(viewer, write))
    await send({"type": "http.response.body", "body": b""})


async def _until_disconnected(receive: Receive, work: Awaitable[None]) -> None:
    # The body has been read, so the next message can only be the disconnect.
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            working.result()
    finally:
        working.cancel()
        leaving.cancel()
