"""200 tables of 6 for a minute, each rolling every 5 seconds."""

import asyncio
from statistics import median
from time import perf_counter

from bellpull.models import User
from campaigns.members.joining import join
from campaigns.setup.founding import found_campaign
from campaigns.transactions import writing
from rules.people import Role
from tests.benchmarks import world
from tests.benchmarks.viewers import our_viewers
from tests.benchmarks.wire import Line, request

TABLES, SEATS, ROLLS, SECONDS_APART = 200, 6, 12, 5


def run():
    with writing():
        people = [User.objects.create_user(f"seat-{n}") for n in range(SEATS)]
        campaigns = [
            found_campaign(people[0], "neko", {"name": "Bench"}).campaign.id for _ in range(TABLES)
        ]
        for campaign in campaigns:
            for person in people[1:]:
                join(person, campaign, Role.PLAYER)
    with world.ours() as server:
        asyncio.run(play(server, campaigns, [world.credentials(person) for person in people]))


async def play(server, campaigns, credentials):
    audiences = {
        campaign: [
            await our_viewers(server.port, f"/campaigns/{campaign}/", cookie, 1)
            for _token, cookie in credentials
        ]
        for campaign in campaigns
    }
    times = []

    async def table(number, campaign):
        line, path = Line(server.port), f"/api/v1/campaigns/{campaign}/actions/roll/"
        await asyncio.sleep(number * SECONDS_APART / TABLES)
        for turn in range(ROLLS):
            start = perf_counter()
            await line.send(
                request("POST", path, credentials[turn % SEATS][0], {"expression": "2d6"})
            )
            times.append(perf_counter() - start)
            await asyncio.sleep(SECONDS_APART - times[-1])

    await asyncio.gather(*(table(*each) for each in enumerate(campaigns)))
    wrong = sum(abs(each.heard - ROLLS) for viewers in audiences.values() for each in viewers)
    middle, slowest = median(times) * 1000, max(times) * 1000
    detail = f"{len(times)} rolls, median {middle:.1f} ms, slowest {slowest:.0f} ms"
    world.report(
        "200 tables: entries missed, and errors", wrong + len(server.errors.read_text()), 0, detail
    )
