from datetime import timedelta

import pytest

from rules.errors import Forbidden, Invalid
from tests.rules.maid.house import House
from tests.rules.table import OTHER, PLAYER


def state(house, character):
    return house[character].stress, house[character].status


@pytest.fixture
def odile(house):
    """Exploding, with 11 Stress."""
    maid = house.hire(of=PLAYER, will=1, favor=20)
    house.do("maid/stress", character=maid, amount=11)
    return maid


@pytest.mark.parametrize("kind", ["maid", "master"])
def test_an_explosion_starts_above_spirit_and_ends_only_at_0(house, kind):
    who = house.hire(kind, will=1, stress=10, explosion="Irons everything")
    house.wait(hours=1)
    assert state(house, who) == (10, "active")
    entry = house.do("maid/stress", character=who, amount=1)
    assert entry.text == "Odile takes 1 Stress. Odile has a Stress Explosion: “Irons everything”"
    assert house[who].explosion_ends == house.now + timedelta(minutes=11)
    house.wait(minutes=5)
    assert state(house, who) == (6, "exploding")
    house.wait(minutes=5, seconds=59)
    assert state(house, who) == (1, "exploding")
    house.wait(seconds=1)
    assert (*state(house, who), house[who].explosion_ends) == (0, "active", None)


def test_favor_shortens_it_and_stress_lengthens_it_with_no_part_minute_lost(house, odile):
    house.wait(seconds=90)
    house.do("maid/calm", by=PLAYER, character=odile, points=4)
    house.do("maid/stress", character=odile, amount=2)
    house.wait(seconds=30)
    assert state(house, odile) == (7, "exploding")
    assert "is over" in house.do("maid/calm", character=odile, points=7).text
    assert (*state(house, odile), house[odile].favor) == (0, "active", 9)


@pytest.mark.parametrize(("pace", "after_two_hours"), [(None, 11), (3600, 9)])
def test_the_pace_and_the_gms_clock(pace, after_two_hours):
    house = House(minute_seconds=pace)
    maid, calm = house.hire(will=1, stress=11), house.hire(will=1, stress=5)
    house.wait(hours=2)
    assert house[maid].stress == after_two_hours
    house.do("maid/pass-time", minutes=5)
    assert state(house, maid) == (after_two_hours - 5, "exploding")
    assert "is over" in house.do("maid/pass-time", minutes=60).text
    assert (state(house, maid), state(house, calm)) == ((0, "active"), (5, "active"))


def test_a_break_stops_the_countdown(house, odile):
    house.do("start-session")
    house.wait(minutes=2)
    house.do("break-session")
    house.wait(hours=3)
    assert (house[odile].stress, house[odile].countdown) == (9, None)
    house.do("resume-session")
    assert house[odile].countdown.left_ms == 9 * 60_000


def test_so_does_the_pause_card(house, odile):
    house.do("pause", by=OTHER)
    house.wait(hours=1)
    assert state(house, odile) == (11, "exploding")


def test_undo_keeps_the_time_that_has_passed(house, odile):
    house.wait(minutes=3)
    added = house.do("maid/stress", character=odile, amount=5)
    house.wait(minutes=3)
    house.edit(odile, weapon="A mop")
    undone = house.do("undo", entry=added.seq)
    assert state(house, odile) == (5, "exploding")
    assert "Stress 10 → 5" in [change.line for change in undone.changes]


def test_undoing_time_or_the_blow_itself(house):
    maid = house.hire(will=1, stress=4)
    blow = house.do("maid/stress", character=maid, amount=8)
    house.do("undo", entry=house.do("maid/pass-time", minutes=30).seq)
    assert state(house, maid) == (12, "exploding")
    house.do("undo", entry=blow.seq)
    house.wait(minutes=2)
    assert state(house, maid) == (4, "active")


