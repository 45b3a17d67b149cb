"""100 tables of six, with their pages open, for a minute on one core."""

import asyncio
import os
from statistics import median
from time import perf_counter

from tests.benchmarks import world
from tests.benchmarks.full_table import award, post, roll
from tests.benchmarks.processor import milliseconds_used, settle
from tests.benchmarks.tables import Table
from tests.benchmarks.wire import Line

TABLES, PLAYERS, ENTRIES, SECONDS_APART = 100, 5, 6, 10
DEEDS = (roll, post, award)


def run():
    tables = [Table(PLAYERS, posts=10) for _ in range(TABLES)]
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # The server inherits it.
    with world.ours() as server:
        os.sched_setaffinity(0, cores)
        asyncio.run(play(server, tables))


async def play(server, tables):
    pages = [page for table in tables for page in await table.open(server.port)]
    minute, times = ENTRIES * SECONDS_APART, []

    async def at(number, table):
        line = Line(server.port)
        await asyncio.sleep(number * SECONDS_APART / TABLES)
        for turn in range(ENTRIES):
            start = perf_counter()
            await line.send(DEEDS[(number + turn) % len(DEEDS)](table, Table.by_page))
            times.append(perf_counter() - start)
            await asyncio.sleep((turn < ENTRIES - 1) * (SECONDS_APART - times[-1]))

    async def tick(number, page):
        await asyncio.sleep(number * minute / len(pages))
        await page.each_minute()

    before = await settle(server, pages)
    await asyncio.gather(
        *(at(*each) for each in enumerate(tables)), *(tick(*each) for each in enumerate(pages))
    )
    await asyncio.sleep(1)
    busy = (milliseconds_used(server) - before) / 1000 / minute
    wrong = sum(len(page.seqs) != ENTRIES or page.task.done() for page in pages)
    detail = (
        f"{len(pages)} pages, {busy:.0%} of a core, {world.megabytes(server.process.pid):.0f} MB; "
        f"median {median(times) * 1000:.1f} ms, slowest {max(times) * 1000:.0f} ms"
    )
    faults = wrong + len(server.errors.read_text())
    world.report("100 tables: entries missed, and errors", faults, 0, detail)
