"""What an open page is sent: all that changed for its reader, and nothing else."""

import contextlib
import json
from dataclasses import replace
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from bellpull.demo import add_demos
from campaigns.cache import Cache
from campaigns.live.feed import Subscription, read_batch
from campaigns.live.updates import RELOAD, Shown
from campaigns.members.joining import join
from campaigns.models import Campaign, Membership
from campaigns.play.access import Seat
from campaigns.regions import drawing
from campaigns.regions.drawing import Drawer
from campaigns.regions.registry import Address
from rules.dice import rolling
from rules.errors import Problem
from rules.games import GAMES
from rules.people import Role
from tests.benchmarks.open_page import attributes
from tests.factories import UserFactory
from tests.properties.test_random_play import step
from tests.properties.world import SEEDS


class Tab:
    """A page and its stream, with no server between them."""

    def __init__(self, client, account, campaign_id, path):
        self.client, self.path = client, path
        self.viewer = Subscription(campaign_id, account.id, "", 0, as_html=True)
        self.load()

    def load(self):
        html = self.client.get(self.path).text
        page = [
            Shown(Address.read(each["data-region"]), each["data-digest"])
            for each in attributes(html, "data-digest")
        ]
        after = Campaign.objects.get(id=self.viewer.campaign_id).seq
        self.viewer = replace(self.viewer, after=after, page=tuple(page))
        return self.listen()

    def listen(self):
        """By address, the regions that it is sent."""
        batch = read_batch(self.viewer.campaign_id, self.viewer.after, history=False)
        self.frames, page = batch.send(self.viewer)
        self.viewer = replace(self.viewer, after=batch.place, page=page)
        _entries, _event, data = self.frames.partition(b"event: regions\ndata: ")
        return json.loads(data)["html"] if data else {}


def tab(person, route=""):
    path = route if route.startswith("/") else person.group.url + route
    return Tab(person.pages, person.account, person.group.id, path)


@pytest.fixture
def tabs(group, odile):
    hazel = group.other.character(name="Hazel")
    return {
        "dashboard": tab(group.gm, "dashboard/"),
        "her table": tab(group.owner),
        "her sheet": tab(group.owner, f"/characters/{odile}/"),
        "another's table": tab(group.other),
        "another's sheet": tab(group.other, f"/characters/{hazel}/"),
    }


@pytest.fixture
def drawn(monkeypatch):
    names, draw = [], Drawer._draw

    def noting(drawer, address, reader):
        names.append(address.name)
        return draw(drawer, address, reader)

    monkeypatch.setattr(Drawer, "_draw", noting)
    return names


def test_a_page_that_has_just_loaded_is_sent_nothing(tabs):
    assert [each.load() for each in tabs.values()] == [{}] * 5


def test_an_entry_that_changes_no_record_draws_no_region(group, odile, tabs, drawn):
    group.owner.do("maid/check", character=odile, attribute="skill", target=8)
    group.owner.do("post", character=odile, text="brb")
    for each in tabs.values():
        assert each.listen() == {}
        assert b"brb" in each.frames
    assert drawn == []


def test_an_award_sends_one_card_and_leaves_other_sheets_alone(group, odile, tabs, drawn):
    group.gm.do("maid/favor", characters=[odile], reason="service")
    sent = {name: each.listen() for name, each in tabs.items()}
    assert list(sent["another's table"]) == [f"~card/{odile}/"]
    assert list(sent["her sheet"]) == [f"sheet/{odile}"]
    assert sent["another's sheet"] == {}
    assert (drawn.count("card"), drawn.count("sheet")) == (3, 1)  # the GM's, hers, and the rest's


def test_a_change_that_a_reader_cannot_see_sends_her_no_region(group, odile, tabs):
    group.gm.patch(odile, gm_notes="She took the key")
    assert [each.listen() for name, each in tabs.items() if name != "dashboard"] == [{}] * 4


def test_a_page_that_is_no_longer_hers_reloads(group, odile):
    sheet, table = tab(group.other, f"/characters/{odile}/"), tab(group.owner)
    group.gm.patch(odile, hidden=True)
    group.gm.api.patch(f"{group.api}members/{group.owner.id}/", {"role": "spectator"})
    for each in (sheet, table):
        assert each.listen() == {}
        assert each.frames.endswith(RELOAD)


@pytest.mark.parametrize(
    "address",
    [
        *("dashboard/1", "~dashboard/1", "dashboard-recent", "dashboard-waiting", "notices/gm"),
        *("dashboard-top", "dashboard-tools", "dashboard-views/", "dashboard-view/favor"),
        *("card/{}/", "~card/{}/", "sheet/{}", "history/{}", "table-top//{}/", "log/character={}"),
        *("card", "sheet/a/b", "game-part/preview", "game-page/nothing", "nothing", "log/after=x"),
    ],
)
def test_a_player_cannot_ask_for_what_is_not_hers(group, address):
    spy = group.gm.character("npc", "Spy", hidden=True)
    address = address.format(spy)
    group.gm.page("stream/", region=f"{address} 0")  # It is now kept, for the GM.
    assert group.owner.page("stream/", region=f"{address} 0").content.endswith(RELOAD)


