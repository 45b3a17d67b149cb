from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice, Named, bound, distribution, parse, parse_formula
from rules.dice.formulas import check_names, parse_condition, value_of
from rules.dice.odds import totals_of
from rules.errors import Invalid

d6, d20 = icepool.d6, icepool.d20
FATE = icepool.Die([-1, 0, 1])
NUMBERS = {"skill": Named("Skill", 3), "die": Named("Die", 8), "none": Named("None", 0)}


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("2d6!", 2 @ d6.explode(depth=20)),
        ("3d4!kh2", icepool.d4.explode(depth=20).pool(3).highest(2).sum()),
        ("2d6r1", 2 @ d6.reroll([1], depth="inf")),
        ("2d6ro<3", 2 @ d6.reroll([1, 2], depth=1)),
        ("4d6ro1dl1", d6.reroll([1], depth=1).pool(4).highest(3).sum()),
        ("4dF+1", 4 @ FATE + 1),
        ("4d6d1", d6.pool(4).highest(3).sum()),
        ("4d6 k3", d6.pool(4).highest(3).sum()),
        ("2 d6", 2 @ d6),
        ("1d6÷2", d6 // 2),
        ("1d20+4 adv", icepool.highest(d20, d20) + 4),
        ("1d20+4 dis", icepool.lowest(d20, d20) + 4),
        ("ceil(1d6/2)", (d6 + 1) // 2),
        ("floor(2d6/3)", (2 @ d6) // 3),
        ("3#1d20", 3 @ d20),
        ("max(1d6, 3) + min(1d4, 1d6)", icepool.highest(d6, 3) + icepool.lowest(icepool.d4, d6)),
        ("(1d3)d6", icepool.d(3) @ d6),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_odds_equal_icepools(text, theirs):
    ours = dict(distribution(text).outcomes())
    assert ours == {value: Fraction(theirs.probability(value)) for value in theirs}


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6!", [6, 6, 2, 3], 17),
        ("1d6!", [6] * 21, 126),
        ("2d6r1", [1, 1, 4, 2], 6),
        ("2d6ro<3", [2, 1, 5], 6),
        ("4dF", [-1, 0, 1, 1], 1),
        ("+3", [], 3),
        ("1d20+4 to dodge", [10], 14),
        ("(@skill)d6", [1, 2, 3], 6),
        ("1d(@die) + @skill", [8], 11),
        ("(@none - 2)d6", [], 0),
    ],
)
def test_real_dice_are_read_in_order(text, faces, total):
    assert Dice(faces).roll(bound(parse(text), NUMBERS)).total == total


def test_a_repeat_gives_each_total():
    roll = Dice([4, 15, 9]).roll("3#1d20+1")
    assert (roll.totals, roll.total) == ([5, 16, 10], 31)


def test_closing_words_with_a_digit_are_refused_with_a_hint():
    with pytest.raises(Invalid, match="#"):
        parse("1d20+4 against 2 wolves")


def test_a_name_shows_by_its_label():
    assert "Skill" in Dice([5]).roll(bound(parse("1d6 + @skill"), NUMBERS)).working


def test_an_unknown_name_is_refused_at_its_place():
    with pytest.raises(Invalid, match=r"@skil.*@skill") as refused:
        check_names(parse_formula("1d6 + @skil"), NUMBERS)
    assert "7" in refused.value.detail


@pytest.mark.parametrize("text", ["6 / @none", "(@die * 100)d6", "1d(@none)"])
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(Invalid):
        Dice().roll(bound(parse_formula(text), NUMBERS))


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("@skill >= 3 and not @die = 6", True),
        ("@skill > 3 or @die < 8", False),
        ("@none != 0 and 6 / @none > 1", False),
        ("(@skill < 1 or @die = 8) and min(@skill, 2) = 2", True),
    ],
)
def test_conditions(text, holds):
    assert bool(value_of(parse_condition(text).root, lambda name: NUMBERS[name].amount)) is holds


PIECES = "d 6 20 0 999 F ! r ro < > = kh dl ( ) + - * / , # [ ] @skill @none @ min( ceil( adv and"
scraps = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=25).map("".join)
formulas = st.recursive(
    st.sampled_from(["2", "0", "999", "@skill", "@none", "3d6!", "2d20r1", "40d6kh3", "4dF"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}*{}", "{}/{}", "({})d({})", "max({},{})", "ceil({}/{})"]),
        inner,
        inner,
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(scraps | formulas | st.text(max_size=30))
def test_no_formula_crashes_and_a_roll_is_one_of_its_outcomes(text):
    """Work is counted before it is done, so one that would run long is refused instead."""
    try:
        formula = bound(parse_formula(text), NUMBERS)
        total, weights = Dice().roll(formula).total, totals_of(formula).weights
    except Invalid as refused:
        total, weights = refused.detail, [refused.detail] if refused.detail else []
    assert total in weights
