from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid, Refusal
from tests.rules.d20.skirmish import HEROES, KIT, Skirmish, fight, having
from tests.rules.table import PLAYER


def rest(table, length, *names, **params):
    return table.act("rest", length=length, characters=names or ["Ann"], **params)


@pytest.mark.parametrize(("mp", "ate", "expected"), [(0, False, 1), (0, True, 2), (4, True, 5)])
def test_a_short_rest(mp, ate, expected):
    afflictions = [{"name": "bleed"}, {"name": "panicked"}, {"name": "exhausted", "level": 2}]
    table = Skirmish(Ann={"mp": mp, "hp": 1, "afflictions": afflictions})
    rest(table, "short", ate=ate)
    assert (table["Ann"].mp, table["Ann"].hp) == (expected, 1)
    assert table.afflictions("Ann") == ["Panicked", "Exhausted 1"]


def test_the_down_wake_from_a_short_rest_only_with_hp():
    table = Skirmish(Ann={"hp": 0, "condition": 1})
    rest(table, "short")
    table.act("spend-condition", character="Ann", on="hp", by=PLAYER)
    assert (table["Ann"].hp, table["Ann"].status) == (1, "down")
    rest(table, "short")
    assert table["Ann"].status == "active"


def test_a_long_rest():
    worn = having("bleed", "dont-move", "panicked", "taunted", "exhausted", "drunk", "slow")
    table = Skirmish(
        Ann={"hp": 0, "mp": 0, **worn},
        Bo={"hp": 2, "mp": 0, **having("burn")},
        Cy={"hp": 0, "status": "dead"},
    )
    party = table.create("party", name="Band", characters=[table.ids[n] for n in HEROES])
    assert "Day 2 begins" in table.act("rest", party=party, length="long").text
    state = [(table[n].hp, table[n].mp, table[n].status) for n in HEROES]
    assert state == [(5, 5, "active"), (2, 5, "active"), (0, 5, "dead")]
    assert table.afflictions("Ann") == ["Slow"]
    rest(table, "long", "Ann")
    assert table[party].day == 2
    rest(table, "long", "Ann", "Bo")
    assert table[party].day == 3


@pytest.mark.parametrize(
    ("max_hp", "hp", "expected"), [(7, 6, (3, 3)), (7, 2, (2, 3)), (1, 1, (1, 1))]
)
def test_sick_halves_the_maximums_for_some_days(max_hp, hp, expected):
    table = Skirmish(Ann={"max_hp": max_hp, "hp": hp})
    table.afflict("Ann", "sick", dice=[2])
    ann = table["Ann"]
    assert ((ann.hp, ann.effective_max_hp), ann.mp, ann.effective_max_mp) == (expected, 2, 2)
    rest(table, "long")
    assert (table.afflictions("Ann"), table["Ann"].mp) == (["Sick"], 2)
    rest(table, "long")
    assert (table.afflictions("Ann"), table["Ann"].hp) == ([], max_hp)


def test_a_fracture_mends_only_after_treatment():
    table = Skirmish(Bo={"skills": {"knowledge": 2}, "items": [KIT | {"quantity": 2}]})
    table.afflict("Ann", "fracture", dice=[2, 1])
    assert table.act("check", character="Ann", skill="larceny", dice=[10]).result["total"] == 9
    treatment = {"character": "Bo", "target": "Ann", "affliction": "fracture"}
    assert table.chance("treat", **treatment).chance == Fraction(1, 4)
    assert not table.act("treat", **treatment, dice=[15]).result["success"]
    rest(table, "long")
    assert table.afflictions("Ann") == ["Fracture (Larceny)"]
    assert table.act("treat", **treatment, dice=[16]).result["success"]
    assert (table["Bo"].items, len(table["Ann"].afflictions)) == ([], 1)
    rest(table, "long")
    assert table.afflictions("Ann") == []


def test_four_fractures_at_most_on_a_skill():
    table = Skirmish()
    for _each in range(4):
        table.afflict("Ann", "fracture", skill="combat", dice=[1])
    assert table.act("check", character="Ann", skill="combat", dice=[10]).result["total"] == 6
    with pytest.raises(Refusal, match="four"):
        table.afflict("Ann", "fracture", skill="combat", dice=[1])


