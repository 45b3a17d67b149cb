"""Private scenes, their past, and posts that move between scenes."""

import pytest

from rules.campaign import Scene
from rules.errors import Forbidden, Refusal, Unknown
from rules.games import GAMES
from tests.rules.common.rooms import Rooms
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR


def with_cellar(game):
    house = Rooms(game)
    house.cellar = house.start("The cellar", private=True, characters=[house.odile])
    house.edit(house.odile, by=PLAYER, scene=house.cellar)
    return house


@pytest.fixture
def house():
    return with_cellar("maid")


def assert_no_trace(house, *words):
    for outsider in (OTHER, SPECTATOR):
        known = house.all_known_to(outsider)
        assert [word for word in (f'"{house.cellar}"', "cellar", *words) if word in known] == []


def let_wren_in(house):
    return house.edit(house.cellar, characters=[house.odile, house.wren])


@pytest.mark.parametrize("game", GAMES)
def test_those_outside_get_no_trace(game):
    house = with_cellar(game)
    before = house.all_known_to(OTHER)
    said = house.say("Arsenic")
    inside = [said, house.ask(house.odile), house.roll(), house.roll()]
    inside.append(house.do("edit-post", by=PLAYER, entry=said.seq, text="More arsenic"))
    inside.append(house.do("undo", entry=house.say().seq))
    assert {each.scene for each in inside} == {house.cellar}
    assert all(house.seen(each, PLAYER).whole for each in inside)
    house.edit(house.cellar, description="Damp")
    assert house.all_known_to(OTHER) == before
    assert "Scene → The cellar" in house.all_known_to(PLAYER).encode().decode("unicode_escape")

    house.edit(house.odile, by=PLAYER, scene=house.kitchen)
    house.delete(house.cellar)
    assert_no_trace(house)
    with pytest.raises(Unknown):
        house.say(by=OTHER, scene=house.cellar)


def test_a_private_scene_is_never_the_current_one(house):
    assert house.play().campaign.scene == house.hall
    with pytest.raises(Refusal, match="private"):
        house.edit("campaign", scene=house.cellar)
    moved = house.edit("campaign", scene=house.kitchen)
    house.edit(house.hall, private=True)
    house.do("undo", entry=moved.seq)
    assert house.play().campaign.scene is None


def test_a_prepared_private_scene_opens_to_its_players_alone():
    house = Rooms("maid")
    house.cellar = house.start("The cellar", private=True, hidden=True, characters=[house.odile])
    assert "cellar" not in house.all_known_to(PLAYER)
    opened = house.do("open-scene", scene=house.cellar)
    assert house.seen(opened, PLAYER).whole
    assert house.say().scene == house.cellar
    assert_no_trace(house)
    house.do("undo", entry=opened.seq)
    assert house.seen(opened, PLAYER) is None
    assert_no_trace(house)


def test_nobody_outside_is_drawn_in(house):
    for drawing_in in (
        lambda: house.say(to=[OTHER.id]),
        lambda: house.contest(house.odile, house.wren, by=PLAYER),
        lambda: house.ask(house.wren, scene=house.cellar),
    ):
        with pytest.raises(Refusal, match="other has no character in The cellar"):
            drawing_in()


def test_whoever_joins_reads_from_then_on_until_the_past_is_opened(house):
    before, aside = house.say("Before"), house.say("Aside", audience="gm")
    let_wren_in(house)
    after = house.say("After")
    assert [bool(house.seen(each, OTHER)) for each in (before, aside, after)] == [
        False,
        False,
        True,
    ]

    opened = house.do("open-past", scene=house.cellar)
    assert house.seen(before, OTHER).text == "Before"
    assert house.seen(aside, OTHER) is house.seen(before, SPECTATOR) is None
    with pytest.raises(Refusal, match="already"):
        house.do("open-past", scene=house.cellar)
    house.do("undo", entry=opened.seq)
    assert house.seen(before, OTHER) is None


def test_an_opened_past_can_still_be_undone_entry_by_entry(house):
    said = house.say()
    let_wren_in(house)
    house.do("open-past", scene=house.cellar)
    house.do("undo", entry=said.seq)
    assert house.seen(said, OTHER).undone


def test_a_scene_made_public_keeps_its_past_until_that_is_opened(house):
    said = house.say("Arsenic")
    house.edit(house.cellar, private=False)
    assert house.seen(said, SPECTATOR) is None
    assert house.seen(house.say(), SPECTATOR)
    opened = house.do("open-past", scene=house.cellar)
    assert house.seen(said, SPECTATOR).text == "Arsenic"
    house.do("undo", entry=opened.seq)
    assert house.seen(said, SPECTATOR) is None


def test_the_scene_goes_with_its_character_to_her_new_player(house):
    handed = house.edit(house.odile, owner=OTHER.id)
    assert house.cellar in house.scenes_known_to(OTHER)
    assert house.cellar not in house.scenes_known_to(PLAYER)
    house.do("undo", entry=handed.seq)
    assert house.cellar not in house.scenes_known_to(OTHER)
    house.delete(house.odile)
    assert house.cellar not in house.scenes_known_to(PLAYER)


def test_undoing_an_arrival_shuts_her_out_again(house):
    house.do("undo", entry=let_wren_in(house).seq)
    assert house.seen(house.say(), OTHER) is None