def test_an_amended_entry_is_sent_with_the_one_that_amends_it(group):
    first = group.owner.do("post", text="Tea is sevred")["seq"]
    reply = group.other.do("post", text="Coming", reply_to=first)["seq"]
    table = tab(group.spectator)
    group.owner.do("edit-post", entry=first, text="Tea is served")
    table.listen()
    amended = json.loads(table.frames.partition(b"data: ")[2])["amended"]
    assert [each["seq"] for each in amended if "Tea is served" in each["html"]] == [first, reply]


@pytest.mark.parametrize("audience", ["gm", "blind"])
@pytest.mark.parametrize("action", ["edit-post", "delete-post", "move-post", "undo"])
def test_a_public_post_that_is_changed_in_secret_is_sent_again(group, action, audience):
    group.gm.do("start-scene", name="Attic")
    attic = group.gm.api.get(f"{group.api}scenes/").json()["results"][0]["id"]
    group.gm.do("start-scene", name="Hall")
    post = group.owner.do("post", text="Tea is sevred")["seq"]
    table = tab(group.spectator)
    more = {"edit-post": {"text": "Tea is served"}, "move-post": {"scene": attic}}
    group.gm.do(action, entry=post, audience=audience, **more.get(action, {}))
    table.listen()
    event = json.loads(table.frames.partition(b"data: ")[2].partition(b"\n")[0])
    assert ([each["seq"] for each in event["amended"]], event["html"]) == ([post], "")


def test_an_edit_of_secrets_alone_sends_the_others_no_post(group):
    post = group.owner.do("post", text="Tea.\n:::secret\nArsenic")["seq"]
    table = tab(group.other)
    group.owner.do("edit-post", entry=post, text="Tea.\n:::secret\nSugar")
    table.listen()
    assert b"amended" not in table.frames


def test_the_cache_keeps_within_its_bound():
    cache = Cache(1, len)
    for number in range(5):
        cache.keep(number, "x" * 400_000)
    cache.keep("huge", "x" * 2_000_000)
    assert [key for key in (*range(5), "huge") if cache.get(key)] == [3, 4]


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_live_regions_equal_fresh_ones_after_random_play(db, monkeypatch, game, seed):
    random, now = Random(seed), timezone.now()
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: random)
    monkeypatch.setattr(timezone, "now", lambda: now)
    add_demos()
    campaign = Campaign.objects.get(game=game)
    join(UserFactory(), campaign.id, Role.SPECTATOR)
    members = Membership.objects.filter(campaign=campaign).select_related("campaign", "account")
    tabs = [each for member in members.order_by("joined_at") for each in tabs_of(member)]
    gm, player, guest, _spectator = members.order_by("joined_at").values_list("id", flat=True)
    sent = 0
    for _check in range(5):
        for _move in range(12):
            with contextlib.suppress(Problem):
                step(Seat.of(members.get(id=random.choice([gm, gm, player, guest]))), random)
            sent += sum(len(each.listen()) for each in tabs)
        with monkeypatch.context() as nothing_kept:
            nothing_kept.setattr(drawing, "_drawings", Cache(0, lambda value: 1))
            nothing_kept.setattr("campaigns.regions.fragments._fragments", Cache(0, len))
            drawer = Drawer(Campaign.objects.get(id=campaign.id))
            for each in tabs:
                reader = members.get(account=each.viewer.account_id).actor
                for shown in each.viewer.page:
                    fresh = drawer.tree(shown.address, reader)
                    assert but_for_feeds(shown.tree) == but_for_feeds(fresh), shown.address
    assert sent > len(tabs)


def tabs_of(member):
    client, campaign = Client(), member.campaign
    client.force_login(member.account, "django.contrib.auth.backends.ModelBackend")
    routes = ["", "cast/", "waiting/", *(f"pages/{page.slug}/" for page in campaign.rules.pages)]
    routes += ["dashboard/"] * member.actor.is_gm
    paths = [campaign.get_absolute_url() + route for route in routes]
    paths += [each.get_absolute_url() for each in campaign.characters.order_by("created_at")[:1]]
    return [Tab(client, member.account, campaign.id, path) for path in paths]


def but_for_feeds(tree):
    """The browser keeps those up to date, so tests/browser/test_live.py compares them."""
    if tree.address.region.is_feed:
        return []
    within = (line for each in tree.within for line in but_for_feeds(each))
    return [*"".join(tree.drawing.pieces).splitlines(), *within]
