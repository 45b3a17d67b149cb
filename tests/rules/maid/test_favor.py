from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid
from rules.maid.pages.dashboard import standing
from tests.rules.table import OTHER, PLAYER


@pytest.mark.parametrize(
    ("reason", "count"), [("service", 1), ("atmosphere", 2), ("goal", 2), ("rescue", 3)]
)
@pytest.mark.parametrize("sign", [1, -1])
def test_each_reason_rolls_separately_for_each_character(house, reason, count, sign):
    staff = [house.hire(), house.hire("butler", "Crake")]
    dice = [2] * count + [5] * count
    house.do("maid/favor", dice=dice, characters=staff, reason=reason, dock=sign < 0)
    assert [house[each].favor for each in staff] == [sign * 2 * count, sign * 5 * count]


def test_an_amount_replaces_the_reasons_dice(house):
    maid = house.hire()
    entry = house.do("maid/favor", dice=[1, 2, 3], characters=[maid], reason="goal", amount="3d6")
    assert entry.text == "A goal: Odile gains 6 Favor."
    assert house.do("maid/favor", characters=[maid, maid], amount=4).rolls == []
    assert house[maid].favor == 10


def test_a_dock_has_its_own_words_and_warns_of_debt(house):
    poor, rich = house.hire(favor=2), house.hire(name="Bea", favor=6)
    dock = {"characters": [poor, rich], "reason": "service", "dock": True}
    odds = house.odds("maid/favor", **dock)
    assert odds.working == "Each loses 1d6 Favor."
    assert [(o.label, o.chance) for o in odds.others] == [("Odile goes into debt", Fraction(2, 3))]
    assert house.odds("maid/favor", **dock | {"dock": False}).others == []
    entry = house.do("maid/favor", dice=[2, 5], **dock)
    assert entry.text == "Poor service: Odile loses 2 Favor and Bea loses 5 Favor."
    assert entry.result["amounts"] == {poor: -2, rich: -5}


def test_what_an_award_needs(house):
    maid, cook = house.hire(of=PLAYER), house.hire("npc", "Cook")
    with house.refuses("Only the GM", Forbidden):
        house.do("maid/favor", by=PLAYER, characters=[maid], amount=1)
    for characters, amount, words in [
        ([maid], None, "a reason or an amount"),
        ([maid], -2, "dock it"),
        ([maid, cook], 1, "Cook is not a maid or butler"),
        ([], 1, "at least 1"),
    ]:
        with house.refuses(words, Invalid):
            house.do("maid/favor", characters=characters, amount=amount)


@pytest.mark.parametrize(
    ("action", "params"), [("favor", {"amount": 1, "dock": True}), ("hold-favor", {"lift": True})]
)
def test_a_hold_lasts_until_the_dock_or_a_lift(house, action, params):
    maid = house.hire(of=PLAYER, favor=20, stress=5)
    house.do("maid/hold-favor", characters=[maid])
    house.do("maid/favor", characters=[maid], amount=1)
    with house.refuses("a hold"):
        house.do("maid/calm", by=PLAYER, character=maid, points=1)
    with house.refuses("a hold"):
        house.do("maid/raise", by=PLAYER, character=maid, attribute="luck")
    with house.refuses("Only the GM", Forbidden):
        house.edit(maid, by=PLAYER, favor_held=False)
    house.do(f"maid/{action}", characters=[maid], **params)
    assert house.do("maid/calm", by=PLAYER, character=maid, points=1).result["stress"] == 4


def test_calm_takes_no_more_than_she_has(house):
    maid = house.hire(favor=3, stress=4)
    with house.refuses("only 4 Stress"):
        house.do("maid/calm", character=maid, points=5)
    with house.refuses("needs 4 Favor, and Odile has 3"):
        house.do("maid/calm", character=maid, points=4)
    assert house.do("maid/calm", character=maid, points=3).result == {
        "stress": 1,
        "favor": 0,
        "name": "Odile",
        "points": 3,
    }


def test_raising_will_raises_spirit(house):
    maid = house.hire(will=2, favor=30)
    house.do("maid/raise", character=maid, attribute="will")
    assert (house[maid].attributes.will, house[maid].spirit, house[maid].favor) == (3, 30, 0)
    with house.refuses("needs 10 Favor"):
        house.do("maid/raise", character=maid, attribute="luck")


