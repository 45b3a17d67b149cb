"""The server's processor time for a piece of work, and for all that it sets off."""

import asyncio
from pathlib import Path
from statistics import median

QUIET_SECONDS = 0.03


def milliseconds_used(server):
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e6


async def settle(server, pages=()):
    """Waits until the server and the pages have both fallen quiet."""
    before = -1
    while (now := milliseconds_used(server)) - before > 0.2 or any(page.busy for page in pages):
        before = now
        await asyncio.sleep(QUIET_SECONDS)
    return now


async def costs(server, works, rounds, pages=(), between=None):
    """Each work's median, from interleaved rounds. `between` runs before each, uncounted."""
    taken = {name: [] for name in works}
    for _round in range(rounds):
        for name, work in works.items():
            if between:
                await between()
            start = await settle(server, pages)
            await work()
            taken[name].append(await settle(server, pages) - start)
    return {name: median(times[rounds // 10 :]) for name, times in taken.items()}
