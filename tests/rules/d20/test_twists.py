"""Criticals and twists hold for every d20."""

import pytest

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
