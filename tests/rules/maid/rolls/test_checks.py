from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid
from tests.rules.maid.house import roller
from tests.rules.table import OTHER, PLAYER

UNTIDY = {"headdress": "off", "apron": "dirty"}


@pytest.mark.parametrize(
    ("sheet", "params", "dice", "power", "success"),
    [
        ({"skill": 2}, {"target": 8}, [4], 8, False),
        ({"skill": 3, "uniform": UNTIDY}, {"target": 4}, [5], 6, True),
        ({"skill": 3, "uniform": UNTIDY}, {"target": 4}, [2], 0, False),
        ({"skill": 0}, {"target": 0}, [6], 0, False),
        ({"skill": 2}, {}, [3], 6, None),
        ({"skill": 2}, {"target": 8, "modifier": 1}, [4], 10, True),
        ({"skill": 2, "favor": 9}, {"boost_die": 2, "boost_attribute": 1}, [1, 1, 1, 3], 15, None),
    ],
)
def test_power_against_a_target(house, sheet, params, dice, power, success):
    maid = house.hire(**sheet)
    result = house.do("maid/check", dice=dice, **roller(maid, "skill", **params)).result
    assert (result["power"], result["success"]) == (power, success)


def test_a_boost_lifts_an_attribute_of_0_and_is_paid_even_into_debt(house):
    maid = house.hire(luck=0, favor=4)
    entry = house.do("maid/check", dice=[6, 5], target=4, **roller(maid, "luck", boost_attribute=1))
    assert entry.text == (
        "Odile, Luck: 5 × (0 + 1 boost) = 5 beats 4. Odile is in debt, and faces dismissal."
    )
    assert (house[maid].favor, house[maid].in_debt) == (-2, True)
    with house.refuses("in debt, and can't roll"):
        house.do("maid/check", dice=[6], **roller(maid, "luck"))


@pytest.mark.parametrize("wear", ["off", "damaged", "dirty"])
@pytest.mark.parametrize(
    ("piece", "penalty"),
    [("headdress", -2), *((p, -1) for p in ("apron", "blouse", "skirt", "underwear", "stockings"))],
)
def test_each_piece_of_uniform(house, piece, wear, penalty):
    maid = house.hire(skill=1, uniform={piece: wear})
    assert house[maid].uniform_penalty == penalty
    assert house.do("maid/check", dice=[6], **roller(maid, "skill")).result["power"] == 6 + penalty


def test_no_penalty_for_a_petticoat_never_worn_or_for_a_suit(house):
    assert house[house.hire(uniform={"underwear": "none"})].uniform_penalty == 0
    assert house[house.hire("butler")].uniform_penalty == 0


@pytest.mark.parametrize(
    ("kind", "sheet", "params", "words"),
    [
        ("maid", {"status": "out"}, {}, "is out"),
        ("maid", {"status": "dead"}, {}, "is dead"),
        ("maid", {"status": "dismissed"}, {}, "is dismissed"),
        ("maid", {"favor": 1}, {"boost_die": 1, "boost_attribute": 1}, "needs 2 Favor"),
        ("maid", {"favor": 9, "favor_held": True}, {"boost_die": 1}, "a hold"),
        ("master", {}, {"boost_die": 1}, "no Favor"),
    ],
)
def test_who_cannot_roll(house, kind, sheet, params, words):
    who = house.hire(kind, **sheet)
    with house.refuses(words):
        house.do("maid/check", **roller(who, "skill", **params))


def test_nothing_is_rolled_outside_the_mansion(house):
    odile, bryony = house.hire(), house.hire(name="Bryony")
    house.do("start-scene", name="Town", outside=True)
    with house.refuses("outside the mansion"):
        house.do("maid/check", **roller(odile, "skill"))
    with house.refuses("outside the mansion"):
        house.contest(roller(odile), roller(bryony))


@pytest.fixture
def odile(house):
    return house.hire(of=PLAYER, skill=2, favor=5)


@pytest.fixture
def bryony(house):
    return house.hire(name="Bryony", of=OTHER, luck=3)


def test_ones_own_helper_rolls_at_once(house, odile):
    pet = house.hire("pet", "Doily", PLAYER, cunning=1)
    body = roller(odile, "skill", target=8, helpers=[roller(pet, "cunning")])
    entry = house.do("maid/check", by=PLAYER, dice=[3, 4], **body)
    assert entry.text == "Odile, Skill: 3 × 2 = 6; Doily, Cunning: 4 × 1 = 4. Together, 10 beats 8"
    assert house.prompts() == []
    wins = sum(2 * a + b > 8 for a in range(1, 7) for b in range(1, 7))
    assert house.odds("maid/check", by=PLAYER, **body).chance == Fraction(wins, 36)


@pytest.mark.parametrize(
    ("answer", "dice", "power"), [({"attribute": "luck"}, [2], 12), ({"give_in": True}, [], 6)]
)
def test_a_check_waits_for_another_players_helper(house, odile, bryony, answer, dice, power):
    body = roller(odile, "skill", target=8, helpers=[roller(bryony)])
    asked = house.do("maid/check", by=PLAYER, dice=[3], **body)
    assert (asked.result["state"], asked.rolls) == ("waiting", [])
    assert [prompt.character for prompt in house.prompts(OTHER)] == [bryony]

    contest = asked.result["contest"]
    done = house.do("maid/answer", by=OTHER, dice=dice, contest=contest, character=bryony, **answer)
    assert (done.result["power"], done.result["success"]) == (power, power > 8)
    assert house.prompts() == []


def test_helpers_are_their_own_players_to_fill_in_and_help_once(house, odile, bryony):
    check = roller(odile, "skill")
    with house.refuses("Only Bryony's player", Forbidden):
        house.do("maid/check", by=PLAYER, dice=[1, 1], helpers=[roller(bryony, "luck")], **check)
    with house.refuses("only once", Invalid):
        house.do("maid/check", by=PLAYER, dice=[1, 1], helpers=[check], **check)


def test_the_odds_say_what_a_boost_would_buy(house, odile):
    odds = house.odds("maid/check", by=PLAYER, target=8, **roller(odile, "skill"))
    assert (odds.chance, odds.working) == (Fraction(1, 3), "d6 × 2")
    assert {other.label: other.chance for other in odds.others} == {
        "With +1 to the die": Fraction(1, 2),
        "With +1 to the attribute": Fraction(2, 3),
    }
    house.edit(odile, favor=0)
    assert house.odds("maid/check", target=8, **roller(odile, "skill")).others == []


def test_with_no_target_the_odds_cover_the_usual_ones(house, odile):
    odds = house.odds("maid/check", **roller(odile, "skill"))
    assert odds.chance is None
    assert [other.chance * 6 for other in odds.others] == [4, 3, 2, 1]


@pytest.mark.parametrize("boost", ["boost_die", "boost_attribute"])
def test_a_requested_boost_is_the_players_to_decline(house, boost):
    maid = house.hire(of=PLAYER, favor=9)
    asked = {"attribute": "skill", boost: 1}
    house.do("request-roll", characters=[maid], action="maid/check", params=asked)
    assert not house.prompts(PLAYER)[0].answers[0].complete
    house.do("maid/check", by=PLAYER, character=maid, attribute="skill", dice=[3])
    assert (house.prompts(PLAYER), house[maid].favor) == ([], 9)
