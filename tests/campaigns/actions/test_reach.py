"""Nothing is for API clients alone: for each action, some page draws a button that can be pressed.

Each game's demo is played on until every button has had its occasion.
"""

import re
from random import Random

import pytest
from django.test import Client
from django.urls import resolve

from campaigns.demo import DemoStage
from campaigns.notebook.writing import add_page
from rules.dice import Dice, rolling
from rules.games import GAMES
from rules.sheets import Sheet
from rules.tables import Table
from tests.factories import UserFactory

ADDRESS = re.compile(r'hx-(?:get|post)="(/[^"?]+)')
# Other buttons have their action's name in their address.
BY_VIEW = {"create": "create", "edit-in-dialog": "edit", "delete": "delete", "ask": "request-roll"}
BY_VIEW |= {"move-post": "move-post", "house-rules": "change-house-rules"}


class Tour(DemoStage):
    def __init__(self, game):
        accounts = UserFactory.create_batch(3)
        super().__init__(game, "Tour", *accounts)
        game.demo.play_out(self)
        self.game, self.url = game, self.seats[self.gm].campaign.get_absolute_url()
        self.offered, self.browsers = set(), {each.id: Client() for each in accounts}
        for each in accounts:
            self.browsers[each.id].force_login(each, "django.contrib.auth.backends.ModelBackend")

    def all(self, model):
        return self.seats[self.gm].play.all(model)

    def ids(self, *first_names):
        known = {sheet.name.split()[0]: sheet.id for sheet in self.all(Sheet)}
        return [known[name] for name in first_names]

    def look(self, who, *routes):
        """Notes the actions that these pages offer."""
        for route in routes:
            page = self.browsers[who].get(route if route.startswith("/") else self.url + route)
            for view in map(resolve, ADDRESS.findall(page.text)):
                acts = view.url_name in ("act", "act-at-once")
                self.offered.add(view.kwargs["name"] if acts else BY_VIEW.get(view.url_name))

    def look_at_sheets(self, who, *characters):
        self.look(who, *(f"/characters/{each}/" for each in characters))


def in_any_game(tour):
    gm, player = tour.gm, tour.player
    sheets = tour.all(Sheet)
    own = next(sheet.id for sheet in sheets if sheet.owner == player)
    tour.look(gm, "dashboard/", "cast/", *(f"pages/{each.slug}/" for each in tour.game.pages))
    tour.look_at_sheets(gm, *{sheet.kind: sheet.id for sheet in sheets}.values())
    tour.look(player, "", "cast/")

    charm = {"kind": "item", "name": "Charm", "effects": [{"do": "say", "text": "It hums."}]}
    charm = tour.add(gm, "library", **charm)
    tour.do(gm, "add-from-library", character=own, source=charm)
    tour.edit("library", charm, text="Old.")
    tour.look(gm, "library/", "rules/")
    table = tour.add(gm, "table", name="Teas", rows=["Green", "Black"])
    secret = tour.do(gm, "post", text="Psst.", audience="gm")["seq"]
    tour.do(gm, "start-scene", name="Cellar", hidden=True)
    attic = tour.do(gm, "start-scene", name="Attic", private=True)["scene"]
    tour.do(gm, "edit", kind="scene", id=attic, values={"characters": [own]})
    tour.look(gm, "scenes/", f"scenes/{attic}/run/")
    tour.do(gm, "request-roll", characters=[own], action="roll", params={"expression": "d6"})
    tour.do(gm, "break-session")
    tour.do(player, "pause")
    tour.look(gm, f"tables/{table}/", f"log/{secret}/options/", "settings/", "sessions/", "")
    page = add_page(tour.seats[gm], {"title": "The will", "hidden": True})
    tour.look(gm, f"notebook/{page}/")
    tour.do(gm, "end-session")
    tour.look(gm, "sessions/")
    tour.do(gm, "plan-session", at="2999-01-01T19:00:00Z")
    tour.look(gm, "dashboard/?view=prep")

    campaign = tour.seats[gm].campaign.id
    tour.edit("campaign", campaign, settings={"approve_characters": True})
    model = next(each for each in tour.game.sheets if each.for_players)
    values = model.at_random(Dice()) | {"kind": model.kind_key(), "name": "Newcomer"}
    new = tour.add(player, "character", **values)
    tour.look(gm, "dashboard/")
    tour.do(gm, "send-back-character", character=new, text="Taller.")
    tour.look_at_sheets(player, new)
    tour.do(player, "delete", kind="character", id=new)
    tour.edit("campaign", campaign, settings={"approve_characters": False})


