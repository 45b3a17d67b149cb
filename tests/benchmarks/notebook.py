"""A notebook of 2,000 pages and a log of 100,000 entries, beside 20 and 1,000."""

import asyncio
import json
from functools import partial
from random import Random
from urllib.parse import urlencode

from campaigns.models import Entry, Membership
from campaigns.notebook.writing import add_pages, edit_page
from campaigns.play.access import Seat
from tests.benchmarks import world
from tests.benchmarks.wire import Line, milliseconds, request


def run():
    small, hall = world.Mansion(1000), world.Mansion(100_000)
    posts = Entry.objects.filter(campaign=hall.id, action="post").order_by("-seq")[:40]
    said = posts[1].text.split()
    words = sorted({word for post in posts for word in post.text.split() if word.isalpha()})
    write_pages(small, words, 20)
    write_pages(hall, words, 2000)
    room_for_edits(small)
    queries = {
        "a word that is nowhere": "zeppelin",
        "a rare word": "sackbut",
        "a common word": said[0],
        "a name in most entries": "wren",
        "a phrase": f'"{said[0]} {said[1]}"',
        "a Japanese name": "太郎",
    }
    with world.ours() as server:
        asyncio.run(compare_sizes(small, hall, " ".join(said), Line(server.port)))
        asyncio.run(compare(hall, queries, Line(server.port)))


def gm_of(hall):
    return Seat.of(Membership.objects.get(campaign=hall.id, role="gm"))


def write_pages(hall, words, count):
    """Of 300 words each. A third are hidden, and a third have a secret block."""
    random, pages = Random(0), []
    for n in range(count):
        text = "\n\n".join(" ".join(random.choices(words, k=50)) for _ in range(6))
        text += "\n\nA sackbut. 山田太郎のもの。" * (n % 400 == 2)
        text += f"\n\n:::secret\n{' '.join(random.choices(words, k=30))}\n:::" * (n % 3 == 1)
        pages.append({"title": f"{random.choice(words)} {n}", "text": text, "hidden": n % 3 == 0})
    pages[1] |= {"title": words[0], "text": f"[[{pages[2]['title']}]] {pages[1]['text']}"}
    hall.page = add_pages(gm_of(hall), pages)[1]


def room_for_edits(hall):
    gm = gm_of(hall)
    [page] = add_pages(gm, [{"title": "Journal", "text": "A long day, again.\n\n" * 1000}])
    for n in range(100, 200):
        edit_page(gm, page, append=f"Day {n}.")
    edits = Entry.objects.filter(campaign=hall.id, action="edit-page").order_by("seq").values()
    first, *_others, last = (len(json.dumps(each, default=str)) for each in edits)
    world.report("a page's 100th edit / its first", last / first, 1.01, f"{last} and {first} bytes")


def works(hall, text):
    page = f"{hall.url}notebook/{hall.page}/"
    return {
        "a page": [request("GET", page + route, hall.cookie) for route in ("", "story/")],
        "the table": [request("GET", f"{hall.url}?at=end", hall.cookie)],
        "a post": [request("POST", f"{hall.api}actions/post/", hall.token, {"text": text})],
    }


async def compare_sizes(small, large, text, line):
    async def send(messages):
        for each in messages:
            await line.send(each)

    for name in works(small, text):
        halls = {"small": small, "large": large}
        pair = {size: partial(send, works(hall, text)[name]) for size, hall in halls.items()}
        ms = await milliseconds(pair, 40)
        detail = f"{ms['large']:.1f} against {ms['small']:.1f} ms"
        world.report(f"{name}, 2,000 pages / 20", ms["large"] / ms["small"], 1.5, detail)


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
