"""An old thread of 10,000 posts, beside one of 1,000. Each runs once, on a fresh server."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.benchmarks import world
from tests.benchmarks.archives import compare, measure
from tests.old_threads import discord, xenforo

WORDS = "She set down the tray, and counted the spoons once more. 🥄 " * 10
ON_A_PAGE = 25


def posts(numbers):
    return [(n, f"Writer {n % 8}", f"{n}: {WORDS}") for n in numbers]


def channel(size):
    return discord(*posts(range(size))).encode()


def forum(size):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for first in range(0, size, ON_A_PAGE):
            zipped.writestr(f"{first}.html", xenforo(*posts(range(first, first + ON_A_PAGE))))
    return file.getvalue()


def import_(api, hall, file):
    api.post(f"{hall.api}threads/import/", files={"file": ("thread", file)}).raise_for_status()


def run():
    for write in (forum, channel):
        small, large = (measure(world.Mansion(), import_, write(n)) for n in (1000, 10_000))
        compare(f"an old {write.__name__}", "10,000 / 1,000", small, large)
