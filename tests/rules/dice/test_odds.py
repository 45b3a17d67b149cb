from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice, distribution, odds, success_chance
from rules.errors import Invalid

counts, sizes = st.integers(1, 5), st.sampled_from([2, 4, 6, 8, 10, 20])


@st.composite
def terms(draw):
    """An expression, and the same thing in icepool."""
    count, sides, some = draw(counts), draw(sizes), draw(st.integers(1, 3))
    die, dice, face = icepool.d(sides), f"{count}d{sides}", min(some, sides)
    forms = {
        str(some): lambda: icepool.Die([some]),
        dice: lambda: count @ die,
        f"{dice}kh{some}": lambda: die.pool(count).highest(some).sum(),
        f"{dice}kl{some}": lambda: die.pool(count).lowest(some).sum(),
        f"{count + 3}d{sides}dl{some}": lambda: die.pool(count + 3).highest(count + 3 - some).sum(),
        f"{count + 2}d{sides}dldh": lambda: die.pool(count + 2)[1:-1].sum(),
        f"({dice}>={face})": lambda: count @ (die >= face).map({True: 1, False: 0}),
        "d66": lambda: 10 * icepool.d6 + icepool.d6,
    }
    text = draw(st.sampled_from(list(forms)))
    return text, forms[text]()


@given(terms(), st.sampled_from("+-*"), terms(), st.integers(1, 4))
def test_distributions_equal_icepools(left, symbol, right, divisor):
    (one, a), (other, b) = left, right
    theirs = {"+": a + b, "-": a - b, "*": a * b}[symbol] // divisor
    ours = distribution(f"({one}{symbol}{other})/{divisor}")
    assert dict(ours.outcomes()) == {value: theirs.probability(value) for value in theirs}


@given(terms(), st.sampled_from([">=", ">", "<=", "<"]), st.integers(0, 30))
def test_the_chance_of_a_test_equals_icepools(term, comparison, target):
    text, die = term
    assert success_chance(f"({text}){comparison}{target}") == die.probability(comparison, target)


@pytest.mark.parametrize(
    "expression", ["4d6dl1", "4d6>=5", "4d6kh3kl2", "4d6kl3cs>3", "d66-d6*d6", "-3d6/d6", "d666+d6"]
)
def test_the_odds_equal_the_share_of_all_1296_rolls(expression):
    totals = Counter(Dice(faces).roll(expression).total for faces in product(range(1, 7), repeat=4))
    shares = {total: Fraction(ways, 1296) for total, ways in totals.items()}
    assert dict(distribution(expression).outcomes()) == shares


@pytest.mark.parametrize("expression", ["200d1000", "100d100kh50", "d1000*d1000*d1000", "60d666"])
def test_an_oversized_question_is_refused_before_any_work(expression, monkeypatch):
    monkeypatch.delattr(odds, "_distribution")
    with pytest.raises(Invalid, match="too many outcomes"):
        distribution(expression)


@pytest.mark.parametrize(
    "expression", ["100d6", "200d6>=5", "10d10kh3", "20d6dl5", "10d100", "d%*d20"]
)
def test_large_but_reasonable_questions_are_answered(expression):
    assert sum(chance for _value, chance in distribution(expression).outcomes()) == 1
