"""From a roll to the last viewer, beside boardgame.io, which checks and saves nothing."""

import asyncio
import json
import signal
from functools import partial
from itertools import count
from pathlib import Path
from time import perf_counter

from bellpull.server.background import POLL_SECONDS
from tests.benchmarks import world
from tests.benchmarks.wire import Audience, Line, frame, milliseconds, request

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def run():
    hall = world.Mansion()
    for size, bar in ((16, 4), (1000, 1.5)):
        with world.ours() as api, world.second() as pages, world.peer() as peer:
            asyncio.run(compare(hall, api, pages, peer, size, bar))
    with world.ours() as server:
        asyncio.run(crowd(hall, server))


def our_viewers(port, path, headers, size):
    greeting = [(b"", request("GET", f"{path}stream/", headers)), (b": still here", b"")]
    return Audience(port, b"\ndata: ").admit([greeting] * size)


def peer_greeting(player):
    return [
        (b"", request("GET", "/socket.io/?EIO=4&transport=websocket", UPGRADE)),
        (b'0{"sid"', frame("40/dice,")),
        (b"40/dice,", frame(f"42/dice,{json.dumps(['sync', 'match', player, None, 1])}")),
        (b'["sync"', b""),
    ]


async def compare(hall, api, pages, peer, size, bar):
    by_api = await our_viewers(api.port, hall.api, hall.token, size)
    in_pages = await our_viewers(pages.port, hall.url, hall.cookie, size)
    theirs = await Audience(peer.port, b'["update"').admit(
        map(peer_greeting, ["0", *[None] * (size - 1)])
    )
    states = count()

    async def move():
        action = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": "0"}}
        update = json.dumps(["update", action, next(states), "match", "0"])
        theirs.viewers[0].transport.write(frame(f"42/dice,{update}"))

    works = {
        "API": partial(by_api.after, partial(Line(api.port).send, hall.roll)),
        "pages": partial(in_pages.after, partial(Line(pages.port).send, hall.roll)),
        "peer": partial(theirs.after, move),
    }
    ms = await milliseconds(works, 60, rest=0.03)
    for name, server in (("API", api), ("pages", pages)):
        detail = f"{ms[name]:.1f} against {ms['peer']:.1f} ms"
        world.report(f"last of {size} viewers, {name} / peer", ms[name] / ms["peer"], bar, detail)
        if size == 1000:
            mine, its = world.megabytes(server.process.pid), world.megabytes(peer.pid)
            world.report(
                f"memory at {size}, {name} / peer",
                mine / its,
                1.5,
                f"{mine:.0f} against {its:.0f} MB",
            )
    if size == 1000:
        start = perf_counter()
        api.process.send_signal(signal.SIGINT)
        await asyncio.to_thread(api.process.wait)
        world.report("Ctrl-C with 1000 streams, seconds", perf_counter() - start, 2)
    for audience in (by_api, in_pages, theirs):
        audience.leave()


async def crowd(hall, server):
    pid, lines = server.process.pid, [Line(server.port) for _ in range(16)]

    def in_use():
        databases = sum(
            file.resolve().suffix == ".sqlite3" for file in Path(f"/proc/{pid}/fd").iterdir()
        )
        return world.megabytes(pid), world.process_status(pid, "Threads"), databases

    # First fill the fixed pools of threads, which any busy server has.
    few = await our_viewers(server.port, hall.url, hall.cookie, 4)
    for _ in range(3):
        await asyncio.gather(*(line.send(hall.roll) for line in lines))
    few.leave()
    await asyncio.sleep(2 * POLL_SECONDS)  # by when each background thread has its connection
    before = in_use()
    audience = await our_viewers(server.port, hall.url, hall.cookie, 5000)
    await audience.after(partial(lines[0].send, hall.roll))
    memory, threads, databases = (now - then for now, then in zip(in_use(), before, strict=True))
    world.report("5000 viewers add, MB", memory, 120)
    world.report("5000 viewers add, threads and connections", threads + databases, 0)
    audience.leave()
