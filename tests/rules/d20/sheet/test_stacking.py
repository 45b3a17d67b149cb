"""What adds up and what doesn't: Fractures, weakenings, frights and armor."""

import pytest

from rules.errors import Refusal
from tests.rules.d20.skirmish import BOW, MAIL, SHIELD, SWORD, Skirmish, fight
from tests.rules.table import PLAYER

TWO_WEAKENINGS = {
    "afflictions": [{"name": "weakened", "weakens": each} for each in ("toughness", "spell_power")]
}


def broken(*skills):
    return {"afflictions": [{"name": "fracture", "skill": each, "days": 2} for each in skills]}


def test_fractures_stack_to_four_on_each_skill():
    table = Skirmish(Ann=broken(*["combat"] * 4))
    with pytest.raises(Refusal, match="four Fractures on that skill"):
        table.afflict("Ann", "fracture", skill="combat", dice=[1])
    table.afflict("Ann", "fracture", dice=[1, 1])  # The lot passes over Combat.
    assert [table["Ann"].fractures(each) for each in ("combat", "larceny")] == [4, 1]


def test_one_of_several_can_be_cured():
    table = Skirmish(Ann=broken("combat", "larceny", "combat"))
    cured = table.act("cure", character="Ann", name="fracture", index=2)
    assert cured.text == "Ann is free of one Fracture (Combat)."
    assert table.afflictions("Ann") == ["Fracture (Combat)", "Fracture (Larceny)"]
    with pytest.raises(Refusal, match="at that place"):
        table.act("cure", character="Ann", name="fracture", index=2)
    table.act("cure", character="Ann", name="fracture")
    assert table.afflictions("Ann") == []


def test_only_the_best_armor_and_shield_count():
    table = Skirmish(Ann={"items": [MAIL, MAIL | {"name": "Hide", "toughness": 1}, SHIELD, SHIELD]})
    assert table["Ann"].toughness_working == "10 base + 3 Mail + 2 Shield"
    table.act("equip", character="Ann", item="Hide", equipped=False)
    table.act("equip", character="Ann", item="Hide")
    assert table["Ann"].toughness == 13


def test_a_players_edit_draws_nothing_in_a_battle():
    table = fight(Ann={"items": [SWORD, BOW | {"equipped": False}]})
    with pytest.raises(Refusal, match="Change gear") as refused:
        table.change("Ann", items=[SWORD, BOW], by=PLAYER)
    assert list(refused.value.fields) == ["items"]
    assert table.change("Ann", items=[{"name": "Pebble"}, SWORD], by=PLAYER)
    assert table.change("Ann", items=[BOW])


@pytest.mark.parametrize(
    ("which", "mp", "left"),
    [
        ([], 5, ["Weakened (Spell Power)"]),
        (["spell_power"], 5, ["Weakened (Toughness)"]),
        (["toughness", "spell_power"], 4, []),
    ],
)
def test_each_further_weakening_costs_an_mp(which, mp, left):
    table = fight(Ann=TWO_WEAKENINGS)
    table.declare("Ann", "save", 19, afflictions=["weakened"], weakens=which)
    table.end()
    assert (table["Ann"].mp, table.afflictions("Ann")) == (mp, left)


def test_a_save_faces_one_source_of_fright():
    table = fight()
    for source in ("Ogre", "Wolf"):
        table.afflict("Ann", "frightened", source=source)
    table.declare("Ann", "save", 20, afflictions=["frightened"])
    table.end()
    assert [each.source for each in table["Ann"].afflictions] == [table.ids["Wolf"]]
