import pytest

from rules.errors import Forbidden, Invalid
from tests.rules.table import PLAYER


def test_spirit_and_favor_start_from_will_and_affection(house):
    maid = house[house.hire(will=3, affection=2)]
    assert (maid.spirit, maid.favor, maid.stress, maid.status) == (30, 4, 0, "active")


def test_a_sheet_in_brief(house):
    maid = house[house.hire(will=2, stress=3, favor=-1, uniform={"apron": "dirty"})]
    assert maid.in_brief == ["Stress 3/20", "Uniform −1", "Favor −1"]


def test_everyone_but_a_pet_is_an_adult(house):
    with house.refuses("18 or more", Invalid):
        house.hire(age=17)
    assert house[house.hire("pet", age=2)].age == 2


def test_a_player_makes_a_butler_only_after_two_maids(house):
    house.hire()
    with house.refuses("two maids"):
        house.character("butler", by=PLAYER)
    house.hire()
    assert house[house.character("butler", by=PLAYER)].owner == PLAYER.id
    with house.refuses("can't make", Forbidden):
        house.character("master", by=PLAYER)


@pytest.mark.parametrize(
    "values", [{"uniform_penalty": -3}, {"in_debt": True}, {"seduced_by": ["x"]}, {"calm_tick": 1}]
)
def test_what_only_play_changes(house, values):
    maid = house.hire()
    with house.refuses("can't be set by hand", Invalid):
        house.edit(maid, **values)


@pytest.mark.parametrize(("also", "spirit"), [({}, 30), ({"spirit": 20}, 20), ({"spirit": 7}, 7)])
def test_spirit_follows_will_unless_the_edit_gives_it(house, also, spirit):
    maid = house.hire(will=2)
    house.edit(maid, attributes={"will": 3}, **also)
    assert house[maid].spirit == spirit
