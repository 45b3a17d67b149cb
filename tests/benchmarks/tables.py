"""Campaigns in which everyone has a character, and what their members send."""

import asyncio
import json
from itertools import count

from django.db import transaction

from bellpull.models import User
from campaigns.members.joining import join
from campaigns.play.perform import perform
from campaigns.setup.founding import found_campaign
from rules.people import Role
from tests.benchmarks import world
from tests.benchmarks.open_page import OpenPage, signed_in
from tests.benchmarks.wire import request

PROSE = 'She sets down the tray, *listens* at the door, and says, "Tea is served." ' * 4
numbers = count()


class Table:
    game = "maid"

    def __init__(self, players=16, posts=30, scenes=100):
        with transaction.atomic():
            people = [User.objects.create_user(f"seat-{next(numbers)}") for _ in range(players + 1)]
            self.gm = found_campaign(people[0], self.game, {"name": "Bench"})
            self.id = self.gm.campaign.id
            self.sheets = [self._seat(person) for person in people[1:]]
            for n in range(scenes):
                self.do("start-scene", name=f"Scene {n}")
            picture = world.picture(self.gm)
            for n in range(posts):
                self.play_a_little(self.sheets[n % players], picture * (n % 10 == 9))
        self.url, self.api = f"/campaigns/{self.id}/", f"/api/v1/campaigns/{self.id}/"
        self.tokens, self.cookies = zip(*map(world.credentials, people), strict=True)

    def do(self, name, /, **body):
        return perform(self.gm, self.gm.game.action(name), body).result

    def add(self, **values):
        return self.do("create", kind="character", values=values)["id"]

    def _seat(self, person):
        join(person, self.id, Role.PLAYER)
        return self.character(person)

    def character(self, person):
        return self.add(kind="maid", name=person.username, owner=person.id, attributes={"skill": 3})

    def play_a_little(self, sheet, picture=""):
        self.do("post", character=sheet, text=PROSE + picture)
        self.do("maid/check", character=sheet, attribute="skill", target=8)

    def by_api(self, who, action, /, **body):
        return request("POST", f"{self.api}actions/{action}/", self.tokens[who], body)

    def by_page(self, who, action, /, **body):
        form = {"form-given": json.dumps(body)}
        return request(
            "POST", f"{self.url}act-at-once/{action}/", signed_in(self.cookies[who]), form=form
        )

    def paths(self):
        """The GM is on the dashboard, and each player has the table and a sheet open."""
        yield 0, f"{self.url}dashboard/"
        for who, sheet in enumerate(self.sheets, 1):
            yield from ((who, self.url), (who, f"/characters/{sheet}/"))

    async def open(self, port):
        pages = [OpenPage(port, path, self.cookies[who]) for who, path in self.paths()]
        return await asyncio.gather(*(page.open() for page in pages))


class Battle(Table):
    game = "d20"

    def __init__(self):
        super().__init__(posts=0)
        self.foe = self.add(kind="npc", name="Ogre")
        sides = [{"name": "A", "characters": self.sheets}, {"name": "B", "characters": [self.foe]}]
        self.battle = self.do("d20/start-battle", sides=sides)["battle"]

    def character(self, person):
        return self.add(kind="adventurer", name=person.username, owner=person.id)

    def paths(self):
        return ((who, f"{self.url}pages/battle/") for who in range(len(self.cookies)))
