"""Which scene an entry belongs to, and who may start, open and close one."""

import pytest

from rules.common.posts import post
from rules.common.scenes import taking_speaker_there
from rules.errors import Forbidden, Refusal, Unknown
from rules.games import GAMES
from tests.rules.common.rooms import Rooms
from tests.rules.table import GM, OTHER, PLAYER


@pytest.fixture
def house():
    return Rooms("maid")


@pytest.mark.parametrize("game", GAMES)
def test_an_entry_is_in_the_first_scene_that_applies(game):
    house = Rooms(game)
    assert house.roll().scene == house.hall
    house.edit(house.odile, by=PLAYER, scene=house.kitchen)
    assert house.roll().scene == house.say().scene == house.kitchen
    assert house.roll(by=OTHER).scene == house.hall

    house.ask(house.odile, scene=house.garden)
    assert house.roll().scene == house.garden
    house.ask(house.odile, scene=house.garden)
    assert house.roll(scene=house.hall).scene == house.hall
    assert house[house.odile].scene == house.kitchen


def test_a_request_to_two_rooms_is_answered_in_each(house):
    house.edit(house.odile, scene=house.kitchen)
    assert house.ask(house.odile).scene == house.roll().scene == house.kitchen
    house.edit(house.wren, scene=house.garden)
    assert house.ask(house.odile, house.wren).scene == house.hall
    assert (house.roll().scene, house.roll(by=OTHER).scene) == (house.kitchen, house.garden)


def test_away_from_home_is_judged_where_she_is(house):
    house.edit(house.garden, outside=True)
    house.edit(house.odile, scene=house.garden)
    with pytest.raises(Refusal, match="outside the mansion"):
        house.roll()
    with pytest.raises(Refusal, match="outside the mansion"):
        house.contest(house.odile, house.wren, by=PLAYER)
    assert house.roll(by=OTHER).scene == house.hall


def test_a_contest_stays_where_it_began(house):
    house.edit(house.odile, scene=house.kitchen)
    house.edit(house.wren, scene=house.garden)
    begun = house.contest(house.odile, house.wren, by=PLAYER)
    assert begun.scene == house.answer(begun, OTHER).scene == house.kitchen


def test_opening_a_scene_brings_its_characters_in_and_undo_sends_them_back(house):
    house.edit(house.odile, scene=house.kitchen)
    belfry = house.start("The belfry", hidden=True, characters=[house.odile])
    assert house[house.odile].scene == house.kitchen
    opened = house.do("open-scene", scene=belfry)
    assert (house[house.odile].scene, house.play().campaign.scene) == (belfry, belfry)

    house.do("undo", entry=opened.seq)
    assert (house[house.odile].scene, house.play().campaign.scene) == (house.kitchen, house.hall)
    assert "belfry" not in house.all_known_to(PLAYER)


def test_a_character_put_in_a_hidden_scene_gives_nothing_away(house):
    belfry = house.start("The belfry", hidden=True)
    butler = house.character("npc", "Butler", scene=belfry)
    house.edit(house.odile, scene=belfry)
    assert house.roll().scene == house.hall
    assert house.do("post", character=butler, text="Lurking").scene == belfry
    known = house.all_known_to(PLAYER)
    assert not any(word in known for word in (f'"{belfry}"', "belfry", "Lurking"))


def test_a_scene_lists_no_hidden_character(house):
    spy = house.character("npc", "Moriarty", hidden=True)
    started = house.do("start-scene", name="Ball", characters=[house.odile, spy])
    assert house.seen(started, PLAYER).whole
    assert house.play(PLAYER).show(house[started.scene]).characters == [house.odile]
    known = house.all_known_to(PLAYER)
    assert f'"{spy}"' not in known
    assert "Moriarty" not in known


def test_a_request_names_no_hidden_character(house):
    spy = house.character("npc", "Moriarty", hidden=True)
    with pytest.raises(Refusal, match="Moriarty is hidden"):
        house.do(
            "request-roll", characters=[house.odile], action="maid/order", params={"target": spy}
        )


def test_a_closed_scene_takes_nothing_new_but_finishes_what_was_asked(house):
    house.edit(house.odile, scene=house.kitchen)
    house.ask(house.odile)
    closing = house.edit(house.kitchen, closed=True)
    assert house.roll().scene == house.kitchen
    for refused in (house.say, house.roll, lambda: house.edit(house.wren, scene=house.kitchen)):
        with pytest.raises(Refusal, match="is closed"):
            refused()
    house.do("undo", entry=closing.seq)
    assert house.say().scene == house.kitchen


def test_players_start_scenes_only_if_allowed_and_only_for_their_own(house):
    with pytest.raises(Forbidden):
        house.start("Pantry", by=PLAYER)
    with pytest.raises(Forbidden):
        house.create("scene", by=PLAYER, name="Pantry")
    house.edit("campaign", settings={"players_start_scenes": True})
    for wrong in ({"characters": [house.wren]}, {"hidden": True}):
        with pytest.raises(Forbidden):
            house.start("Pantry", by=PLAYER, **wrong)
    pantry = house.start("Pantry", by=PLAYER, characters=[house.odile])
    assert house[pantry].characters == [house.odile]
    assert house.play().campaign.scene == house.hall


def test_nobody_walks_into_a_scene_that_she_does_not_know_of(house):
    for secret in ({"hidden": True}, {"private": True}):
        with pytest.raises(Unknown):
            house.edit(house.odile, by=PLAYER, scene=house.start("Cellar", **secret))


def test_leaving_or_losing_a_scene_sends_her_back_to_the_current_one(house):
    house.edit(house.odile, scene=house.kitchen)
    house.edit(house.wren, scene=house.kitchen)
    house.edit(house.kitchen, characters=[house.wren])
    removal = house.delete(house.kitchen)
    assert (house[house.odile].scene, house[house.wren].scene) == (None, None)
    house.do("undo", entry=removal.seq)
    assert house[house.wren].scene == house.kitchen


def say_on_a_page(house, **body):
    body = {"text": "Hello", "character": house.odile} | body
    return house.run(taking_speaker_there(post), body, PLAYER)


def test_only_the_pages_take_a_speaker_to_her_post(house):
    house.say(scene=house.kitchen)
    say_on_a_page(house, scene=house.kitchen, ooc=True)
    say_on_a_page(house, scene=house.kitchen, audience="gm")
    say_on_a_page(house, scene=house.hall)
    assert house[house.odile].scene is None

    said = say_on_a_page(house, scene=house.kitchen)
    assert house[house.odile].scene == house.kitchen
    assert house[house.kitchen].characters == [house.odile]
    house.do("undo", entry=said.seq)
    assert house[house.odile].scene is None


def test_a_post_can_be_undone_after_its_speaker_has_moved_on(house):
    said = say_on_a_page(house, scene=house.kitchen)
    say_on_a_page(house, scene=house.garden)
    house.do("undo", by=GM, entry=said.seq)
    assert house[house.odile].scene == house.garden
