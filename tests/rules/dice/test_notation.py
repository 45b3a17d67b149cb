import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice, distribution
from rules.errors import Invalid


def roll(expression, faces):
    dice = Dice(faces)
    rolled = dice.roll(expression)
    dice.check_typed(finished=True)
    return rolled


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d20", [17], 17),
        ("2d6", [3, 4], 7),
        ("0d6", [], 0),
        ("d%", [100], 100),
        ("2+3*4", [], 14),
        ("(9-10)/2", [], -1),
        ("-1/2", [], -1),
        ("10-2-3", [], 5),
        ("1d20+-5", [8], 3),
        ("1d20 -5", [8], 3),
        ("1d6x3", [4], 12),
        ("1d6×3 − 1", [4], 11),
        ("２Ｄ６＋１", [1, 2], 4),
        ("1D20", [5], 5),
        ("2d20kh1", [4, 18], 18),
        ("2d20kl", [4, 18], 4),
        ("2d20k", [4, 18], 18),
        ("4d6dl1", [1, 6, 3, 3], 12),
        ("4d6dh", [1, 6, 3, 3], 7),
        ("2d6kh5", [2, 3], 5),
        ("2d6dl5", [2, 3], 0),
        ("4d6kh3kl1", [1, 6, 3, 4], 3),
        ("d66", [2, 5], 25),
        ("d666", [6, 1, 3], 613),
        ("2d66", [1, 1, 2, 3], 34),
        ("3d6>=5", [5, 4, 6], 2),
        ("3d6 >= 5", [5, 4, 6], 2),
        ("3d6cs>=5", [5, 4, 6], 2),
        ("3b6>=5", [5, 4, 6], 2),
        ("3d6<=4", [5, 4, 6], 1),
        ("3d6=6", [5, 4, 6], 1),
        ("3b6>4", [5, 4, 6], 2),
        ("3d6cs<5", [5, 4, 6], 1),
        ("(3d6>=5)+2", [5, 4, 6], 4),
        ("1d6*3 # dusting + 5", [2], 6),
        ("1d20+2[Combat]", [7], 9),
        ("/r 1d6", [2], 2),
        ("/roll d6", [2], 2),
        ("!R 1d6", [2], 2),
        ("(" * 20 + "1" + ")" * 20, [], 1),
        ("200d1", [1] * 200, 200),
    ],
)
def test_totals(expression, faces, total):
    rolled = roll(expression, faces)
    assert (rolled.total, rolled.success, rolled.faces) == (total, None, faces)


@pytest.mark.parametrize(
    ("expression", "faces", "total", "success"),
    [
        ("1d20+3>=14", [11], 14, True),
        ("(2d6)>7", [3, 4], 7, False),
        ("1d6*3>8", [3], 9, True),
        ("2d20kh>=15", [3, 15], 15, True),
        ("1d6+0<1d6", [2, 5], 2, True),
    ],
)
def test_a_comparison_after_anything_but_plain_dice_tests_the_total(
    expression, faces, total, success
):
    rolled = roll(expression, faces)
    assert (rolled.total, rolled.success) == (total, success)


@pytest.mark.parametrize(
    ("expression", "says"),
    [
        ("", "roll ends"),
        ("1d6²", "1d6▸²"),
        ("1 0d6", "1 ▸0d6"),
        ("1d", "number of sides"),
        ("1d6+", "roll ends"),
        ("(1d6", "closing bracket"),
        ("1d6)", "▸)"),
        ("1d6dusting", "▸dusting"),
        ("1d6[oops", "close the label"),
        ("١d6", "▸١"),
        ("6d6>4", "6d6>=4"),
        ("6d6<3", "6d6cs<3"),
        ("2d6>=7", "(2d6)>=7"),
        ("6d6>=5+2", "brackets"),
        ("6b6", "comparison"),
        ("1d0", "1 to 1,000"),
        ("1d1001", "1 to 1,000"),
        ("201d6", "200 dice"),
        ("100d6+101d6", "200 dice"),
        ("101d66", "200 dice"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1/0", "zero"),
        ("999999999*999999999", "more than"),
    ],
)
def test_an_error_points_at_the_place(expression, says):
    with pytest.raises(Invalid) as refused:
        Dice().roll(expression)
    assert says in refused.value.detail


def test_dropped_dice_are_recorded_in_the_order_rolled():
    rolled = roll("4d6dl1+2[Luck] # stats", [3, 1, 6, 1])
    assert [(die.value, die.kept) for die in rolled.dice] == [
        (3, True),
        (1, True),
        (6, True),
        (1, False),
    ]
    assert (rolled.working, rolled.label) == ("[3, 1, 6, 1 dropped] + 2 Luck", "stats")


@pytest.mark.parametrize(
    ("faces", "says"), [([1], "Too few"), ([1, 2, 3, 4], "Too many"), ([7, 1, 1], "can't show 7")]
)
def test_typed_dice_that_do_not_fit_say_which_are_needed(faces, says):
    with pytest.raises(Invalid, match=f"{says}.*needs 2d6 and 1d20"):
        roll("2d6+d20", faces)


def test_a_pick_among_66_is_one_die_and_among_one_is_none():
    dice = Dice([17])
    assert (dice.pick(["only"]), dice.pick(range(1, 67))) == ("only", 17)
    dice.check_typed(finished=True)


PIECES = [*"0126dkhlcsbx+-*/()<>=%[]# ²−", "d6", "66", "20", ">=", "kh"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_rolled_within_its_odds_or_refused(expression):
    try:
        total, possible = Dice().roll(expression).total, distribution(expression).weights
    except Invalid:
        return
    assert total in possible
