"""What an entry costs the server when seventeen people have their pages open."""

import asyncio
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter

from tests.benchmarks import world
from tests.benchmarks.processor import costs, settle
from tests.benchmarks.tables import PROSE, Battle, Table
from tests.benchmarks.wire import Line

ROUNDS = 30


def run():
    full, empty, battle = Table(), Table(), Battle()
    with world.ours() as server:
        asyncio.run(at_the_table(server, full, empty))
        asyncio.run(in_battle(server, battle, empty))


def roll(table, send):
    return send(table, 1, "maid/check", character=table.sheets[0], attribute="skill", target=8)


def post(table, send):
    return send(table, 1, "post", character=table.sheets[0], text=PROSE)


def award(table, send):
    return send(table, 0, "maid/favor", characters=table.sheets[:1], reason="service")


def report(work, ms, name, base, bar):
    world.report(work, ms[name] / ms[base], bar, f"{ms[name]:.1f} against {ms[base]:.1f} ms")


async def at_the_table(server, full, empty):
    pages, line = await full.open(server.port), Line(server.port)
    for deed, bar in ((roll, 3), (post, 3), (award, 10)):
        for way, send in (("a page", Table.by_page), ("the API", Table.by_api)):
            works = {table: partial(line.send, deed(table, send)) for table in (full, empty)}
            ms = await costs(server, works, ROUNDS, pages)
            report(f"{deed.__name__} by {way}: full table / nobody", ms, full, empty, bar)
    world.report("requests that all of those set off", sum(len(p.requests) for p in pages), 0)

    async def elsewhere(after=None):
        await settle(server, pages)
        if after:
            await line.send(after(full, Table.by_api))
        start = perf_counter()
        await line.send(roll(empty, Table.by_api))
        return (perf_counter() - start) * 1000

    causes = (None, roll, award)
    rounds = [[await elsewhere(cause) for cause in causes] for _round in range(ROUNDS)]
    ms = dict(zip(causes, map(median, zip(*rounds, strict=True)), strict=True))
    for cause in causes[1:]:
        report(f"another campaign's roll after: {cause.__name__} / quiet", ms, cause, None, 5)
    for page in pages:
        page.close()


async def in_battle(server, battle, empty):
    pages, line, turns = await battle.open(server.port), Line(server.port), count()

    def declare(send):
        who = next(turns) % len(battle.sheets)
        attack = {"battle": battle.battle, "do": "attack", "targets": [battle.foe], "dice": [1]}
        return line.send(send(battle, 0, "d20/declare", character=battle.sheets[who], **attack))

    for way, send in (("a page", Table.by_page), ("the API", Table.by_api)):
        works = {"declare": partial(declare, send), "roll": partial(line.send, roll(empty, send))}
        ms = await costs(server, works, len(battle.sheets), pages)
        report(f"declaration by {way}, 17 watching / bare roll", ms, "declare", "roll", 15)
        await line.send(battle.by_api(0, "d20/end-round", battle=battle.battle))
    for page in pages:
        page.close()
