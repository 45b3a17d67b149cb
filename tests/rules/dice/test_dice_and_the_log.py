import pytest

from rules.dice import Dice
from rules.errors import Invalid


def totals(rolls):
    return [roll.total for roll in rolls]


def test_rolls_off_the_log_take_typed_faces_in_their_turn():
    dice = Dice([1, 2, 3])
    dice.roll("1d6")
    with dice.off_the_log() as unlogged:
        dice.roll("1d6")
    assert dice.typed_left == 1
    dice.roll("1d6")
    dice.check_typed(finished=True)
    assert (totals(dice.rolls), totals(unlogged)) == ([1, 3], [2])


def test_the_log_is_back_after_a_fault_off_it():
    dice = Dice([4])
    dice.roll("1d6")
    with pytest.raises(Invalid), dice.off_the_log():
        dice.roll("nonsense")
    assert totals(dice.rolls) == [4]


def test_faces_from_earlier_and_random_ones_join_the_log_and_take_no_typed_face():
    dice = Dice([1])
    dice.showing([5]).roll("1d6")
    dice.showing(None).roll("1d1+1")
    dice.roll("1d6")
    dice.check_typed(finished=True)
    assert [(roll.total, roll.typed) for roll in dice.rolls] == [(5, True), (2, False), (1, True)]


def test_stand_ins_leave_no_trace():
    dice = Dice([6])
    stand_ins = dice.stand_ins()
    stand_ins.roll("2d4", "Burn")
    assert [roll.label for roll in stand_ins.rolls] == ["Burn"]
    assert (dice.have_rolled, dice.typed_left) == (False, 1)