@pytest.mark.parametrize(
    ("kind", "level", "favor"), [("maid", 3, 13), ("butler", 3, 3), ("maid", 1, -7)]
)
def test_lowering_an_attribute_in_debt(house, kind, level, favor):
    who = house.hire(kind, of=PLAYER, athletics=level, favor=-7)
    assert [prompt.kind for prompt in house.prompts(PLAYER)] == ["debt"]
    house.do("maid/lower", by=PLAYER, character=who, attribute="athletics")
    assert (house[who].attributes.athletics, house[who].favor) == (level - 1, favor)
    assert bool(house.prompts(PLAYER)) == (favor < 0)


def test_only_a_butler_lowers_out_of_debt_and_nobody_below_0(house):
    maid, butler = house.hire(skill=3), house.hire("butler", skill=3)
    with house.refuses("only while she is in debt"):
        house.do("maid/lower", character=maid, attribute="skill")
    assert house.do("maid/lower", character=butler, attribute="skill").result["favor"] == 10
    with house.refuses("already 0"):
        house.do("maid/lower", character=butler, attribute="luck")


def test_lowering_will_can_set_off_an_explosion(house):
    maid = house.hire(will=2, stress=15, favor=-1)
    with house.refuses("in debt"):
        house.do("maid/calm", character=maid, points=1)
    house.do("maid/lower", character=maid, attribute="will")
    assert (house[maid].spirit, house[maid].status) == (10, "exploding")


def test_dismissal_keeps_the_sheet(house):
    maid = house.hire(of=PLAYER, will=1, stress=11)
    with house.refuses("not in debt"):
        house.do("maid/dismiss", by=PLAYER, character=maid)
    house.edit(maid, favor=-1)
    with house.refuses("Only Odile's player", Forbidden):
        house.do("maid/dismiss", by=OTHER, character=maid)
    house.do("maid/dismiss", by=PLAYER, character=maid)
    house.wait(hours=1)
    assert (house[maid].status, house.prompts()) == ("dismissed", [])
    with house.refuses("is dismissed"):
        house.do("maid/lower", character=maid, attribute="will")


def test_session_orders_use_up_power_sources(house):
    master = house.hire("master", power_sources=[{"name": "Patents"}, {"name": "Old money"}])
    order = {"character": master, "text": "Tea, on the roof."}
    with house.refuses("Only", Forbidden):
        house.do("maid/session-order", by=PLAYER, source="Patents", **order)
    assert not house.do("maid/session-order", source="patents", **order).result["in_name_only"]
    for source, words in [("Patents", "already used up"), ("Charm", "no Power Source called")]:
        with house.refuses(words):
            house.do("maid/session-order", source=source, **order)
    assert "in name only" in house.do("maid/session-order", source="Old money", **order).text
    assert house[master].in_name_only
    house.do("maid/restore-sources", character=master)
    assert [source.used for source in house[master].power_sources] == [False, False]


def test_the_standing_and_its_chart(house):
    odile, bryony = house.hire(favor=2), house.hire(name="Bryony", favor=5)
    house.hire(name="Hana", status="dismissed", favor=99)
    assert standing(house.play())["chart"] is None
    house.do("maid/favor", characters=[odile], amount=8)
    house.do("undo", entry=house.do("maid/favor", characters=[odile], amount=50).seq)
    house.do("post", character=odile, text="Dusts.")
    house.edit(bryony, favor=-10)

    shown = standing(house.play())
    assert (shown["chart"].low, shown["chart"].high, shown["chart"].zero) == (-10, 10, "50.0")
    assert [(place.rank, place.sheet.name, place.points) for place in shown["places"]] == [
        (1, "Odile", "0,40.0 500,0.0 1000,0.0"),
        (2, "Bryony", "0,25.0 500,25.0 1000,100.0"),
    ]


def test_a_power_source_goes_by_its_name_or_its_index(house):
    master = house.hire("master", power_sources=["Money", "Fame"])
    order = {"character": master, "text": "Tea."}
    assert house.do("maid/session-order", source=1, **order).result["source"] == "Fame"
    with house.refuses("no Power Source called"):
        house.do("maid/session-order", source=2, **order)
    assert [source.used for source in house[master].power_sources] == [False, True]
