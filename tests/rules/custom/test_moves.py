from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.custom.changing.starters import STARTERS
from rules.custom.definition.ruleset import ruleset_of
from rules.custom.moves.curve import curve_of
from rules.custom.pages import in_words
from rules.errors import Forbidden, Invalid, Refusal
from rules.writing.checks import usual_checks
from tests.rules.custom.own_game import MARKET, OwnGame, field, move, outcome
from tests.rules.library.helpers import change, modifier, write
from tests.rules.table import GM, OTHER, PLAYER

D6, D10 = range(1, 7), range(1, 11)
WHICH = {"key": "stat", "label": "Stat", "type": "stat"}


def yes_or_no(key, rolls, when, asks=()):
    return move(key, rolls, outcome("Yes", when, success=True), outcome("No"), asks=asks)


# Each is a move as data alone, its asks, its dice, and the same game in plain Python. Skill is 3.
GAMES = {
    "Maid's check": (
        yes_or_no(
            "it", {"power": "@stat * max(0, 1d6 + @mod)"}, "@power >= @need", [WHICH, "mod", "need"]
        ),
        {"stat": "skill", "mod": -2, "need": 8},
        [D6],
        lambda die: "Yes" if 3 * max(0, die - 2) >= 8 else "No",
    ),
    "Maneki Neko's pool": (
        move(
            "it",
            {"pool": "(@skill + @magic)d6"},
            outcome("Yes", "count(@pool, 5, 6) >= 2", success=True),
            outcome("If desperate", "count(@pool, 4, 6) >= 2"),
            outcome("No"),
            asks=["magic"],
        ),
        {"magic": 1},
        [D6] * 4,
        lambda *dice: (
            "Yes" if sorted(dice)[-2] >= 5 else "If desperate" if sorted(dice)[-2] == 4 else "No"
        ),
    ),
    "one die against two": (
        move(
            "it",
            {"own": "1d6 + @skill", "first": "1d10", "second": "1d10"},
            outcome("Both", "@own > @first and @own > @second", success=True),
            outcome("One", "@own > min(@first, @second)", success=True),
            outcome("A twist", "@first = @second"),
            outcome("Neither"),
        ),
        {},
        [D6, D10, D10],
        lambda die, *others: ["A twist" if len(set(others)) == 1 else "Neither", "One", "Both"][
            sum(die + 3 > each for each in others)
        ],
    ),
    "a pool with criticals": (
        move(
            "it",
            {"pool": "(@skill)d6"},
            outcome("Critical", "count(@pool, 6) >= 2", success=True),
            outcome("Yes", "highest(@pool) >= 4 and lowest(@pool) > 1", success=True),
            outcome("No"),
        ),
        {},
        [D6] * 3,
        lambda *dice: (
            "Critical" if dice.count(6) > 1 else "Yes" if max(dice) > 3 and 1 not in dice else "No"
        ),
    ),
    "a roll-under with a match": (
        move(
            "it",
            {"roll": "2d6"},
            outcome(
                "A match", "@roll <= @skill * 2 and highest(@roll) = lowest(@roll)", success=True
            ),
            outcome("Yes", "@roll <= @skill * 2", success=True),
            outcome("No"),
        ),
        {},
        [D6] * 2,
        lambda a, b: "No" if a + b > 6 else "A match" if a == b else "Yes",
    ),
    "kept dice, and a roll that reads another": (
        yes_or_no("it", {"z": "3d4kh2", "a": "1d4 + @z"}, "@a >= 9 or lowest(@z) = 2"),
        {},
        [range(1, 5)] * 4,
        lambda a, b, c, d: "Yes" if sum(k := sorted([a, b, c])[1:]) + d >= 9 or k[0] == 2 else "No",
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_odds_equal_a_brute_force_count(name):
    defined, asks, dice, judge = GAMES[name]
    table = OwnGame({"fields": [field("skill", default=3)], "moves": [defined]})
    rolls = list(product(*dice))
    counted = Counter(judge(*faces) for faces in rolls)
    odds = table.chances("it", asks=asks)
    assert {each.label: each.chance * len(rolls) for each in odds.others} == counted
    wins = sum(counted[each["label"]] for each in defined["outcomes"] if each["success"])
    assert odds.chance == Fraction(wins, len(rolls))
    for faces in rolls[:: len(rolls) // 40 + 1]:
        assert table.move("it", *faces, asks=asks).result["outcome"] == judge(*faces)


def test_a_move_has_its_working_and_its_effects_stop_at_a_meters_end():
    table = OwnGame(heat=3)
    entry = table.move("haggle", 1, 2, 4, asks={"help": 1})
    assert [entry.result[k] for k in ("outcome", "success", "totals")] == [
        "Thrown out",
        False,
        {"roll": 5},
    ]
    assert entry.text == "Ann, Haggle: [1, 2] + 1 Nerve + 1 Help = 5. Thrown out. Ann: +2 Heat."
    assert table.values() == {"nerve": 1, "heat": 5, "poise": 6, "look": ""}
    table.do("undo", entry=entry.seq)
    assert table.values()["heat"] == 3


def test_a_move_too_large_for_odds_still_rolls_and_says_why():
    rolls = dict.fromkeys("abcd", "10d100")
    table = OwnGame({"moves": [yes_or_no("it", rolls, "@a + @b > @c + @d")]})
    odds = table.chances("it")
    assert odds.chance is None
    assert "too many outcomes" in odds.notes[0]
    assert table.move("it", rolled=True).result["totals"].keys() == rolls.keys()


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({"move": "dance"}, "move"),
        ({"asks": {"luck": 1}}, "asks.luck"),
        ({"asks": {"help": "nerve"}}, "asks.help"),
    ],
)
def test_bad_input_names_its_place(body, place):
    table = OwnGame()
    with pytest.raises(Invalid) as refused:
        table.do("custom/move", **{"character": table.ann, "move": "haggle", "dice": None} | body)
    assert list(refused.value.fields) == [place]


def test_a_roll_that_cannot_be_made_changes_nothing():
    table = OwnGame(MARKET | {"moves": [yes_or_no("it", {"r": "1d6 / @heat"}, "@r > 1")]})
    with pytest.raises(Refusal, match="zero"):
        table.move("it", 3)
    with pytest.raises(Forbidden):
        table.move("it", 3, by=OTHER)


def test_items_and_conditions_count_by_name_and_effects_give_and_cure_them():
    table = OwnGame()
    write(table, "condition", "Shaken", modifiers=[modifier("nerve", -2)])
    write(table, "item", "Mask", modifiers=[modifier("poise", 3)])
    gives, cures = ({"do": do, "name": "shaken"} for do in ("afflict", "cure"))
    moves = [move(k, {}, outcome("So", None, e)) for k, e in (("flinch", gives), ("rest", cures))]
    table.define(MARKET | {"moves": [*MARKET["moves"], *moves]})
    table.do("add-from-library", character=table.ann, source="Mask")
    for _twice in range(2):
        table.move("flinch")
    assert table.values() == {"nerve": 1, "heat": 0, "poise": 12, "look": ""}
    assert "Nerve 1, Shaken −2" in table.chances("haggle").working
    assert table.move("haggle", 6, 6).result["totals"] == {"roll": 11}
    table.move("rest")
    assert table[table.ann].conditions == []


def test_a_target_is_needed_before_any_die_is_rolled():
    hit = change("heat", "@nerve", on="target")
    shove = move("shove", {"r": "1d6"}, outcome("Hit", "@r > @target.nerve", hit), outcome("Miss"))
    table = OwnGame(MARKET | {"moves": [shove]}, nerve=2)
    bo = table.character("character", "Bo", by=OTHER)
    with pytest.raises(Invalid, match="needs a target"):
        table.move("shove", 1)
    table.move("shove", 2, targets=[bo])
    assert (table.values(of=bo)["heat"], table.values()["heat"]) == (2, 0)


def test_the_gm_sets_some_asks_and_the_player_the_rest():
    table = OwnGame(STARTERS["post"], legs=3)
    asked = {"move": "press_on", "asks": {"difficulty": 4}}
    table.do("request-roll", characters=[table.ann], action="custom/move", params=asked)
    [prompt] = table.prompts(PLAYER)
    assert (prompt.text, prompt.answers[0].complete) == ("Ann: Roll Press on, Difficulty 4", False)
    assert table.move("press_on", 0, 0, 0, 0, asks={"skill": "legs"}).result["outcome"] == "Delayed"
    assert table.prompts(PLAYER) == []
    with pytest.raises(Invalid, match="dance"):
        table.do(
            "request-roll", characters=[table.ann], action="custom/move", params={"move": "dance"}
        )


def test_a_move_can_be_made_inside_a_post():
    table = OwnGame()
    table.do("post", by=PLAYER, character=table.ann, text="Half. [[check: Haggle]]", dice=[3, 3])
    assert table.values()["heat"] == 1


def test_the_gm_changes_many_sheets_at_once():
    table = OwnGame()
    bo = table.character("character", "Bo", values={"nerve": 3})
    body = {"characters": [table.ann, bo], "field": "heat", "by": "1d6 + @nerve", "dice": [6, 1]}
    table.run(table.game.action("custom/adjust"), body, GM)
    assert [table.values(of=each)["heat"] for each in (table.ann, bo)] == [5, 4]


@pytest.mark.parametrize("starter", STARTERS)
def test_every_starters_moves_have_whole_curves(starter):
    ruleset = ruleset_of(OwnGame(STARTERS[starter]).play())
    for each in ruleset.definition.moves:
        curve = curve_of(each, ruleset)
        assert (curve.why_not, len(curve.rows) > 3) == ("", True)
        assert {sum(share.chance for share in shares) for _level, shares in curve.rows} == {1}


def test_an_answer_that_no_roll_shows_is_in_the_entry():
    dare = move("dare", {"r": "1d6"}, outcome("Yes", "@r >= @level"), outcome("No"), asks=["level"])
    entry = OwnGame({"moves": [dare]}).move("dare", 4, asks={"level": 2})
    assert entry.text == "Ann, Dare (Level 2): [4] = 4. Yes."


def with_luck(**cost):
    push = move("push", {"roll": "1d6"}, outcome("Done")) | {"cost": {"field": "luck", **cost}}
    return {"fields": [field("luck", "meter", max=3, default=3)], "moves": [push]}


def test_a_move_is_paid_for_until_it_cannot_be():
    table = OwnGame(with_luck(amount=2))
    assert table.move("push", 4).text.endswith("Done. Ann: −2 Luck.")
    with pytest.raises(Refusal, match="Push costs 2 Luck, and Ann has too little"):
        table.move("push", 4)
    assert table.values()["luck"] == 1


def test_a_cost_follows_its_fields_new_name_and_is_never_the_gms_secret():
    table, renamed = OwnGame(with_luck()), with_luck()
    renamed["fields"][0] |= {"key": "fate", "was": "luck"}
    table.define(renamed)
    assert table.definition["moves"][0]["cost"] == {"field": "fate", "amount": 1}
    secret = with_luck()
    secret["fields"][0]["seen_by"] = "gm"
    with pytest.raises(Invalid, match="can only cost a number or a meter that its player can see"):
        OwnGame(secret)


def test_a_check_in_a_post_answers_the_moves_questions_in_order():
    asks = [{"key": "stat", "label": "With", "type": "stat"}, "help"]
    dare = move("dare", {"roll": "1d6 + @stat + @help"}, outcome("Done"), asks=asks)
    table = OwnGame(MARKET | {"moves": [dare]}, nerve=3)
    said = table.do("post", character=table.ann, text="[[check: Dare + Nerve + -1]]", dice=[4])
    assert said.result["checks"][0]["result"]["totals"] == {"roll": 6}


def test_the_odds_say_what_a_move_costs():
    assert OwnGame(with_luck(amount=2)).chances("push").notes == ["It costs 2 Luck."]


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("(@nerve + 1)d6cs>=5", "Roll (Nerve + 1) d6, and count those of 5 or more."),
        ("(@nerve)d6kh1", "Roll Nerve d6, and keep the highest 1."),
        ("4d6kh3 + @nerve", "Roll 4d6kh3 + Nerve."),
    ],
)
def test_a_pool_is_read_back_in_words(roll, said):
    table = OwnGame(MARKET | {"moves": [move("pool", {"roll": roll}, outcome("Done"))]})
    assert in_words(table.play())["moves"][0].rolls == said


def test_a_post_says_what_it_cannot_roll():
    table = OwnGame()
    with pytest.raises(Invalid, match="Haggle doesn't ask for “Nerve”"):
        table.do("post", character=table.ann, text="[[check: Haggle + 1 + Nerve]]")
    with pytest.raises(Invalid, match="A post can't roll on a table"):
        table.do("post", text="[[table: Weather]]")


def test_a_check_in_a_post_is_offered_the_games_moves():
    table = OwnGame(MARKET)
    assert usual_checks(table.play(PLAYER)) == [each["label"] for each in MARKET["moves"]] != []


def test_a_move_that_needs_a_stat_is_offered_with_each_and_they_all_roll():
    asks = ["help", {"key": "stat", "label": "With", "type": "stat"}, "luck"]
    dare = move("dare", {"roll": "1d6 + @stat + @help + @luck"}, outcome("Done"), asks=asks)
    table = OwnGame({"fields": [field("nerve"), field("wit")], "moves": [dare]})
    offered = usual_checks(table.play(PLAYER))
    assert offered == ["Dare + 0 + Nerve", "Dare + 0 + Wit"]
    for words in offered:
        assert table.do("post", character=table.ann, text=f"[[check: {words}]]", dice=[4]).rolls
