"""A move on a sheet of 60 fields, against a Maid's check, and the odds of a pool of ten."""

import asyncio
from functools import partial

from campaigns.play.perform import perform
from rules.custom.changing.actions import set_ruleset
from tests.benchmarks import odds, world
from tests.benchmarks.wire import Line, milliseconds, request
from tests.factories import CampaignFactory, CharacterFactory, seat_of
from tests.rules.custom.own_game import MARKET, OwnGame, field, move, outcome

MORE = [
    *(field(f"stat{n}", default=n) for n in range(36)),
    *(field(f"sum{n}", "formula", formula=f"@stat{n} + @poise") for n in range(10)),
    *(field(f"note{n}", "text") for n in range(10)),
]
POOL = move(
    "pool",
    {"r": "10d10"},
    outcome("Critical", "count(@r, 10) >= 2", success=True),
    outcome("Yes", "count(@r, 8, 10) >= 3 or highest(@r) = 10", success=True),
    outcome("No"),
)


def run():
    hall = world.Mansion()
    gm = hall.people[0]
    campaign = CampaignFactory(gm=gm, game="custom")
    definition = MARKET | {"fields": MARKET["fields"] + MORE}
    perform(seat_of(campaign), set_ruleset, {"definition": definition})
    body = {"character": CharacterFactory(campaign=campaign).id, "move": "haggle"}
    at = f"/api/v1/campaigns/{campaign.id}/actions/custom/move/"
    haggle = request("POST", at, hall.gms_token, body)
    with world.ours() as server:
        line = Line(server.port)
        works = {"check": partial(line.send, hall.roll), "move": partial(line.send, haggle)}
        ms = asyncio.run(milliseconds(works, 300, rest=0.001))
    detail = f"{ms['move']:.2f} against {ms['check']:.2f} ms"
    world.report("a move with 60 fields / maid/check", ms["move"] / ms["check"], 1.5, detail)

    table = OwnGame({"moves": [POOL]})
    assert table.chances("pool").chance
    world.report(
        "the odds of ten dice, in ms", odds.milliseconds(lambda: table.chances("pool"))[0], 50
    )
