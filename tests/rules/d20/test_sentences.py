"""What the rarer actions say, made again from their stored results, and what those leave out."""

import json

import pytest

from tests.rules.d20.skirmish import AREAS, KIT, Skirmish, fight, having


def said(table, entry):
    assert table.game.result_of(entry).sentence() == entry.text
    return entry.text


@pytest.mark.parametrize(
    ("characters", "bonus", "gain"),
    [
        (["Ann"], 0, "+3 Condition for Ann."),
        (["Ann"], 1, "+4 Condition (3, plus 1) for Ann."),
        (["Ann", "Bo"], 0, "+6 Condition (3, doubled for company) for Ann and Bo."),
        (["Ann", "Bo"], 1, "+7 Condition (3, doubled for company, plus 1) for Ann and Bo."),
    ],
)
def test_a_comfort(characters, bonus, gain):
    table = Skirmish()
    entry = table.act("comfort", comfort="feast", characters=characters, bonus=bonus)
    assert said(table, entry) == f"Feast: {gain}"


@pytest.mark.parametrize(
    ("face", "rest"),
    [
        (1, "= 2. Twist. The GM says what it is worth."),
        (2, "= 3. It is food, and no more than that."),
        (13, "= 14. +4 Condition (2, doubled for company) for Bo and Cy."),
        (20, "= 21. Critical. +6 Condition (3, doubled for company) for Bo and Cy."),
    ],
)
def test_a_meal(face, rest):
    table = Skirmish(Ann={"skills": {"survival": 1}})
    entry = table.act("cook", character="Ann", diners=["Bo", "Cy"], dice=[face])
    assert said(table, entry) == f"Ann cooks, rolling {face} + 1 Survival {rest}"


@pytest.mark.parametrize(
    ("face", "rest"),
    [
        (1, "Twist. The kit is used up, and the GM says whether it worked."),
        (5, "Failure. The kit is wasted."),
        (18, "Success. Bo's Fracture is set, and will mend."),
    ],
)
def test_setting_a_fracture(face, rest):
    table = Skirmish(Ann={"items": [KIT], "skills": {"knowledge": 1}}, Bo=having("fracture"))
    entry = table.act("treat", character="Ann", target="Bo", affliction="fracture", dice=[face])
    rolled = f"Ann, Knowledge: {face} + 1 Knowledge = {face + 1} against DC 18."
    assert said(table, entry) == f"{rolled} {rest}"


def test_stopping_a_bleed():
    table = Skirmish(Ann={"items": [KIT]}, Bo=having("bleed"))
    entry = table.act("treat", character="Ann", target="Bo", affliction="bleed")
    assert said(table, entry) == "Ann stops Bo's Bleed."


def test_curing_one_of_two_alike():
    table = Skirmish(Ann=having("fracture", "fracture", skill="combat"))
    first, last = (table.act("cure", character="Ann", name="fracture", index=0) for _each in "12")
    assert said(table, first) == "Ann is free of one Fracture (Combat)."
    assert said(table, last) == "Ann is free of Fracture (Combat)."


def test_the_stash():
    table = Skirmish(Ann={"items": [{"name": "Rope", "quantity": 3}]})
    table.do("create", kind="party", values={"name": "Us", "characters": [table.ids["Ann"]]})
    stowed = table.act("stow", character="Ann", item="rope", quantity=2)
    taken = table.act("take", character="Ann", item="rope")
    assert said(table, stowed) == "Ann puts Rope × 2 in the stash."
    assert said(table, taken) == "Ann takes Rope from the stash."


def test_changing_a_battle_and_ending_it():
    table = fight()
    edited = table.act("edit-areas", battle=table.battle, areas=AREAS)
    assert said(table, edited) == "The areas of The battle are now West, Mid and East."
    ended = table.act("end-battle", battle=table.battle)
    assert said(table, ended) == "The battle is over: The battle."


def test_hidden_combatants_are_in_no_public_result():
    table = Skirmish(**{foe: {"hidden": True} for foe in ("Ogre", "Rat", "Wolf")}).start()
    started = table.store.log[-1]
    table.add("npc", "Bat")
    table.add("npc", "Imp", hidden=True)
    joined = table.act(
        "add-combatants", battle=table.battle, characters=["Bat", "Imp"], side="Foes"
    )
    assert said(table, started).endswith("Heroes: Ann, Bo and Cy. Foes: nobody in sight.")
    assert said(table, joined) == "Joining Foes in West: Bat."
    stored = json.dumps([started.result, joined.result])
    assert [name for name in ("Ogre", "Rat", "Wolf", "Imp") if name in stored] == []
