"""Criticals and twists hold for every d20."""

import pytest

from rules.errors import Refusal
from tests.rules.d20.skirmish import KIT, Skirmish

ANN = {
    "items": [KIT],
    "afflictions": ["bleed", {"name": "fracture", "skill": "combat", "days": 2}],
    "abilities": [{"name": "Hex", "roll": "knowledge"}, {"name": "Luck", "roll": "1d20+2"}],
}
naturals = pytest.mark.parametrize(("die", "word"), [(1, "Twist"), (20, "Critical")])


@naturals
@pytest.mark.parametrize(
    ("action", "details"),
    [
        ("check", {"skill": "larceny"}),
        ("cook", {"diners": ["Ann"]}),
        ("treat", {"target": "Ann", "affliction": "fracture"}),
    ],
)
def test_outside_a_battle(action, details, die, word):
    table = Skirmish(Ann=ANN)
    entry = table.act(action, character="Ann", dice=[die], **details)
    assert (entry.result["outcome"], f"{word}." in entry.text) == (word.lower(), True)
    assert len(table.asked("twist")) == (die == 1)


@naturals
@pytest.mark.parametrize(
    ("do", "details"),
    [
        ("attack", {"targets": ["Ogre"]}),
        ("hide", {}),
        ("find", {"dc": 10}),
        ("save", {"afflictions": ["bleed"]}),
        ("use-item", {"item": "Kit", "afflictions": ["fracture"]}),
        ("ability", {"ability": "Hex"}),
        ("ability", {"ability": "Luck"}),
    ],
)
def test_in_a_battle(do, details, die, word):
    table = Skirmish(Ann=ANN).start()
    assert table.declare("Ann", do, die, **details).text.endswith(f"{word}.")
    line = table.end().result["outcomes"][0]
    assert (line["natural"], line["hit"]) == (die, die == 20)
    assert f"a {word.lower()}" in line["text"]
    assert len(table.asked("twist")) == (die == 1)


@pytest.mark.parametrize("yes", [True, False])
def test_success_at_great_cost_sets_the_fracture(yes):
    table = Skirmish(Ann=ANN)
    rolled = table.act("treat", character="Ann", target="Ann", affliction="fracture", dice=[1])
    answered = table.do("approve", entry=rolled.seq, yes=yes)
    assert table["Ann"].afflictions[1].treated is yes is ("Fracture is set" in answered.text)


@pytest.mark.parametrize(("modifier", "points"), [(0, 2), (13, 4)])
def test_success_at_great_cost_feeds_those_who_still_live(modifier, points):
    table = Skirmish()
    rolled = table.act("cook", character="Ann", diners=["Ann", "Bo"], modifier=modifier, dice=[1])
    table.change("Bo", status="dead")
    answered = table.do("approve", entry=rolled.seq, yes=True)
    assert answered.text.endswith(f"at great cost. +{points} Condition for Ann.")
    assert (table["Ann"].condition, table["Bo"].condition) == (points, 0)


def test_a_twist_that_a_round_has_settled_is_not_called_a_success():
    table = Skirmish().start()
    missed = table.attack("Ann", "Ogre", 1)
    table.end()
    with pytest.raises(Refusal, match="as a failure"):
        table.do("approve", entry=missed.seq, yes=True)
