from fractions import Fraction
from itertools import product

import icepool

from rules.errors import Invalid
from tests.rules.maid.house import roller
from tests.rules.table import OTHER, PLAYER


def test_the_odds_among_three_sides_match_icepool(house, odile, bryony, hana):
    house.edit(odile, uniform={"headdress": "off"})
    cook = house.hire("npc", "Cook", skill=5)
    allies = [roller(odile, "skill"), roller(hana, "luck")]
    sides = [allies, [roller(bryony, "luck", boost_attribute=1)], [roller(cook, "skill")]]
    d6 = icepool.d6
    wins = (d6 - 2).clip(0) * 4 + d6 * 3 > icepool.highest(d6 * 4, d6 * 5)
    assert house.odds("maid/contest", sides=sides).chance == wins.probability(True)


def test_odds_that_would_take_too_long_are_refused(house):
    giants = [roller(house.hire(skill=1000 + n), "skill") for n in range(8)]
    with house.refuses("too many outcomes", Invalid):
        house.odds("maid/contest", sides=[giants[:4], giants[4:]])


def test_the_odds_and_the_stress_at_stake(house, odile, bryony):
    house.edit(bryony, spirit=7)
    contest = house.contest(roller(odile, "athletics"), roller(bryony), dice=[1]).result["contest"]
    odds = house.odds("maid/answer", by=OTHER, contest=contest, **roller(bryony, "cunning"))

    def share(test):
        return Fraction(sum(test(a, b) for a, b in product(range(1, 7), repeat=2)), 36)

    assert odds.chance == share(lambda hers, theirs: hers * 2 > theirs * 3)
    assert {other.label: other.chance for other in odds.others} == {
        "A tie": share(lambda hers, theirs: hers * 2 == theirs * 3),
        "With +1 to the die": share(lambda hers, theirs: (hers + 1) * 2 > theirs * 3),
        "With +1 to the attribute": share(lambda hers, theirs: hers > theirs),
        "Bryony explodes": Fraction(1, 6),
    }
    assert odds.notes == ["Losing would give Bryony 1 to 9 Stress."]


def test_odds_before_the_other_has_picked_and_against_secret_numbers(house, odile, bryony):
    mine = [roller(odile, "athletics")]
    odds = house.odds("maid/contest", by=PLAYER, sides=[mine, [roller(bryony)]])
    assert odds.chance is None
    assert {o.label: o.chance for o in odds.others}["If Bryony uses Luck"] == Fraction(15, 36)

    cook = house.hire("npc", "Cook", skill=3)
    sides = [mine, [roller(cook, "skill")]]
    odds = house.odds("maid/contest", by=PLAYER, sides=sides)
    assert (odds.chance, odds.others, odds.working) == (None, [], "Odile: d6 × 3")
    house.edit(cook, revealed=True)
    assert house.odds("maid/contest", by=PLAYER, sides=sides).chance == Fraction(15, 36)
