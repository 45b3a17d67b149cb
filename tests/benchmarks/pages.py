"""Loading a page, in the server's processor time."""

import asyncio
from functools import partial

from django.db import transaction

from tests.benchmarks import world
from tests.benchmarks.full_table import award, report, roll
from tests.benchmarks.processor import costs
from tests.benchmarks.tables import Table
from tests.benchmarks.wire import Line, request

ROUNDS = 20
STATES = {"unchanged": None, "after a roll": roll, "after an award": award}


def run():
    usual, asked, crowded = Table(), Table(), Table()
    with transaction.atomic():
        for target in range(10):
            wanted = {"attribute": "skill", "target": target + 1}
            asked.do("request-roll", characters=asked.sheets, action="maid/check", params=wanted)
        for n in range(2000 - len(crowded.sheets)):
            crowded.add(kind="npc", name=f"Guest {n}")
        for sheet in crowded.sheets * 2:
            crowded.play_a_little(sheet)
    with world.ours() as server:
        for state, deed in STATES.items():
            asyncio.run(compare(server, usual, asked, crowded, state, deed))


def loads(table):
    browser = {"Accept-Encoding": "gzip"}
    return {
        "table": request("GET", f"{table.url}?at=end", table.cookies[1] | browser),
        "dashboard": request("GET", f"{table.url}dashboard/", table.cookies[0] | browser),
        "sheet": request("GET", f"/characters/{table.sheets[0]}/", table.cookies[1] | browser),
    }


async def compare(server, usual, asked, crowded, state, deed):
    line = Line(server.port)

    async def play():
        for table in (usual, asked, crowded) if deed else ():
            await line.send(deed(table, Table.by_api))

    requests = loads(usual) | {
        "read": request("GET", f"/api/v1/characters/{usual.sheets[0]}/", usual.tokens[1]),
        "asked": loads(asked)["dashboard"],
        **{f"crowded {page}": loads(crowded)[page] for page in ("table", "sheet")},
    }
    works = {name: partial(line.send, message) for name, message in requests.items()}
    ms = await costs(server, works, ROUNDS, between=play)
    for page in ("table", "dashboard", "sheet"):
        report(f"{page}, {state} / API read", ms, page, "read", 7)
    report(f"dashboard, {state}: 160 prompts / none", ms, "asked", "dashboard", 3)
    for page in ("table", "sheet"):
        report(f"{page}, {state}: 2,000 characters / 16", ms, f"crowded {page}", page, 2)
