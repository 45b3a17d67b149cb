from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Forbidden, Invalid, Refusal
from rules.neko import GAME
from tests.rules.table import GM, OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAME)


@pytest.fixture
def noor(table):
    sheet = {"attributes": {"yes": 3, "hmm": 2, "sigh": 2}, "skills": {"Witchcraft": 3}}
    return table.character("hero", "Noor", owner=PLAYER.id, **sheet)


@pytest.fixture
def roll(table, noor):
    def roll(*dice, attribute="hmm", by=PLAYER, **params):
        return table.do(
            "neko/roll", by=by, dice=dice, character=noor, attribute=attribute, **params
        )

    return roll


@pytest.mark.parametrize(
    ("params", "dice", "plain", "desperate"),
    [
        ({"attribute": "yes"}, (5, 4, 1), (1, True), (2, True)),
        ({"attribute": "Hmm..."}, (4, 4), (0, False), (2, True)),
        ({"needed": 2}, (4, 1), (0, False), (1, False)),
    ],
)
def test_a_roll_and_its_desperate_reading(table, roll, params, dice, plain, desperate):
    rolled = roll(*dice, **params)
    assert (rolled.result["successes"], rolled.result["success"]) == plain
    assert (rolled.result["fours"], rolled.result["magical"]) == (dice.count(4), False)
    turned = table.do("neko/desperate", by=PLAYER, entry=rolled.seq)
    assert (turned.result["successes"], turned.result["success"]) == desperate
    assert turned.rolls == []


def test_magic_adds_a_skill_and_a_roll_with_no_four_cannot_turn(table, roll):
    rolled = roll(6, 6, 3, 2, 1, attribute="sigh", skill="witchcraft", needed=3)
    assert (
        rolled.text
        == "Noor, Sigh… 2 + Witchcraft 3 (6 6 3 2 1): 2 successes of 3 needed, so it fails"
    )
    assert rolled.result["magical"]
    with pytest.raises(Refusal, match="no 4"):
        table.do("neko/desperate", by=PLAYER, entry=rolled.seq)


def test_an_unknown_skill_is_named_with_the_known_ones(roll):
    with pytest.raises(Invalid, match=r"no skill named “Flight”.*Witchcraft"):
        roll(1, 1, skill="Flight")


def test_only_a_formidable_npc_rolls_skills(table):
    npc = table.character("npc", skills={"Cats": 1})
    params = {"character": npc, "attribute": "yes", "skill": "Cats", "dice": [5, 6]}
    with pytest.raises(Refusal, match="not formidable"):
        table.do("neko/roll", **params)
    table.edit(npc, formidable=True)
    assert table.do("neko/roll", **params).result["successes"] == 2


@pytest.mark.parametrize(
    ("since", "says"),
    [
        ("neko/desperate", "already"),
        ("neko/stand", "let that roll stand"),
        ("again", "rolled again"),
    ],
)
def test_the_offer_is_made_once(table, roll, since, says):
    rolled = roll(4, 1)
    assert [prompt.kind for prompt in table.prompts(PLAYER)] == ["desperate"]
    later = roll(1, 1) if since == "again" else table.do(since, by=PLAYER, entry=rolled.seq)
    assert table.prompts(PLAYER) == []
    with pytest.raises(Refusal, match=says):
        table.do("neko/desperate", by=PLAYER, entry=rolled.seq)

    table.do("undo", entry=later.seq)
    assert table.prompts(GM) == []
    assert table.do("neko/desperate", by=PLAYER, entry=rolled.seq).result["successes"] == 1


def test_nobody_else_turns_your_roll_desperate(table, roll):
    with pytest.raises(Forbidden):
        table.do("neko/desperate", by=OTHER, entry=roll(4, 1).seq)


@pytest.mark.parametrize(
    ("text", "waived"), [("The tram notices.", False), (None, True), (" ", True)]
)
def test_a_consequence_waits_on_the_gm_until_recorded_or_waived(table, roll, text, waived):
    rolled = roll(4, 4)
    table.do("neko/desperate", by=PLAYER, entry=rolled.seq)
    assert [(p.kind, p.entry) for p in table.prompts(GM)] == [("consequence", rolled.seq)]
    with pytest.raises(Forbidden):
        table.do("neko/consequence", by=PLAYER, entry=rolled.seq)
    assert table.do("neko/consequence", entry=rolled.seq, text=text).result["waived"] is waived
    assert table.prompts(GM) == []
    with pytest.raises(Refusal, match="No consequence"):
        table.do("neko/consequence", entry=rolled.seq)