@pytest.mark.parametrize(
    ("spirit", "stress", "takes", "left", "favor"),
    [(20, 18, 5, 19, -1), (20, 18, 2, 20, 3), (0, 0, 2, 0, 1)],
)
def test_a_butler_pays_instead(house, spirit, stress, takes, left, favor):
    butler = house.hire("butler", spirit=spirit, stress=stress, favor=3)
    house.do("maid/stress", character=butler, amount=takes)
    house.wait(hours=1)
    assert (*state(house, butler), house[butler].favor) == (left, "active", favor)


@pytest.mark.parametrize("kind", ["npc", "pet"])
def test_others_are_out_until_the_gm_says_otherwise(house, kind):
    who = house.hire(kind, will=1)
    house.do("maid/stress", character=who, amount=11)
    house.wait(days=1)
    assert state(house, who) == (11, "out")
    house.edit(who, status="active")
    assert state(house, who) == (11, "active")
    with house.refuses("Only a maid or the Master", Invalid):
        house.edit(who, status="exploding")


def test_an_npcs_total_stays_secret(house):
    entry = house.do("maid/stress", character=house.hire("npc", stress=41), amount=2)
    seen = house.seen(entry, PLAYER)
    told = {"amount": 2, "status": "active", "name": "Odile", "sheds": False, "at_most": False}
    assert (seen.result, seen.changes) == (told | {"occasion": None}, [])


def test_numbers_set_by_hand_have_the_same_consequences(house):
    maid, butler = house.hire(of=PLAYER, will=2, stress=15), house.hire("butler", will=1, favor=9)
    house.edit(maid, by=PLAYER, attributes={"will": 1})
    assert state(house, maid) == (15, "exploding")
    house.edit(maid, by=PLAYER, stress=3)
    house.wait(minutes=1)
    assert state(house, maid) == (2, "exploding")
    house.edit(maid, status="active")
    house.wait(minutes=1)
    assert state(house, maid) == (2, "active")
    house.edit(butler, stress=12)
    assert (house[butler].stress, house[butler].favor) == (9, 6)


@pytest.mark.parametrize(("changed", "stress"), [({"notes": "Fuming"}, 8), ({"stress": 10}, 10)])
def test_an_edit_during_an_explosion_sets_only_what_it_names(house, odile, changed, stress):
    house.wait(minutes=3)
    house.edit(odile, by=PLAYER, **house.play(PLAYER).show(house[odile]).json() | changed)
    assert house[odile].stress == stress
    assert house[odile].explosion_ends == house.now + timedelta(minutes=stress)


def test_who_may_add_and_remove_it(house):
    maid = house.hire(of=PLAYER)
    house.do("maid/stress", by=PLAYER, dice=[2, 3], character=maid, amount="2d6-1")
    assert house[maid].stress == 4
    for by, amount in [(PLAYER, -1), (PLAYER, "1d6-3"), (OTHER, 1)]:
        with house.refuses("Only", Forbidden):
            house.do("maid/stress", by=by, character=maid, amount=amount)
    house.do("maid/stress", character=maid, amount=-9)
    assert house[maid].stress == 0
    with house.refuses("past a limit"):
        house.do("maid/stress", character=maid, amount="1000*1000*1000")


def test_several_roll_separately(house):
    odile, cook = house.hire(), house.hire("npc")
    house.do("maid/stress-several", dice=[2, 5], characters=[odile, cook, odile], amount="1d6")
    assert (house[odile].stress, house[cook].stress) == (2, 5)


@pytest.mark.parametrize(
    ("had", "shed", "text"),
    [(0, 0, "has no Stress to shed"), (4, 4, "sheds 4 Stress"), (20, 9, "sheds 9 Stress")],
)
def test_only_the_stress_that_was_there_is_shed(house, had, shed, text):
    one, other = house.hire(stress=had), house.hire(stress=had)
    alone = house.do("maid/stress", character=one, amount=-9)
    among = house.do("maid/stress-several", characters=[other], amount=-9)
    assert (alone.result["amount"], among.result["amounts"]) == (-shed, {other: -shed})
    assert alone.text == among.text == f"Odile {text}."
