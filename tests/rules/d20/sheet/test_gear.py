import pytest

from rules.errors import Forbidden, Refusal
from tests.rules.d20.skirmish import BOW, SWORD, Skirmish, fight
from tests.rules.table import OTHER, PLAYER

AXE = {"name": "Axe", "kind": "weapon"}


def equipped(table, name="Ann"):
    return [item.name for item in table[name].items if item.equipped]


def test_nothing_is_equipped_for_free_in_a_battle():
    table = fight()
    table.change("Ann", items=[AXE])
    assert equipped(table) == []
    with pytest.raises(Refusal, match="in a battle"):
        table.act("equip", character="Ann", item="Axe")


def test_equipping_outside_a_battle():
    table = Skirmish(Ann={"items": [BOW, AXE]})
    assert table.act("equip", character="Ann", item="axe", by=PLAYER).text == "Ann equips Axe."
    assert equipped(table) == ["Axe"]
    for item, cause in (("Axe", "already"), ("Moon", "has no")):
        with pytest.raises(Refusal, match=cause):
            table.act("equip", character="Ann", item=item)
    with pytest.raises(Forbidden):
        table.act("equip", character="Ann", item="Bow", by=OTHER)
    table.act("equip", character="Ann", item="Axe", equipped=False)
    assert equipped(table) == []


def test_an_unrevealed_npcs_gear_stays_secret():
    table = Skirmish(
        Ogre={"items": [AXE], "revealed": False}, Rat={"items": [AXE], "revealed": False}
    )
    assert table.seen(table.act("equip", character="Ogre", item="Axe"), PLAYER) is None
    assert "unarmed" not in table.start().attack("Rat", "Ann", 5).text


def test_an_attack_says_when_a_weapon_is_not_in_hand():
    table = fight(Ann={"items": [AXE]}, Bo={"items": [SWORD, AXE]})
    assert table.aim("Ann", "attack", targets=["Ogre"]).warnings == ["Unarmed: Axe is not in hand."]
    assert table.aim("Bo", "attack", targets=["Ogre"]).warnings == []
    assert (
        table.attack("Ann", "Ogre", 4).text
        == "Ann attacks Ogre (unarmed), rolling 4 + 0 Combat = 4."
    )
