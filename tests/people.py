"""The cast of every permission test, each with an API client and a signed-in browser client."""

import json
from functools import cached_property

from django.test import Client
from rest_framework.test import APIClient

from bellpull.models import Token
from campaigns.members.joining import join
from campaigns.models import Campaign
from rules.custom.changing.starters import STARTERS
from rules.people import Role
from tests.factories import CampaignFactory, CharacterFactory, UserFactory


def api_client(account, **token):
    client = APIClient()
    secret = Token(account=account, name="test", **token).issue()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    return client


class Person:
    def __init__(self, name, group):
        self.account = UserFactory(username=f"{name}{group.suffix}")
        self.id, self.group = self.account.id, group

    @cached_property
    def api(self):
        return api_client(self.account)

    @cached_property
    def pages(self):
        client = Client()
        client.force_login(self.account, "django.contrib.auth.backends.ModelBackend")
        return client

    def get(self, route="", **query):
        return self.api.get(self.group.api + route, query)

    def act(self, name, /, **body):
        return self.api.post(f"{self.group.api}actions/{name}/", body)

    def do(self, name, /, **body):
        """An action that must work. Returns its entry."""
        response = self.act(name, **body)
        assert response.status_code == 201, response.json()
        return response.json()

    def character(self, kind="maid", name="Odile", **values):
        campaign = self.group.campaign
        return CharacterFactory(
            campaign=campaign, by=self.account, kind=kind, name=name, **values
        ).id

    def read(self, character):
        return self.api.get(f"/api/v1/characters/{character}/")

    def patch(self, character, /, **values):
        return self.api.patch(f"/api/v1/characters/{character}/", values)

    def log(self, **query):
        return self.get("log/", limit=200, **query).json()["results"]

    def pending(self):
        return self.get("pending/").json()["results"]

    def page(self, route="", **query):
        return self.pages.get(self.group.url + route, query)

    def submit(self, route, data=None, /, **given):
        """Post a page's form as htmx would. `given` is what the button that opened it settled."""
        data = {"form-given": json.dumps(given), **(data or {})}
        return self.pages.post(self.group.url + route, data, headers={"HX-Request": "true"})


class Group:
    def __init__(self, game="maid", suffix=""):
        self.suffix = suffix
        names = ("gm", "owner", "other", "spectator", "outsider")
        self.gm, self.owner, self.other, self.spectator, self.outsider = (
            Person(n, self) for n in names
        )
        self.id = CampaignFactory(gm=self.gm.account, game=game, name="Thistledown").id
        join(self.owner.account, self.id, Role.PLAYER)
        join(self.other.account, self.id, Role.PLAYER)
        join(self.spectator.account, self.id, Role.SPECTATOR)
        self.anonymous = Client()
        self.url = f"/campaigns/{self.id}/"
        self.api = f"/api/v1{self.url}"

    @classmethod
    def with_rolls(cls, game, suffix=""):
        """A game of your own has none until it is built. This one is the demo's."""
        group = cls(game, suffix)
        if game == "custom":
            assert group.gm.api.put(f"{group.api}ruleset/", STARTERS["barge"]).status_code == 200
        return group

    @property
    def campaign(self):
        """As it stands now."""
        return Campaign.objects.get(id=self.id)

    def __getitem__(self, name):
        return getattr(self, name)

    def set(self, **settings):
        assert self.gm.api.patch(self.api, {"settings": settings}).status_code == 200