def in_a_mansion(tour):
    gm, player = tour.gm, tour.player
    odile, hana, master, cook = tour.ids("Odile", "Hana", "Lord", "Mrs")
    tour.do(gm, "maid/session-order", character=master, source="Patents", text="Tea.")
    tour.do(gm, "maid/favor", characters=[odile], amount=200)
    tour.do(gm, "maid/favor", characters=[hana], amount=200, dock=True)
    tour.do(gm, "delete", kind="table", id=tour.all(Table)[0].id)
    event = tour.do(player, "maid/event", kind="random", character=odile)["seq"]
    tour.do(gm, "maid/resolve-event", entry=event, do="delegate")
    tour.do(gm, "add-from-library", character=odile, source="Second Wind")
    tour.do(player, "maid/find-item", character=odile)
    winner = {"character": cook, "attribute": "luck", "modifier": 1000}
    tour.do(gm, "maid/contest", sides=[[winner], [{"character": odile, "attribute": "luck"}]])

    tour.edit("campaign", tour.seats[gm].campaign.id, settings={"romance": True})
    ash = tour.add(gm, "character", kind="npc", name="Ash")
    for character in (cook, master, ash):
        tour.edit("character", character, romance=True)
    tour.do(gm, "maid/seduce", seducer=winner, target={"character": ash, "attribute": "luck"})
    tour.do(gm, "maid/seduce", seducer=winner, target={"character": master})
    tour.do(player, "edit", kind="character", id=odile, values={"romance": True})
    tour.look(player, "")
    tour.look_at_sheets(gm, odile, hana, master, cook)
    tour.edit("character", master, hidden=True)
    tour.look(gm, "", "tables/")


def on_the_road(tour):
    gm, player = tour.gm, tour.player
    maren, tavi, captain = tour.ids("Maren", "Tavi", "Captain")
    [battle] = tour.seats[gm].play.store.load_all("battle")
    tour.do(gm, "d20/end-battle", battle=battle.id)
    tour.edit("character", maren, hp=1, condition=2)
    tour.look(player, "pages/party/")
    tour.do(gm, "grant-points", characters=[maren])
    tour.look_at_sheets(player, maren)
    tour.do(player, "d20/cook", character=maren, diners=[maren])

    rat = tour.add(gm, "character", kind="npc", name="Rat", hidden=True)
    tour.edit("character", captain, hp=1)
    sides = [
        {"name": "Us", "characters": [maren, tavi]},
        {"name": "Them", "characters": [captain, rat]},
    ]
    at = {
        "battle": tour.do(
            gm, "d20/start-battle", sides=sides, areas=[{"name": "Ford"}], hidden=True
        )["battle"]
    }
    tour.look(gm, "pages/battle/")
    tour.do(gm, "d20/open-battle", **at)
    tour.do(gm, "d20/place", **at, character=rat, area="Ford", hiding=5)
    blow = {"do": "attack", "targets": [captain], "lethal": True, "dice": [20]}
    tour.do(gm, "d20/declare", **at, character=maren, **blow)
    tour.do(gm, "d20/declare", **at, character=tavi, do="find", dice=[19])
    tour.do(gm, "d20/end-round", **at)
    tour.look(gm, "")


def on_the_tram(tour):
    noor, mina = tour.ids("Noor", "Mina")
    tour.edit("character", mina, offered=False)
    tour.do(tour.gm, "grant-points", characters=[noor])
    tour.look_at_sheets(tour.gm, noor)
    tour.do(tour.guest, "claim", character=mina)
    tour.look(tour.gm, "")
    tour.do(tour.gm, "neko/roll", character=noor, attribute="sigh", dice=[4, 4, 1, 1])
    tour.look(tour.player, "")


def on_the_river(tour):
    [bram] = tour.ids("Bram")
    tour.edit("character", bram, owner=None)
    tour.look_at_sheets(tour.player, bram, *tour.ids("Edda"))
    tour.do(tour.player, "claim", character=bram)
    tour.look(tour.gm, "")


OWN_OCCASIONS = {
    "maid": in_a_mansion,
    "d20": on_the_road,
    "neko": on_the_tram,
    "custom": on_the_river,
}


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_button(db, monkeypatch, game):
    random = Random(0)
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: random)
    tour = Tour(GAMES[game])
    in_any_game(tour)
    OWN_OCCASIONS[game](tour)
    assert tour.game.all_actions.keys() - tour.offered == set()