def test_a_kit_stops_bleed():
    table = Skirmish(Ann={"items": [KIT], **having("bleed")}, Bo=having("bleed"))
    with pytest.raises(Refusal, match="no Bleed"):
        table.act("treat", character="Ann", target="Cy", affliction="bleed")
    table.act("treat", character="Ann", target="Ann", affliction="bleed", by=PLAYER)
    assert table.afflictions("Ann") == []
    with pytest.raises(Refusal, match="no trauma kit"):
        table.act("treat", character="Ann", target="Bo", affliction="bleed")


@pytest.mark.parametrize(
    ("comfort", "company", "bonus", "points"),
    [
        ("shelter", ["Ann"], 0, 1),
        ("upkeep", ["Ann", "Ann"], 0, 1),
        ("comfortable-room", ["Ann", "Rat"], 0, 2),
        ("relaxation", ["Ann", "Bo"], 1, 5),
        ("luxurious-room", ["Ann"], 0, 3),
        ("feast", HEROES, 0, 6),
    ],
)
def test_comforts(comfort, company, bonus, points):
    table = Skirmish()
    table.act("comfort", comfort=comfort, characters=company, bonus=bonus)
    assert {table[name].condition for name in company} == {points}


@pytest.mark.parametrize(
    ("survival", "die", "points"),
    [(0, 11, 0), (0, 12, 2), (2, 13, 4), (0, 16, 6), (20, 1, 0), (-9, 20, 6)],
)
def test_a_meal_for_three(survival, die, points):
    table = Skirmish(Ann={"skills": {"survival": survival}})
    table.act("cook", character="Ann", diners=HEROES, dice=[die])
    assert [table[name].condition for name in HEROES] == [points] * 3


def test_a_players_meal_waits_for_the_gm():
    table = Skirmish(Ann={"skills": {"Baking": 3}})
    meal = {"character": "Ann", "diners": ["Ann"], "skill": "baking"}
    assert table.chance("cook", **meal).chance == Fraction(12, 20)
    asked = table.act("cook", **meal, dice=[11], by=PLAYER)
    assert (table["Ann"].condition, asked.rolls) == (0, [])
    table.do("approve", entry=asked.seq, yes=True, dice=None)
    assert table["Ann"].condition == 2


def test_spending_condition():
    table = Skirmish(Ann={"hp": 1, "mp": 1, "condition": 3, **having("exhausted")})
    for on in ("hp", "mp", "exhaustion"):
        table.act("spend-condition", character="Ann", on=on, by=PLAYER)
    ann = table["Ann"]
    assert (ann.hp, ann.mp, ann.afflictions, ann.condition) == (2, 2, [], 0)


@pytest.mark.parametrize(
    ("sheet", "on", "cause"),
    [
        ({}, "hp", "full"),
        ({}, "mp", "full"),
        ({}, "exhaustion", "not Exhausted"),
        ({"hp": 1, **having("bleed")}, "hp", "Bleed"),
        ({"hp": 1, **having("burn")}, "hp", "Burn"),
        ({"hp": 1, "condition": 0}, "hp", "no Condition"),
        ({"hp": 0, "status": "dead"}, "hp", "dead"),
    ],
)
def test_condition_is_not_spent_for_nothing(sheet, on, cause):
    with pytest.raises(Refusal, match=cause):
        Skirmish(Ann={"condition": 1, **sheet}).act("spend-condition", character="Ann", on=on)


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("rest", {"characters": ["Ann"], "length": "short"}),
        ("comfort", {"characters": ["Ann"], "comfort": "feast"}),
        ("cook", {"character": "Ann", "diners": ["Ann"]}),
        ("spend-condition", {"character": "Ann", "on": "hp"}),
        ("treat", {"character": "Ann", "target": "Ann", "affliction": "bleed"}),
    ],
)
def test_none_of_this_is_done_in_a_battle(action, params):
    with pytest.raises(Refusal, match="in a battle"):
        fight().act(action, **params)


def test_resting_is_the_gms_and_needs_someone():
    table = Skirmish()
    with pytest.raises(Forbidden):
        rest(table, "long", by=PLAYER)
    with pytest.raises(Invalid, match="who rests"):
        table.act("rest", length="long")
