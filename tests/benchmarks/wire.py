"""One small client for every server, so that it costs each of them the same. Loopback only."""

import asyncio
import json
import re
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

HOST = "127.0.0.1"


def request(verb, path, headers=None, body=None, form=None):
    payload = b"" if body is None else json.dumps(body).encode()
    payload = urlencode(form, doseq=True).encode() if form else payload
    lines = {
        "Host": "localhost",
        "Content-Type": "application/x-www-form-urlencoded" if form else "application/json",
        "Content-Length": len(payload),
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in (lines | (headers or {})).items())
    return f"{verb} {path} HTTP/1.1\r\n{head}\r\n".encode() + payload


class Line:
    """A connection that is kept alive."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def send(self, message):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection(HOST, self.port, limit=2**24)
        reader, writer = self.streams
        writer.write(message)
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if length := re.search(r"content-length: (\d+)", head):
            body = await reader.readexactly(int(length[1]))
        else:
            body = await reader.readuntil(b"0\r\n\r\n") if "chunked" in head else b""
        assert head[9] in "23", head + body.decode()
        return head, body


class Viewer(asyncio.Protocol):
    """Counts a marker's arrivals. `greeting` pairs what to wait for with what to answer."""

    def __init__(self, greeting, marker, on_marker):
        self.greeting, self.marker, self.on_marker = list(greeting), marker, on_marker
        self.ready, self.tail = asyncio.get_running_loop().create_future(), b""

    def connection_made(self, transport):
        self.transport = transport
        self.data_received(b"")

    def data_received(self, data):
        data, self.tail = self.tail + data, b""
        while self.greeting and self.greeting[0][0] in data:
            self.transport.write(self.greeting.pop(0)[1])
        if not self.ready.done():
            self.tail = data if self.greeting else b""
            return self.greeting or self.ready.set_result(None)
        if b"\x81\x012" in data:  # the peer's ping
            self.transport.write(frame("3"))
        self.tail = data[1 - len(self.marker) :]
        for _ in range(data.count(self.marker)):
            self.on_marker()
        return None


def frame(text):
    """A WebSocket text frame, under a mask of zeros."""
    size = len(text.encode())
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return b"\x81" + length + bytes(4) + text.encode()


class Audience:
    def __init__(self, port, marker):
        self.port, self.marker, self.viewers = port, marker, []
        self.heard, self.awaited, self.all_heard = 0, 0, asyncio.Event()

    async def admit(self, greetings):
        for greeting in greetings:
            viewer = Viewer(greeting, self.marker, self._hear)
            await asyncio.get_running_loop().create_connection(lambda v=viewer: v, HOST, self.port)
            await asyncio.wait_for(viewer.ready, 60)
            self.viewers.append(viewer)
        return self

    def _hear(self):
        self.heard += 1
        if self.heard == self.awaited:
            self.all_heard.set()

    async def after(self, cause):
        """Do something, and wait until the last viewer has heard of it."""
        self.awaited = self.heard + len(self.viewers)
        self.all_heard.clear()
        await asyncio.wait_for(asyncio.gather(cause(), self.all_heard.wait()), 60)

    def leave(self):
        for viewer in self.viewers:
            viewer.transport.abort()


async def milliseconds(works, rounds, rest=0.0):
    """Each work's median, from interleaved rounds. The first tenth only warms up."""
    times = {name: [] for name in works}
    for _round in range(rounds):
        for name, work in works.items():
            await asyncio.sleep(rest)
            start = perf_counter()
            await work()
            times[name].append((perf_counter() - start) * 1000)
    return {name: median(taken[rounds // 10 :]) for name, taken in times.items()}
