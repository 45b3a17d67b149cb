from fractions import Fraction
from itertools import product

import pytest

from rules.errors import Invalid
from rules.library.entries import LibraryEntry
from rules.tables import Table
from tests.rules.library.helpers import change, modifier, rule, write
from tests.rules.maid.house import roller
from tests.rules.table import PLAYER


def grant(house, character, **power):
    entry = write(house, "power", "Knack", **power)
    house.edit(character, powers=["knack: as she tells it"])
    return entry


def check(house, character, *dice, attribute="skill", **more):
    return house.do("maid/check", character=character, attribute=attribute, dice=dice, **more)


def use(house, character, *dice, **more):
    return house.do("maid/use-power", character=character, power="Knack", dice=dice, **more)


def test_every_power_on_the_starter_tables_has_a_mechanic_and_none_is_passive(house):
    powers = {each.name: each for each in house.play().all(LibraryEntry) if each.kind == "power"}
    rows = (row for table in house.play().all(Table) for row in table.rows)
    assert len(powers) == 42
    assert powers.keys() <= {part for row in rows for part in row.text.split(": ")}
    assert all((each.modifiers or each.effects) and not each.passive for each in powers.values())


@pytest.mark.parametrize(
    ("added", "power"),
    [
        (modifier("die", 2), 4 * 5),
        (modifier("skill", 1), 5 * 3),
        (modifier("luck", 1), 4 * 3),
        (modifier("power", 5), 4 * 3 + 5),
        (modifier("die", 2, "skill"), 4 * 5),
        (modifier("die", 2, "luck"), 4 * 3),
        (modifier("die", 2, "contest"), 4 * 3),
    ],
)
def test_a_passive_power_always_counts_by_name(house, odile, added, power):
    grant(house, odile, passive=True, modifiers=[added])
    entry = check(house, odile, 3)
    assert entry.result["power"] == power
    assert ("Knack" in entry.text) is (power != 12)


@pytest.mark.parametrize(("amount", "power"), [(1, 4 * 3), (5, 4 * 4), (-1, 4 * 1)])
def test_the_uniform_penalty_never_rises_above_0(house, odile, amount, power):
    grant(house, odile, passive=True, modifiers=[modifier("uniform_penalty", amount)])
    house.edit(odile, uniform={"headdress": "off"})
    assert check(house, odile, 4).result["power"] == power


@pytest.mark.parametrize(
    ("when", "physical", "stress"),
    [("contest", False, 2), ("physical", False, 4), ("physical", True, 2)],
)
def test_stress_taken_in_a_lost_contest(house, odile, bryony, when, physical, stress):
    grant(house, odile, passive=True, modifiers=[modifier("stress_taken", -2, when)])
    house.edit(bryony, attributes={"athletics": 2})
    sides = roller(odile, "athletics"), roller(bryony, "athletics")
    house.contest(*sides, physical=physical, dice=[1, 6])
    [take] = [a for p in house.prompts() for a in p.answers if "Stress" in a.label]
    house.do(take.action, **take.params)
    assert house[odile].stress == stress


def test_favor_gained(house, odile):
    grant(house, odile, passive=True, modifiers=[modifier("favor_gained", 2)])
    house.do("maid/favor", characters=[odile], amount=3)
    assert house[odile].favor == 10


def test_another_counts_only_when_picked_and_is_paid_for_then(house, odile):
    cost = {"stress": "1d6", "favor": "@athletics"}
    grant(house, odile, modifiers=[modifier("die", 2)], cost=cost)
    assert check(house, odile, 3).result["power"] == 12
    picked = check(house, odile, 5, 3, powers=["Knack"], by=PLAYER)
    assert (picked.result["power"], house[odile].stress, house[odile].favor) == (20, 5, 2)
    house.do("undo", entry=picked.seq)
    assert (house[odile].stress, house[odile].favor) == (0, 5)


def test_the_odds_are_the_share_of_every_roll(house, odile, bryony):
    added = [modifier("die", 1), modifier("skill", -1), modifier("power", 2, "contest")]
    grant(house, odile, modifiers=added)
    mine = roller(odile, "skill", powers=["Knack"])
    wins = sum(
        house.do("maid/check", **mine, target=13, dice=[n]).result["success"] for n in range(1, 7)
    )
    assert house.odds("maid/check", **mine, target=13).chance == Fraction(wins, 6) == Fraction(1, 2)

    sides = [[mine], [roller(bryony, "luck")]]
    beats = sum(3 * (a + 1) + 2 > 3 * b for a, b in product(range(1, 7), repeat=2))
    assert house.odds("maid/contest", sides=sides).chance == Fraction(beats, 36)


@pytest.mark.parametrize(
    ("per", "renewal"), [("scene", "start-scene"), ("session", "start-session")]
)
def test_uses_run_out_and_come_back(house, odile, per, renewal):
    grant(house, odile, effects=[change("favor", "1")], uses=1, per=per)
    use(house, odile)
    with house.refuses("Knack"):
        use(house, odile)
    house.do(renewal, **({"name": "Hall"} if per == "scene" else {}))
    use(house, odile)
    assert house[odile].favor == 7


