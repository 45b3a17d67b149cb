"""Importing a cast of 600, beside one of 50: its preview, and then the import itself."""

import csv
from io import StringIO
from itertools import cycle
from statistics import median
from time import perf_counter

import httpx

from tests.benchmarks import world

ROUNDS = 5


def spreadsheet(exported, size):
    """An export's rows, repeated under new names."""
    headings, *rows = csv.reader(StringIO(exported.decode("utf-8-sig")))
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(headings)
    writer.writerows([f"Guest {n}", *row[1:]] for n, row in zip(range(size), cycle(rows)))
    return text.getvalue().encode("utf-8-sig")


def seconds(api, file):
    made = api.post("/api/v1/campaigns/", json={"name": "Bench", "game": "maid"})
    cast = f"/api/v1/campaigns/{made.raise_for_status().json()['id']}/characters"
    start = perf_counter()
    for step in ("preview", "import"):
        api.post(f"{cast}/{step}/", files={"file": ("cast.csv", file)}).raise_for_status()
    return perf_counter() - start


def run():
    hall = world.Mansion()
    with (
        world.ours() as server,
        httpx.Client(
            base_url=server.url, headers=hall.gms_token, trust_env=False, timeout=600
        ) as api,
    ):
        exported = api.get(f"{hall.api}characters/export/").raise_for_status().content
        files = [spreadsheet(exported, size) for size in (50, 600)]
        rounds = [[seconds(api, file) for file in files] for _round in range(ROUNDS)]
    small, large = map(median, zip(*rounds, strict=True))
    detail = f"{large:.2f} against {small:.2f} s"
    world.report("importing 600 characters / 50", large / small, 14, detail)
