"""A search of 2,000 pages and 100,000 entries, beside a page of the log."""

import asyncio
from functools import partial
from random import Random
from urllib.parse import urlencode

from campaigns.models import Entry, Membership
from campaigns.notebook.writing import add_pages
from campaigns.play.access import Seat
from tests.benchmarks import world
from tests.benchmarks.wire import Line, milliseconds, request


def run():
    hall = world.Mansion(100_000)
    posts = Entry.objects.filter(campaign=hall.id, action="post")
    said = posts.latest("seq").text.split()
    write_pages(
        hall, sorted({word for post in posts.order_by("-seq")[:40] for word in post.text.split()})
    )
    queries = {
        "a word that is nowhere": "zeppelin",
        "a rare word": "sackbut",
        "a common word": said[0],
        "a name in most entries": "wren",
        "a phrase": f'"{said[0]} {said[1]}"',
        "a Japanese name": "太郎",
    }
    with world.ours() as server:
        asyncio.run(compare(hall, queries, Line(server.port)))


def write_pages(hall, words):
    """Of 300 words each. A third are hidden, and a third have a secret block."""
    random, pages = Random(0), []
    for n in range(2000):
        text = "\n\n".join(" ".join(random.choices(words, k=50)) for _ in range(6))
        text += "\n\nA sackbut. 山田太郎のもの。" * (n % 400 == 2)
        text += f"\n\n:::secret\n{' '.join(random.choices(words, k=30))}\n:::" * (n % 3 == 1)
        pages.append({"title": f"{random.choice(words)} {n}", "text": text, "hidden": n % 3 == 0})
    add_pages(Seat.of(Membership.objects.get(campaign=hall.id, role="gm")), pages)


async def compare(hall, queries, line):
    for name, words in queries.items():
        search = f"{hall.api}search/?{urlencode({'q': words})}"
        works = {
            "player": request("GET", search, hall.token),
            "GM": request("GET", search, hall.gms_token),
            "page": request("GET", f"{hall.api}log/?before=900", hall.token),
        }
        ms = await milliseconds({who: partial(line.send, each) for who, each in works.items()}, 20)
        detail = f"{ms['player']:.1f} for a player, {ms['GM']:.1f} for the GM, {ms['page']:.1f} ms"
        dearest = max(ms["player"], ms["GM"])
        world.report(f"search for {name} / page of the log", dearest / ms["page"], 5, detail)
