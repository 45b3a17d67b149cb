"""What one new entry costs the server with a recap open, in a long session and a short one."""

import asyncio
import re
from html import unescape
from statistics import median
from urllib.parse import urlencode

from campaigns.models import Campaign
from rules.common.sessions import Session
from tests.benchmarks import world
from tests.benchmarks.processor import milliseconds_used
from tests.benchmarks.wire import Audience, Line, request

ROUNDS = 60


def recap_page(hall):
    """That of the demo's running session, which holds all that `Mansion` adds to the log."""
    [running] = Campaign.objects.get(id=hall.id).records_of(Session).filter(data__status="running")
    return f"{hall.url}sessions/{running.id}/"


async def open_recap(hall, page, line):
    """A viewer who is heard from when the recap is sent to them again."""
    _head, html = await line.send(request("GET", page, hall.cookie))
    shown = re.findall(r'data-digest="(\w+)" data-region="([^"]+)"', html.decode())
    query = urlencode([("region", f"{unescape(address)} {digest}") for digest, address in shown])
    stream = request("GET", f"{hall.url}stream/?{query}", hall.cookie)
    return await Audience(line.port, b"event: regions").admit([[(b"", stream), (b"retry", b"")]])


async def compare(server, pages):
    line = Line(server.port)
    viewers = {hall: await open_recap(hall, page, line) for hall, page in pages.items()}
    costs = {hall: [] for hall in pages}
    for _round in range(ROUNDS):
        for hall, viewer in viewers.items():
            start = milliseconds_used(server)
            await viewer.after(lambda hall=hall: line.send(hall.roll))
            await asyncio.sleep(0.02)
            costs[hall].append(milliseconds_used(server) - start)
    for viewer in viewers.values():
        viewer.leave()
    return map(median, costs.values())


def run():
    pages = {hall: recap_page(hall) for hall in (world.Mansion(1000), world.Mansion(10_000))}
    with world.ours() as server:
        short, long = asyncio.run(compare(server, pages))
    detail = f"{long:.1f} against {short:.1f} ms of processor time"
    world.report("an entry with a recap open, 10,000 / 1,000", long / short, 1.5, detail)
