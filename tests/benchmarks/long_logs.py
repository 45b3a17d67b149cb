"""A five-year campaign beside a new one, and what a first visit weighs."""

import asyncio
import re
from functools import partial
from urllib.parse import urljoin

import httpx

from tests.benchmarks import world
from tests.benchmarks.wire import Line, milliseconds, request


def run():
    short, long = world.Mansion(1000), world.Mansion(100_000)
    with world.ours() as server:
        asyncio.run(compare(short, long, Line(server.port)))
        first_load(server, short)


def works(hall):
    return {
        "table": request("GET", hall.url, hall.cookie),
        "dashboard": request("GET", f"{hall.url}dashboard/", hall.gms_cookie),
        "sheet": request("GET", f"/characters/{hall.maid}/", hall.cookie),
        "page of the log": request("GET", f"{hall.api}log/?before=900", hall.token),
        "roll": hall.roll,
    }


async def compare(short, long, line):
    for name in works(short):
        pair = {
            size: partial(line.send, works(hall)[name])
            for size, hall in (("short", short), ("long", long))
        }
        ms = await milliseconds(pair, 40)
        detail = f"{ms['long']:.1f} against {ms['short']:.1f} ms"
        world.report(f"{name}, 100,000 entries / 1,000", ms["long"] / ms["short"], 1.2, detail)


def first_load(server, hall):
    """Bytes on the wire for a page and all that it loads, to a browser that accepts gzip."""
    pages = {
        "table": hall.url,
        "dashboard": f"{hall.url}dashboard/",
        "sheet": f"/characters/{hall.maid}/",
    }
    with httpx.Client(base_url=server.url, headers=hall.gms_cookie, trust_env=False) as browser:
        for name, path in pages.items():
            fetched, wanted = {}, [path]
            while wanted:
                if (url := wanted.pop()) not in fetched:
                    response = browser.get(url).raise_for_status()
                    fetched[url] = response.num_bytes_downloaded
                    links = re.findall(
                        r'(?:src=|href=|from |import )"([^"]+\.(?:js|css|svg)[^"]*)"', response.text
                    )
                    wanted += [urljoin(url, link).partition("#")[0] for link in links]
            world.report(
                f"first load of the {name}, KB",
                sum(fetched.values()) / 1000,
                150,
                f"{len(fetched)} files",
            )