def test_a_secret_roll_stays_secret_when_it_turns_desperate(table, roll):
    turned = table.do("neko/desperate", by=PLAYER, entry=roll(4, 4, audience="gm").seq)
    assert table.seen(turned, OTHER) is None


@pytest.mark.parametrize("dice", [(4, 4), (1, 1)])
def test_a_blind_roll_gives_no_hint_of_its_fours(table, roll, dice):
    rolled = roll(*dice, audience="blind")
    assert table.prompts(PLAYER) == []
    with pytest.raises(Refusal, match="blind"):
        table.do("neko/desperate", by=PLAYER, entry=rolled.seq)


def test_the_gms_secret_roll_makes_no_offer_to_the_player(table, roll):
    roll(4, 4, by=GM, audience="gm")
    assert (len(table.prompts(GM)), table.prompts(PLAYER)) == (1, [])


@pytest.mark.parametrize(
    ("die", "desperate", "winner"), [(1, False, 0), (6, False, None), (6, True, 0)]
)
def test_opposed_rolls(table, roll, die, desperate, winner):
    npc = table.character("npc")
    rolls = [roll(5, 4).seq, table.do("neko/roll", character=npc, attribute="yes", dice=[die]).seq]
    if desperate:
        table.do("neko/desperate", by=PLAYER, entry=rolls[0])
    opposed = table.do("neko/oppose", entries=rolls[::-1])
    assert opposed.result["winner"] == (None if winner is None else rolls[winner])
    with pytest.raises(Refusal):
        table.do("neko/desperate", by=PLAYER, entry=rolls[0])


def test_only_two_different_pool_rolls_can_be_opposed(table, roll):
    rolled, loose = roll(1, 1).seq, table.do("roll", expression="d6", dice=[1]).seq
    with pytest.raises(Invalid, match="itself"):
        table.do("neko/oppose", entries=[rolled, rolled])
    with pytest.raises(Refusal, match="not that kind"):
        table.do("neko/oppose", entries=[rolled, loose])


def test_the_odds_on_three_dice(table, noor):
    odds = table.odds("neko/roll", character=noor, attribute="yes")
    assert (odds.chance, odds.desperate) == (Fraction(19, 27), Fraction(7, 8))


@settings(max_examples=40)
@given(level=st.integers(1, 5), skill=st.integers(1, 5), needed=st.integers(1, 11))
def test_the_odds_equal_icepools(level, skill, needed):
    table = Table(GAME)
    hero = table.character("hero", attributes={"hah": level}, skills={"Magic": skill})
    odds = table.odds("neko/roll", character=hero, attribute="hah", skill="Magic", needed=needed)
    for chance, lowest in ((odds.chance, 5), (odds.desperate, 4)):
        assert chance == ((level + skill) @ (icepool.d6 >= lowest)).probability(">=", needed)


def test_the_odds_equal_the_share_of_all_1296_rolls(table, noor, roll):
    table.edit(noor, attributes={"hmm": 4})
    plain = desperate = 0
    for dice in product(range(1, 7), repeat=4):
        rolled = best = roll(*dice, needed=2)
        if 4 in dice:
            best = table.do("neko/desperate", entry=rolled.seq)
            table.do("neko/consequence", entry=rolled.seq)
        plain += rolled.result["success"]
        desperate += best.result["success"]
    odds = table.odds("neko/roll", character=noor, attribute="hmm", needed=2)
    assert (odds.chance, odds.desperate) == (Fraction(plain, 1296), Fraction(desperate, 1296))


@pytest.mark.parametrize(
    ("dice", "needed", "said", "first"),
    [
        ((4, 1), 1, "and succeed with 1", "Turn desperate"),
        ((4, 1), 2, "but 1 still fails", "Let it stand"),
        ((4, 5), 1, "for 2 in all", "Let it stand"),
    ],
)
def test_desperation_is_urged_only_where_it_turns_the_roll(table, roll, dice, needed, said, first):
    roll(*dice, needed=needed)
    [offer] = table.prompts(PLAYER)
    assert said in offer.text
    assert offer.answers[0].label == first
