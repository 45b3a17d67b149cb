"""[[check: Skill]] is the game's own everyday roll."""

import pytest

from rules.errors import Invalid, Refusal
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, Table

ALIKE = [
    ("maid", "maid", {"attributes": {"skill": 3}}, "skill VS 8", [4]),
    ("d20", "adventurer", {"skills": {"Stealth": 3}}, "stealth against DC 14", [12]),
    (
        "neko",
        "hero",
        {"attributes": {"yes": 2}, "skills": {"Tea": 1}},
        "Yes! + tea vs 2",
        [5, 6, 1],
    ),
]
PARAMS = {
    "maid": {"attribute": "skill", "target": 8},
    "d20": {"skill": "Stealth", "dc": 14},
    "neko": {"attribute": "yes", "skill": "Tea", "needed": 2},
}


@pytest.mark.parametrize(("game", "kind", "sheet", "asked", "dice"), ALIKE)
def test_it_is_the_same_roll_as_the_sheets(game, kind, sheet, asked, dice):
    table = Table(GAMES[game])
    who = {"by": PLAYER, "dice": dice, "character": table.character(kind, owner=PLAYER.id, **sheet)}
    alone = table.do(table.game.everyday_roll.name, **who, **PARAMS[game])
    post = table.do("post", **who, text=f"She tries. [[check: {asked}]]")
    [check] = post.result["checks"]
    assert (check["result"], check["text"], post.rolls) == (alone.result, alone.text, alone.rolls)
    assert post.text == f"She tries. [{alone.text.removesuffix('.')}]"


def test_a_refusal_names_the_check_and_the_cause(say, odile):
    with pytest.raises(Invalid, match=r"\[\[check: Skill\]\]: A check needs a character"):
        say("[[check: Skill]]")
    with pytest.raises(Invalid, match="“Skil” is not one of these: Athletics, Affection"):
        say("[[check: Skil]]", character=odile)


def test_an_edit_keeps_a_check_and_makes_no_new_one(table, say, odile):
    entry = say("[[1d6]] [[check: Skill]]", 2, 4, character=odile)
    text = "[[check: skill]] [[1d6]] [[1d6]] [[check: Luck]]"
    table.do("edit-post", by=PLAYER, entry=entry.seq, text=text)
    assert table.seen(entry, OTHER).text == (
        "[Odile Marsh, Skill: 4 × 3 = 12] [1d6 = 2] [[1d6]] [[check: Luck]]"
    )


@pytest.mark.parametrize(("audience", "answered"), [("everyone", True), ("blind", False)])
def test_it_answers_an_open_request(table, say, odile, audience, answered):
    params = {"attribute": "skill", "target": 8, "audience": audience}
    table.do("request-roll", characters=[odile], action="maid/check", params=params)
    entry = say("[[check: Skill]] [[check: Skill]]", 4, 4, character=odile)
    targets = [check["result"]["target"] for check in entry.result["checks"]]
    assert (targets, entry.is_secret) == ([8 if answered else None, None], False)
    assert bool(table.prompts(PLAYER)) is not answered


def test_a_twist_waits_for_the_gm_unless_it_is_secret():
    table = Table(GAMES["d20"])
    who = {"by": PLAYER, "dice": [1], "character": table.character("adventurer", owner=PLAYER.id)}
    table.do("post", **who, text="Hm.\n:::secret\n[[check: Larceny]]")
    assert table.prompts(GM) == []
    entry = table.do("post", **who, text="[[check: Larceny]]")
    assert [prompt.kind for prompt in table.prompts(GM)] == ["twist"]
    assert "great cost" in table.do("approve", entry=entry.seq, yes=True).text


def test_it_can_turn_desperate_until_she_rolls_again():
    table = Table(GAMES["neko"])
    who = {"by": PLAYER, "dice": [4], "character": table.character("hero", owner=PLAYER.id)}
    first, second = (table.do("post", **who, text="[[check: ^_^]]") for _ in range(2))
    with pytest.raises(Refusal, match="rolled again"):
        table.do("neko/desperate", by=PLAYER, entry=first.seq)
    assert table.do("neko/desperate", by=PLAYER, entry=second.seq).result["success"]


def test_an_item_counts_and_cannot_be_used_up_in_secret(table, say, odile):
    bonus = {"to": "skill", "amount": 1}
    table.edit(
        odile,
        items=[
            {"name": "Polish", "kind": "equipment", "equipped": True, "uses": 2, "bonus": bonus}
        ],
    )
    with pytest.raises(Refusal, match="Whisper it instead"):
        say("Hm.\n:::secret\n[[check: Skill]]", 4, character=odile)
    assert say("[[check: Skill]]", 4, character=odile).result["checks"][0]["result"]["power"] == 16
    assert table[odile].items[0].uses == 1
