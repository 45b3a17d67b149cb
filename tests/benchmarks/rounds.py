"""Ending a d20 round of 100 combatants, beside one of 10."""

import asyncio
import json
from statistics import median
from time import perf_counter

from django.db import transaction

from bellpull.models import User
from campaigns.demo import DemoStage
from rules.games import GAMES
from tests.benchmarks import world
from tests.benchmarks.wire import Line, request

ROUNDS = 11


class Battle:
    """Two sides, in which everyone has declared an attack."""

    def __init__(self, size):
        people = [User.objects.create_user(f"battle-{size}-{n}") for n in range(3)]
        with transaction.atomic():
            stage = DemoStage(GAMES["d20"], "Bench", *people)
            cast = [
                stage.add(stage.gm, "character", kind="npc", name=f"Foe {n}") for n in range(size)
            ]
            sides = [
                {"name": "A", "characters": cast[::2]},
                {"name": "B", "characters": cast[1::2]},
            ]
            self.id = stage.do(stage.gm, "d20/start-battle", sides=sides)["battle"]
            for n, character in enumerate(cast):
                attack = {
                    "do": "attack",
                    "targets": [cast[n ^ 1]],
                    "quick": n % 3 == 0,
                    "dice": [15],
                }
                stage.do(stage.gm, "d20/declare", battle=self.id, character=character, **attack)
        self.actions = f"/api/v1/campaigns/{stage.seats[stage.gm].campaign.id}/actions/"
        self.token, self.times = world.credentials(people[0])[0], []

    async def end_and_undo(self, line):
        start = perf_counter()
        _head, body = await line.send(
            request("POST", f"{self.actions}d20/end-round/", self.token, {"battle": self.id})
        )
        self.times.append((perf_counter() - start) * 1000)
        await line.send(
            request("POST", f"{self.actions}undo/", self.token, {"entry": json.loads(body)["seq"]})
        )


async def fight(battles, line):
    for _round in range(ROUNDS):
        for battle in battles:
            await battle.end_and_undo(line)


def run():
    battles = [Battle(10), Battle(100)]
    with world.ours() as server:
        asyncio.run(fight(battles, Line(server.port)))
    small, large = (median(battle.times[1:]) for battle in battles)
    world.report(
        "a round of 100 / one of 10", large / small, 12, f"{large:.0f} against {small:.0f} ms"
    )