def test_effects_befall_each_target_with_all_that_follows(house, odile, bryony):
    house.create("table", name="Noises", rows=["A bang", "A squeak"])
    effects = [
        change("stress", "1d6 + @skill + @target.luck"),
        {"do": "afflict", "name": "dirty_apron"},
        change("favor", "-2", on="self"),
        {"do": "table", "table": "Noises"},
        {"do": "say", "text": "Soot falls."},
    ]
    grant(house, odile, effects=effects)
    house.edit(bryony, spirit=8)
    entry = use(house, odile, 2, 2, targets=[bryony], by=PLAYER)
    hit = house[bryony]
    assert (hit.stress, hit.status, hit.uniform.apron) == (9, "exploding", "dirty")
    assert house[odile].favor == 3
    assert "A squeak. Soot falls." in entry.text


def test_a_cure_puts_the_uniform_right(house, odile):
    grant(house, odile, effects=[{"do": "cure", "name": "dirty_uniform"}])
    house.edit(odile, uniform={"apron": "dirty", "skirt": "damaged"})
    use(house, odile)
    assert house[odile].uniform_penalty == 0


def test_a_costume_stands_in_for_the_uniform(house, odile):
    write(house, "costume", "Overalls", modifiers=[modifier("skill", 1)])
    house.edit(odile, uniform={"headdress": "off"})
    house.do("add-from-library", character=odile, source="Overalls")
    assert check(house, odile, 3).result["power"] == 5 * 3


def test_a_contest_that_waits_outlives_its_power(house, odile, bryony):
    knack = grant(house, odile, modifiers=[modifier("die", 2)])
    sides = roller(odile, "skill", powers=["Knack"]), roller(bryony)
    house.contest(*sides, by=PLAYER, dice=None)
    house.delete(knack)
    for who in (bryony, odile):  # She is asked again, since her answer can't stand.
        [prompt] = [each for each in house.prompts() if each.character == who]
        answer = prompt.answers[0]
        entry = house.do(answer.action, **answer.params | {"attribute": "luck"}, dice=None)
    assert len(entry.rolls) == 2


def test_a_power_that_she_lacks_is_refused(house, odile):
    write(house, "power", "Knack", modifiers=[modifier("die", 2)])
    with house.refuses("Knack"):
        check(house, odile, 3, powers=["Knack"])


def test_an_item_has_modifiers_and_effects_beside_its_bonus(house, odile):
    bonus, more = modifier("die", 1), [modifier("power", 2)]
    write(house, "item", "Mop", bonus=bonus, modifiers=more, effects=[change("stress", "2")])
    house.do("add-from-library", character=odile, source="mop", by=PLAYER)
    assert check(house, odile, 3, items=["Mop"]).result["power"] == 4 * 4 + 2
    house.do("maid/item", character=odile, item="Mop", do="use")
    assert house[odile].stress == 2


def test_house_rules_for_a_new_sheet(house):
    rule(house, spirit_per_will=7, favor_per_affection=5)
    made = house[house.hire(will=2, affection=3)]
    assert (made.spirit, made.favor) == (14, 15)


def test_house_rules_for_what_favor_buys(house, odile):
    rule(house, raise_cost=1, boost_dice="2d4", spirit_per_will=3)
    house.do("maid/raise", character=odile, attribute="will")
    assert (house[odile].favor, house[odile].spirit) == (4, 103)
    assert check(house, odile, 1, 2, 3, boost_die=1).result["power"] == 16
    assert house[odile].favor == 1


@pytest.mark.parametrize("reason", ["service", "atmosphere", "goal", "rescue"])
def test_house_rules_for_awards(house, odile, reason):
    rule(house, **{f"{reason}_award": "1d20+1"})
    house.do("maid/favor", characters=[odile], reason=reason, dice=[20])
    assert house[odile].favor == 26


@pytest.mark.parametrize(
    "piece", ["headdress", "apron", "blouse", "skirt", "underwear", "stockings"]
)
def test_house_rules_for_the_uniform_leave_old_entries_alone(house, odile, piece):
    house.edit(odile, uniform={piece: "dirty"})
    old = check(house, odile, 6)
    rule(house, **{f"{piece}_penalty": 4})
    assert check(house, odile, 6).result["power"] == 4 * 2
    assert house.seen(old, PLAYER).text == old.text


@pytest.mark.parametrize("values", [{"boost_dice": "d66"}, {"goal_award": "1-d6"}, {"x": 1}])
def test_a_house_rule_that_cannot_be_played_is_refused(house, values):
    with pytest.raises(Invalid) as refused:
        rule(house, **values)
    assert refused.value.fields.keys() == values.keys()


def test_sheets_follow_a_powers_new_name(house, odile):
    house.edit(grant(house, odile, passive=True, modifiers=[modifier("die", 1)]), name="Gift")
    assert (house[odile].powers, house.prompts()) == (["Gift: as she tells it"], [])
    assert check(house, odile, 3).result["power"] == 16
