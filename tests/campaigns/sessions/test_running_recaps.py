"""A recap that carries on from where it had got to is the one that a cold start gives."""

import json
import re
from random import Random

import pytest
from cachetools import LRUCache

from campaigns.sessions import pages, recaps
from rules.common.recap import RunningRecap
from rules.common.sessions import latest_session
from rules.games import GAMES
from rules.people import Role
from tests.calls import calls_made
from tests.factories import seat_of
from tests.properties.world import SEEDS, Move, World, random_move
from tests.rules.table import GM, OTHER, PLAYER, Table

MOVES = 80


def amendment(world, random, first):
    entry = random.choice(world.store.log[first:][-12:])
    if entry.is_secret:
        return Move(GM.id, random.choice(["reveal", "reveal", "undo"]), {"entry": entry.seq})
    if entry.action == "post":
        action = random.choice(["edit-post", "delete-post"])
        return Move(GM.id, action, {"entry": entry.seq, "text": "On second thoughts"})
    return Move(GM.id, "undo", {"entry": entry.seq})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_after_random_play_on_two_servers(game, seed):
    random, world = Random(seed), World(game)
    world.attempt(Move(GM.id, "end-session"))
    first = world.make(Move(GM.id, "start-session")).seq
    world.make(Move(PLAYER.id, "post", {"text": "Good evening."}))
    servers, amended = [{}, {}], set()
    for number in range(MOVES):
        world.attempt(random_move(world, random, without=("start-session", "end-session")))
        if random.random() < 0.5 and (entry := world.attempt(amendment(world, random, first))):
            amended.add(entry.action)
        if number == MOVES - 10:
            world.attempt(Move(GM.id, "end-session"))
        world.wait(seconds=random.choice([0, 5, 200]))
        # Each server is asked only now and then, so it has several entries to catch up with.
        reader, kept = random.choice([GM, PLAYER, OTHER]), random.choice(servers)
        session = latest_session(world.play())
        span = session.first_seq, session.last_seq
        running = kept.setdefault((reader, span), RunningRecap(*span))
        assert running.up_to_date(world.play(reader)) == session.recap(world.play(reader))
    assert {"undo", "reveal"} <= amended


def test_a_new_entry_costs_the_same_however_long_the_session():
    def cost(length):
        table = Table(GAMES["maid"])
        odile = table.character("maid")
        running = RunningRecap(table.do("start-session").seq, None)
        for number in range(length):
            table.do("post", text="Tea?", character=odile)
            table.edit(odile, weapon=f"Mop {number}")
        running.up_to_date(table.play(PLAYER))
        table.edit(odile, stress=0, weapon="A broom")
        return calls_made(lambda: running.up_to_date(table.play(PLAYER)))

    assert cost(100) <= cost(10)


@pytest.fixture
def started(group):
    group.gm.do("start-session")


def kept(person):
    play = seat_of(person.group.campaign, person.account).play
    found = recaps.kept_recap(play, latest_session(play))
    assert found == latest_session(play).recap(play)
    return found


def test_each_reader_has_their_own_and_it_follows_their_role(group, started):
    secret = group.owner.do("roll", expression="1d6", audience="gm")["seq"]
    assert [kept(each).rolls for each in (group.gm, group.owner, group.other)] == [1, 1, 0]
    for role, rolls in ((Role.GM, 1), (Role.PLAYER, 0)):
        group.gm.api.patch(f"{group.api}members/{group.other.id}/", {"role": role})
        assert kept(group.other).rolls == rolls
    revealing = group.gm.do("reveal", entry=secret)["seq"]
    assert kept(group.other).rolls == 1
    group.gm.do("undo", entry=revealing)
    assert kept(group.other).rolls == 0


def test_an_ended_session_follows_a_later_undo(group, started):
    roll = group.owner.do("roll", expression="1d6")["seq"]
    group.gm.do("end-session")
    assert kept(group.owner).rolls == 1
    group.owner.do("roll", expression="1d6")
    group.gm.do("undo", entry=roll)
    assert kept(group.owner).rolls == 0


def test_the_page_and_the_api_read_on_from_where_they_had_got_to(group, started, monkeypatch):
    route = f"sessions/{group.gm.get('sessions/').json()['results'][0]['id']}/"
    for _ in range(3):
        group.owner.do("post", text="Tea?")
    assert "3 posts" in group.other.page(route).text
    read, count = [], RunningRecap._count
    monkeypatch.setattr(
        RunningRecap, "_count", lambda *args: read.append(args[2].seq) or count(*args)
    )
    seq = group.owner.do("post", text="Cake?")["seq"]
    assert "4 posts" in group.other.page(route).text
    assert group.other.get(f"{route}recap/").json()["posts"] == 4
    assert read == [seq]


def test_one_too_large_to_keep_is_still_right(group, started, monkeypatch):
    monkeypatch.setattr(recaps._kept, "_kept", LRUCache(100, lambda running: running.size))
    for posts in (1, 2):
        group.owner.do("post", text="Tea?")
        assert kept(group.owner).posts == posts


def test_the_page_shows_only_so_much_of_each_list(group, monkeypatch):
    monkeypatch.setattr(pages, "MOST_SHOWN", 2)
    maids = [group.owner.character(name=name) for name in ("Ada", "Bea", "Cleo")]
    session = group.gm.do("start-session")["result"]["session"]
    for maid in maids:
        group.owner.do("post", text="Tea?", character=maid)
        group.gm.patch(maid, status="out")
    shown = group.other.page(f"sessions/{session}/").text
    assert "Ada · Bea · and 1 more" in shown
    assert "1 earlier one is in the log." in shown
    assert "1 more changed too." in shown
    assert (shown.count("card person"), shown.count('">#')) == (2, 2)
    assert len(group.other.get(f"sessions/{session}/recap/").json()["changed"]) == 3


def test_an_open_recap_is_sent_again_only_if_its_reader_would_see_a_change(group, started):
    route = f"sessions/{group.gm.get('sessions/').json()['results'][0]['id']}/"
    shown = re.findall(r'data-digest="(\w+)" data-region="([^"]+)"', group.other.page(route).text)
    regions = [f"{address} {digest}" for digest, address in shown]
    start = group.campaign.seq

    def sent():
        return group.other.page("stream/", after=start, region=regions).text

    secret = group.owner.do("roll", expression="1d6", audience="gm")["seq"]
    assert "event: regions" not in sent()
    group.gm.do("reveal", entry=secret)
    [(address, html)] = json.loads(sent().partition("event: regions\ndata: ")[2])["html"].items()
    assert address.startswith("recap/")
    assert "1 roll" in html
    assert html in group.other.page(route).text
