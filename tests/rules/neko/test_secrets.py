"""What a player learns of rolls that she can't see, and where what follows a roll lands."""

import pytest

from rules.errors import Refusal
from rules.neko import GAME
from rules.store import Row
from tests.rules.table import GM, OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAME)


@pytest.fixture
def noor(table):
    return table.character("hero", "Noor", owner=PLAYER.id, attributes={"yes": 2})


def roll(table, character, *dice, by=PLAYER, **more):
    return table.do("neko/roll", by=by, dice=dice, character=character, attribute="yes", **more)


@pytest.mark.parametrize("secrecy", [({"hidden": True}, {}), ({}, {"audience": "gm"})])
@pytest.mark.parametrize(
    ("dice", "end"), [((1, 1), ", and wins."), ((5, 1), ". It is a tie."), ((5, 6), ", and loses.")]
)
def test_a_roll_opposed_in_secret_tells_its_player_who_won(table, noor, secrecy, dice, end):
    shade = table.character("npc", "Shade", attributes={"yes": 2}, **secrecy[0])
    hers, its = roll(table, noor, 6, 1), roll(table, shade, *dice, by=GM, **secrecy[1])
    opposed = table.do("neko/oppose", entries=[its.seq, hers.seq])
    seen = table.seen(opposed, PLAYER)
    assert seen.text == f"Noor's roll is opposed in secret{end}"
    assert (seen.result, seen.changes, table.seen(opposed, OTHER)) == ({}, [], None)


@pytest.mark.parametrize("how", [{"audience": "blind"}, {"audience": "gm", "by": GM}])
def test_opposing_a_roll_that_she_never_saw_tells_her_nothing(table, noor, how):
    rolls = roll(table, noor, 6, 1, **how), roll(table, table.character("npc"), 1, by=GM)
    opposed = table.do("neko/oppose", entries=[each.seq for each in rolls])
    assert table.seen(opposed, PLAYER) is None


@pytest.mark.parametrize(("asked", "offered_to"), [("blind", GM), ("gm", PLAYER)])
def test_a_requested_roll_offers_its_fours_only_to_who_saw_them(table, noor, asked, offered_to):
    table.do("request-roll", characters=[noor], action="neko/roll", params={"audience": asked})
    rolled = roll(table, noor, 4, 4)
    assert [by for by in (GM, PLAYER, OTHER) if table.prompts(by)] == [offered_to]
    turned = table.do("neko/desperate", by=offered_to, entry=rolled.seq)
    paid = table.do("neko/consequence", entry=rolled.seq, text="Cats.")
    assert {turned.audience, paid.audience} == {asked}


def test_a_roll_in_a_hidden_scene_makes_no_offer_to_the_player(table, noor):
    attic = table.do("start-scene", name="Attic", hidden=True).result["scene"]
    roll(table, noor, 4, 4, by=GM, scene=attic)
    assert table.prompts(PLAYER) == []


def test_the_gms_secret_roll_does_not_show_by_taking_her_offer_away(table, noor):
    hers = roll(table, noor, 4, 1)
    offers = table.prompts(PLAYER)
    roll(table, noor, 4, 4, by=GM, audience="gm")
    assert table.prompts(PLAYER) == offers
    assert table.do("neko/desperate", by=PLAYER, entry=hers.seq).result["success"]


def test_her_own_blind_roll_does_take_it_away(table, noor):
    hers = roll(table, noor, 4, 1)
    roll(table, noor, 1, 1, audience="blind")
    assert table.prompts(PLAYER) == []
    with pytest.raises(Refusal, match="rolled again"):
        table.do("neko/desperate", by=PLAYER, entry=hers.seq)


def test_an_open_roll_turns_desperate_in_the_open(table, noor):
    with pytest.raises(Refusal, match="in secret"):
        table.do("neko/desperate", by=PLAYER, entry=roll(table, noor, 4, 1).seq, audience="gm")


@pytest.mark.parametrize(("revealed", "called"), [(False, "a skill"), (True, "Hexes")])
def test_an_unrevealed_npcs_skill_goes_unnamed(table, revealed, called):
    witch = table.character("npc", formidable=True, skills={"Hexes": 1}, revealed=revealed)
    seen = table.seen(roll(table, witch, 5, 1, by=GM, skill="Hexes"), PLAYER)
    assert seen.result["pool"] == f"Yes! 1 + {called} 1"
    assert ("Hexes" in seen.model_dump_json()) == revealed


def test_what_follows_a_roll_lands_in_its_scene(table, noor):
    tram = table.do("start-scene", name="Tram").result["scene"]
    rolled = roll(table, noor, 4, 1)
    table.do("start-scene", name="Moonside")
    assert table.do("neko/desperate", by=PLAYER, entry=rolled.seq).scene == tram
    assert table.do("neko/consequence", entry=rolled.seq).scene == tram


def test_an_offer_in_its_first_shape_still_opens(table, noor):
    roll(table, noor, 4, 1)
    [stored] = table.store.load_all("offer")
    old = Row("offer", stored.id, stored.data | {"in_the_open": True}, 1)
    assert GAME.revive(old) == GAME.revive(stored)
