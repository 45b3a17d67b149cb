"""Single requests against the floor, and many at once against Django's own ASGI handler."""

import asyncio
import re
from functools import partial

from tests.benchmarks import world
from tests.benchmarks.wire import Line, milliseconds, request

CLIENTS = 16


def run():
    hall = world.Mansion()
    floor_settings = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.floor_settings"}
    with world.ours() as ours, world.second(**floor_settings) as floor, world.stock() as stock:
        asyncio.run(against_the_floor(hall, Line(ours.port), Line(floor.port)))
        asyncio.run(against_stock(hall, ours.port, stock.port))


async def against_the_floor(hall, ours, floor):
    tag = re.search(r"etag: (.*)\r", (await ours.send(hall.read))[0])[1]
    unchanged = request(
        "GET", f"/api/v1/characters/{hall.maid}/", hall.token | {"If-None-Match": tag}
    )
    works = {
        "floor read": partial(floor.send, request("GET", f"/read/{hall.maid}/")),
        "read": partial(ours.send, hall.read),
        "304": partial(ours.send, unchanged),
        "floor write": partial(floor.send, request("POST", f"/write/{hall.id}/")),
        "check": partial(ours.send, hall.roll),
    }
    ms = await milliseconds(
        {name: works[name] for name in ("floor read", "read", "304")}, 500, rest=0.001
    )
    ms |= await milliseconds(
        {name: works[name] for name in ("floor write", "check")}, 300, rest=0.001
    )
    for work, name, base, bar in [
        ("read of a character / floor", "read", "floor read", 3.5),
        ("304 / that read", "304", "read", 1),
        ("maid/check / floor", "check", "floor write", 4),
    ]:
        world.report(work, ms[name] / ms[base], bar, f"{ms[name]:.2f} against {ms[base]:.2f} ms")


async def against_stock(hall, ours, stock):
    script = [hall.read, hall.read, hall.read, hall.roll] * 2

    async def client(line):
        for message in script:
            await line.send(message)

    def crowd(port):
        lines = [Line(port) for _ in range(CLIENTS)]
        return lambda: asyncio.gather(*map(client, lines))

    ms = await milliseconds({"ours": crowd(ours), "stock": crowd(stock)}, 10)
    rate = {name: CLIENTS * len(script) * 1000 / taken for name, taken in ms.items()}
    detail = f"{rate['ours']:.0f} against {rate['stock']:.0f} a second"
    world.report("16 clients / stock", rate["ours"] / rate["stock"], 1.5, detail, at_least=True)