def test_undoing_the_edit_that_showed_a_scene_takes_its_name_back(house):
    name = house.play(GM).find(Scene, house.cellar).name
    shown = house.do("edit", kind="scene", id=house.cellar, values={"private": False})
    assert name in house.all_known_to(OTHER)
    house.do("undo", entry=shown.seq)
    assert name not in house.all_known_to(OTHER)
    assert house.seen(shown, PLAYER).undone


def test_undoing_the_edit_that_showed_someone_to_a_private_scene_hides_her_name_again(house):
    spy = house.character("npc", "Mata", hidden=True)
    shown = house.do("edit", kind="character", id=spy, values={"hidden": False}, scene=house.cellar)
    assert "Mata" in house.all_known_to(PLAYER)
    house.do("undo", entry=shown.seq)
    assert "Mata" not in house.all_known_to(PLAYER)


def test_a_contest_in_private_is_for_the_whole_scene(house):
    let_wren_in(house)
    begun = house.contest(house.odile, house.wren, by=PLAYER)
    ended = house.answer(begun, OTHER)
    assert ended.scene == house.cellar
    assert house.seen(ended, PLAYER).rolls
    assert house.seen(begun, SPECTATOR) is house.seen(ended, SPECTATOR) is None


def test_a_battle_in_private_is_played_by_those_there():
    house = with_cellar("d20")
    rat = house.character("npc", "Rat")
    sides = [{"name": "Us", "characters": [house.odile]}, {"name": "Rats", "characters": [rat]}]
    started = house.do("d20/start-battle", name="Scuffle", sides=sides)
    battle = started.result["battle"]
    assert (started.scene, started.result["hidden"]) == (house.cellar, False)
    declared = house.do("d20/declare", by=PLAYER, battle=battle, character=house.odile, do="pass")
    ended = house.do("d20/end-round", dice=None, battle=battle, round=1)
    assert house.seen(declared, PLAYER).scene == house.seen(ended, PLAYER).scene == house.cellar
    assert_no_trace(house, "Scuffle", f'"{battle}"')
    with pytest.raises(Refusal, match="private"):
        house.do("d20/add-combatants", battle=battle, characters=[house.wren], side="Us")
    let_wren_in(house)
    assert house[battle].sight(OTHER)


def test_a_secret_of_a_private_scene_is_revealed_to_that_scene(house):
    let_wren_in(house)
    aside = house.say("Aside", audience="gm")
    house.do("reveal", entry=aside.seq)
    assert house.seen(aside, OTHER).text == "Aside"
    assert "cellar" not in house.all_known_to(SPECTATOR)
    assert house.seen(aside, SPECTATOR) is None


def test_a_post_moves_between_open_scenes_by_its_author_or_the_gm(house):
    said = house.say(scene=house.hall)
    with pytest.raises(Forbidden):
        house.do("move-post", by=OTHER, entry=said.seq, scene=house.garden)
    moved = house.do("move-post", by=PLAYER, entry=said.seq, scene=house.garden)
    assert house.seen(said, OTHER).scene == house.garden
    house.do("undo", entry=moved.seq)
    assert house.seen(said, OTHER).scene == house.hall


def test_a_post_leaves_a_private_scene_only_on_purpose(house):
    said = house.say("Arsenic")
    with pytest.raises(Refusal, match="everyone would read") as refused:
        house.do("move-post", by=PLAYER, entry=said.seq, scene=house.hall)
    assert list(refused.value.fields) == ["widen"]
    moved = house.do("move-post", by=PLAYER, entry=said.seq, scene=house.hall, widen=True)
    assert house.seen(said, OTHER).text == "Arsenic"
    assert_no_trace(house)
    house.do("undo", entry=moved.seq)
    assert_no_trace(house, "Arsenic")


def test_a_post_that_moves_into_private_joins_that_scenes_past(house):
    said = house.say("Arsenic", scene=house.hall)
    house.do("move-post", entry=said.seq, scene=house.cellar)
    assert_no_trace(house, "Arsenic")
    with pytest.raises(Refusal, match="private"):
        house.do("move-post", entry=house.say(by=OTHER).seq, scene=house.cellar)
    let_wren_in(house)
    house.do("open-past", scene=house.cellar)
    assert house.seen(said, OTHER).text == "Arsenic"


def test_a_moved_whisper_stays_a_whisper(house):
    aside = house.say("Arsenic", audience="gm")
    house.do("move-post", entry=aside.seq, scene=house.hall, widen=True)
    assert_no_trace(house, "Arsenic")


def test_an_open_contest_cannot_be_ended_in_a_private_scene(house):
    shade = house.character("npc", "Shade")
    sides = [[{"character": house.wren}], [{"character": shade}]]
    contest = house.do("maid/contest", sides=sides).result["contest"]
    house.edit(shade, hidden=True)
    leaving = {"contest": contest, "character": shade, "give_in": True}
    with pytest.raises(Refusal, match="can't go on in The cellar"):
        house.do("maid/answer", scene=house.cellar, **leaving)
    house.edit(house.wren, owner=None)  # Though no player is left in it, all may follow it.
    assert "Someone unseen" in house.seen(house.do("maid/answer", **leaving), SPECTATOR).text


def test_a_request_names_nobody_hidden_however_deep_in_it(house):
    helpers = [{"character": house.character("npc", "Shade", hidden=True)}]
    asked = {"action": "maid/check", "params": {"attribute": "skill", "helpers": helpers}}
    with pytest.raises(Refusal, match="Shade is hidden from someone"):
        house.do("request-roll", characters=[house.wren], **asked)
