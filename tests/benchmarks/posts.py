"""The costliest posts, each against prose of its length. Every text is new to the server."""

import asyncio
import json
from itertools import count
from statistics import median
from time import perf_counter

from tests.benchmarks import world
from tests.benchmarks.wire import Line, request
from tests.posts import COSTLY, LONGEST, prose

ROUNDS = 7
_numbers = count(1000)


def run():
    hall = world.Mansion()
    with world.ours() as server:
        asyncio.run(compare(hall, Line(server.port)))


async def compare(hall, line):
    found = {"save": [], "show": []}
    for name, text in COSTLY.items():
        times = [
            (await cost(hall, line, text), await cost(hall, line, prose(len(text))))
            for _round in range(ROUNDS)
        ]
        for work, ratios in found.items():
            its, plain = (median(pair[side][work] for pair in times) for side in (0, 1))
            ratios.append((its / plain, f"{name}: {its:.1f} against {plain:.1f} ms"))
    for work, ratios in found.items():
        for rank, worst in zip(("worst", "next"), sorted(ratios, reverse=True), strict=False):
            world.report(f"{work} the {rank} post / prose", worst[0], 4, worst[1])


async def cost(hall, line, text):
    """Milliseconds to post it, and then to open the page that shows it alone."""
    body = {"text": f"{text[: LONGEST - 6]}\n\n{next(_numbers)}"}
    start = perf_counter()
    _head, entry = await line.send(request("POST", f"{hall.api}actions/post/", hall.token, body))
    saved = perf_counter()
    page = request("GET", f"{hall.url}log/{json.loads(entry)['seq']}/", hall.cookie)
    asked = perf_counter()
    await line.send(page)
    return {"save": (saved - start) * 1000, "show": (perf_counter() - asked) * 1000}
