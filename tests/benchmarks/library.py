"""A roll with ten modifiers in a library of 1,000 entries, against a plain one."""

import asyncio
from functools import partial

from campaigns.models import Campaign
from campaigns.play.perform import perform
from rules import engine
from rules.common import editing
from rules.packs.loading import load_pack
from rules.packs.pack import FORMAT
from tests.benchmarks import odds, world
from tests.benchmarks.wire import Line, milliseconds
from tests.factories import seat_of

ENTRIES = 1000
THINGS = ["die", "skill", "power"]


def run():
    plain, stocked = world.Mansion(), world.Mansion()
    campaign = Campaign.objects.get(id=stocked.id)
    powers = [
        {
            "kind": "power",
            "name": f"Knack {n}",
            "passive": True,
            "modifiers": [{"to": THINGS[n % 3], "amount": 1}],
        }
        for n in range(ENTRIES)
    ]
    pack = {"format": FORMAT, "game": "maid", "library": powers}
    perform(seat_of(campaign), load_pack, {"pack": pack})
    values = {"powers": [each["name"] for each in powers[::100]]}
    perform(
        seat_of(campaign), editing.edit, {"kind": "character", "id": stocked.maid, "values": values}
    )

    with world.ours() as server:
        line = Line(server.port)
        works = {"plain": partial(line.send, plain.roll), "ten": partial(line.send, stocked.roll)}
        ms = asyncio.run(milliseconds(works, 300, rest=0.001))
    detail = f"{ms['ten']:.2f} against {ms['plain']:.2f} ms"
    world.report("a roll with ten modifiers / a plain one", ms["ten"] / ms["plain"], 1.3, detail)

    def ask():
        play, check = seat_of(campaign).play, {"character": stocked.maid, "attribute": "skill"}
        return engine.odds(play, play.game.action("maid/check"), check | {"target": 40})

    assert ask().working.count("Knack") == 10
    world.report("its odds, in ms, with the database", odds.milliseconds(ask)[0], 10)
