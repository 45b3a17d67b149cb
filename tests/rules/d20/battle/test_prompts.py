"""Whom a round waits for, and what they are told."""

import pytest

from rules.d20.battle.state.roster import Roster
from rules.d20.battle.view.board import draw_board
from rules.d20.battle.view.record import Battle
from rules.errors import Refusal
from tests.rules.d20.skirmish import BOW, FOES, HEROES, Skirmish, fight, having
from tests.rules.table import GM, PLAYER


def prompt(table, name):
    return next((p for p in table.prompts(PLAYER) if p.character == table.ids[name]), None)


def labels(table, name):
    return [answer.label for answer in prompt(table, name).answers]


def awaited(table):
    return [each.name for each in table.report("preview").yet_to_act]


def test_a_minor_action_leaves_the_prompt_until_the_player_passes():
    table = fight()
    cover = table.declare("Ann", "cover")
    assert prompt(table, "Ann").text == "Round 1: Ann, in West, still has a major action."
    assert "Ann" in awaited(table)

    done = prompt(table, "Ann").answers[-1]
    assert (done.label, done.complete) == ("That's all", True)
    table.do(done.action, by=PLAYER, **done.params)
    assert (prompt(table, "Ann"), "Ann" in awaited(table)) == (None, False)
    with pytest.raises(Refusal, match="already said so"):
        table.declare("Ann", "pass")

    table.act("withdraw", entry=cover.seq, by=PLAYER)
    assert prompt(table, "Ann").text == "Round 1: Ann, in West, has yet to act."


def test_a_pass_binds_nobody_and_is_no_part_of_the_round():
    table = fight()
    moved = table.declare("Bo", "move", area="Mid")
    for name in ("Ann", "Bo"):
        table.declare(name, "pass")
    table.act("withdraw", entry=moved.seq, by=PLAYER)
    table.attack("Ann", "Ogre", 15)
    assert [line["do"] for line in table.end().result["outcomes"]] == ["attack"]


@pytest.mark.parametrize(
    ("sheet", "deeds"), [({}, ["guard"]), ({}, ["cover", "cover"]), (having("slow"), ["cover"])]
)
def test_nobody_waits_for_someone_with_no_major_action_left(sheet, deeds):
    table = fight(Ann=sheet)
    for do in deeds:
        table.declare("Ann", do)
    assert (prompt(table, "Ann"), "Ann" in awaited(table)) == (None, False)


def test_the_gm_is_prompted_for_their_own_and_then_to_end_the_round():
    def gms():
        return [each.text for each in table.prompts() if each.waits_on is None]

    table = fight()
    assert gms() == ["Round 1: you have yet to act for Ogre, Rat and Wolf."]
    for name in (*HEROES, "Rat"):
        table.declare(name, "guard")
    assert gms() == [
        "Round 1: you have yet to act for Ogre and Wolf.",
        "Round 1: every player has acted.",
    ]
    for name in ("Ogre", "Wolf"):
        table.declare(name, "pass")
    assert gms() == ["Round 1: everyone has acted."]


def test_a_player_is_told_what_the_last_round_did():
    table = fight()
    table.attack("Ogre", "Ann", 15, afflict="bleed", damage=True)
    table.attack("Rat", "Ann", 2)
    table.declare("Bo", "guard")
    table.end()
    assert prompt(table, "Ann").text == (
        "Round 2: Ann, in West, has yet to act. Last round: "
        "Ogre hits Ann (rolled 13 against 10): −1 Hp and Bleed. Now: 4 of 5 Hp and Bleed."
    )
    assert prompt(table, "Bo").text.endswith("The last round did no harm.")


def test_a_round_ended_in_secret_is_not_retold():
    table = fight()
    table.attack("Ogre", "Ann", 15)
    table.act("end-round", battle=table.battle, audience="gm")
    assert prompt(table, "Ann").text == "Round 2: Ann, in West, has yet to act."
    assert table[table.battle].summary == ""


def test_with_nobody_in_reach_the_move_comes_first():
    table = Skirmish(Cy={"items": [BOW]}).start(Bo="Mid", **dict.fromkeys(FOES, "East"))
    assert labels(table, "Ann") == ["Move to Mid", "Attack", "Something else"]
    assert labels(table, "Bo")[0] == "Move to East"
    assert labels(table, "Cy")[0] == "Attack"

    table.declare("Ogre", "move", area="Mid", audience="gm")
    assert labels(table, "Bo")[0] == "Move to East"
    table.declare("Rat", "move", area="Mid")
    assert prompt(table, "Bo").answers[0].params["targets"] == [table.ids["Rat"]]


def test_someone_who_is_down_is_told_what_wakes_them():
    table = fight(Ann={"hp": 0, "condition": 1})
    assert "after a long rest" in prompt(table, "Ann").text
    assert prompt(table, "Ann").optional
    table.act("end-battle", battle=table.battle)
    assert "after a long rest" in table.act("rest", characters=["Ann"], length="short").text
    table.act("spend-condition", character="Ann", on="hp")
    assert table["Ann"].how_to_wake == "Ann is down, and will wake after any rest."
    assert table.act("rest", characters=["Ann"], length="short").text == "A short rest for Ann."


def test_a_declaration_for_an_earlier_round_rolls_nothing():
    table = fight()
    table.declare("Ogre", "move", area="Mid")
    table.end()
    with pytest.raises(Refusal, match=r"round 1, but .* now in round 2\. Ogre is out of reach"):
        table.attack("Ann", "Ogre", round=1)
    assert table.attack("Ann", "Ogre", 15, round=2).result["round"] == 2


def test_the_preview_asks_for_a_ruling_on_an_item():
    table = fight(Ann={"items": [{"name": "Potion"}], "hp": 2})
    used = table.declare("Ann", "use-item", item="Potion", note="It heals 2.")
    assert used.result["left_to_gm"]
    [unruled] = table.report("preview").needs_ruling
    assert (unruled.entry, unruled.text) == (used.seq, "Ann uses Potion")
    assert unruled.note == "It heals 2."
    ruling = [{"entry": used.seq, "heal": 2}]
    assert not table.chance("end-round", battle=table.battle, overrides=ruling).preview.needs_ruling


def test_approve_answers_for_all_who_fell_in_a_round_and_names_them():
    table = fight(Ogre={"hp": 1}, Rat={"hp": 1})
    table.attack("Ann", "Ogre", 15, lethal=True)
    table.attack("Bo", "Rat", 15, lethal=True)
    answered = table.do("approve", entry=table.end().seq, yes=True)
    assert ("Ogre" in answered.text, "Rat" in answered.text) == (True, True)
    assert [table[name].status for name in ("Ogre", "Rat")] == ["dead", "dead"]


def test_the_board_does_not_give_away_an_unrevealed_foes_affliction():
    table = fight(Ogre={"revealed": False})
    table.act("afflict", character="Ogre", name="stun", audience="gm")

    def waiting(reader):
        play = table.play(reader)
        board = draw_board(Roster(play, play.all(Battle)[0]))
        return next(each.yet_to_act for each in board.combatants if each.name == "Ogre")

    assert (waiting(GM), waiting(PLAYER)) == (False, True)
