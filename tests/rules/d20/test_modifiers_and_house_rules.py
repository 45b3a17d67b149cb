import pytest

from rules.errors import Forbidden, Invalid, Refusal
from tests.rules.d20.skirmish import BOW, KIT, SWORD, Skirmish, having
from tests.rules.library.helpers import modifier, rule
from tests.rules.table import OTHER, PLAYER


def charmed(*modifiers, items=()):
    return {"items": [{"name": "Charm", "equipped": True, "modifiers": modifiers}, *items]}


@pytest.mark.parametrize(
    ("added", "total"),
    [
        (modifier("rolls", 2), 12),
        (modifier("larceny", 2), 12),
        (modifier("combat", 2), 10),
        (modifier("hit", 2), 10),
        (modifier("rolls", 2, "save"), 10),
    ],
)
def test_in_a_check(added, total):
    entry = Skirmish(Ann=charmed(added)).act("check", character="Ann", skill="larceny", dice=[10])
    assert (entry.result["total"], "Charm" in entry.text) == (total, total != 10)


@pytest.mark.parametrize(
    ("mine", "theirs", "weapons", "hp"),
    [
        (modifier("hit", 1), None, [], 4),
        (modifier("hit", 1, "melee"), None, [BOW], 5),
        (modifier("hit", 1, "ranged"), None, [BOW], 4),
        (modifier("damage", 2), None, [SWORD], 2),
        (modifier("damage", 2, "ranged"), None, [SWORD], 4),
        (None, modifier("toughness", 1), [SWORD], 5),
        (None, modifier("toughness", 1, "melee"), [SWORD], 5),
        (None, modifier("toughness", 1, "ranged"), [SWORD], 4),
    ],
)
def test_in_an_attack(mine, theirs, weapons, hp):
    ann, ogre = charmed(*filter(None, [mine]), items=weapons), charmed(*filter(None, [theirs]))
    table = Skirmish(Ann=ann, Ogre=ogre).start()
    table.attack("Ann", "Ogre", 9)
    table.end()
    assert table.hp("Ogre") == [hp]


def test_in_a_save():
    table = Skirmish(Ann=charmed(modifier("rolls", 4, "save")) | having("bleed")).start()
    table.declare("Ann", "save", 10, afflictions=["bleed"])
    table.end()
    assert table.afflictions("Ann") == []


@pytest.mark.parametrize(("to", "usual"), [("spell_power", 10), ("max_hp", 5), ("max_mp", 5)])
def test_on_the_sheet_and_only_while_equipped(to, usual):
    table = Skirmish(Ann=charmed(modifier(to, 2)))
    assert getattr(table["Ann"], f"effective_{to}") == usual + 2
    table.act("equip", character="Ann", item="Charm", equipped=False)
    assert getattr(table["Ann"], f"effective_{to}") == usual


@pytest.mark.parametrize(("die", "hp"), [(15, 3), (20, 1)])
def test_what_a_hit_and_a_critical_cost(die, hp):
    table = Skirmish().start()
    rule(table, hit_damage=2, critical_damage=4)
    table.attack("Ann", "Ogre", die)
    table.end()
    assert table.hp("Ogre") == [hp]


def test_a_critical_never_costs_less_than_a_hit():
    table = Skirmish().start()
    rule(table, hit_damage=3)
    table.attack("Ann", "Ogre", 20)
    table.end()
    assert table.hp("Ogre") == [2]


@pytest.mark.parametrize(
    ("name", "variation", "others"),
    [
        ("quick", {"quick": True}, 0),
        ("afflict", {"afflict": "bleed"}, 0),
        ("disarm", {"disarm": True}, 0),
        ("grapple", {"grapple": True}, 0),
        ("keep", {"disarm": True, "keep": True}, 1),
        ("damage", {"grapple": True, "damage": True}, 1),
        ("charge", {"charge": True}, 0),
    ],
)
def test_each_variations_penalty(name, variation, others):
    table = Skirmish(Ann={"mounted": True}, Ogre={"items": [SWORD]}).start(Ogre="Mid")
    rule(table, **{f"{name}_penalty": 7})
    table.declare("Ann", "move", area="Mid")
    assert table.attack("Ann", "Ogre", 15, **variation).result["total"] == 8 - others


def test_the_default_dc():
    table = Skirmish(Ann=having("bleed")).start()
    rule(table, default_dc=6)
    table.declare("Ann", "save", 6, afflictions=["bleed"])
    table.declare("Bo", "hide", 6)
    table.end()
    assert (table.afflictions("Ann"), table.stance("Bo").hiding) == ([], 6)


def test_the_dc_to_set_a_fracture():
    table = Skirmish(Ann={"items": [KIT]})
    table.afflict("Bo", "fracture", dice=[1, 2])
    rule(table, fracture_dc=5)
    table.act("treat", character="Ann", target="Bo", affliction="fracture", dice=[5])
    assert table["Bo"].afflictions[0].treated


def test_skills_reach_every_sheet_and_one_undo_takes_them_back():
    table = Skirmish()
    entry = rule(table, skills=["Sailing"], starting_hp=8, starting_mp=2, starting_toughness=12)
    assert table["Ann"].skills["Sailing"] == 0
    assert table["Ann"].max_hp == 5
    table.do("undo", entry=entry.seq)
    assert "Sailing" not in table["Ann"].skills


def test_a_new_sheet():
    table = Skirmish()
    rule(table, skills=["Sailing"], starting_hp=8, starting_mp=2)
    rule(table, starting_toughness=12, starting_spell_power=13)
    table.add("adventurer", "Di")
    new = table["Di"]
    assert (new.hp, new.mp, new.toughness, new.spell_power) == (8, 2, 12, 13)
    assert "Sailing" in new.skills


def test_what_rests_restore():
    table = Skirmish(Ann={"max_hp": 20, "hp": 1, "max_mp": 20, "mp": 0})
    rule(table, short_rest_hp=2, short_rest_mp=3, meal_mp=4, long_rest_hp=5, long_rest_mp=6)
    table.act("rest", characters=["Ann"], length="short", ate=True)
    assert (table["Ann"].hp, table["Ann"].mp) == (3, 7)
    table.act("rest", characters=["Ann"], length="long")
    assert (table["Ann"].hp, table["Ann"].mp) == (8, 13)


@pytest.mark.parametrize(
    ("price", "on"),
    [
        ("skill", "combat"),
        ("hp", "max_hp"),
        ("mp", "max_mp"),
        ("toughness", "base_toughness"),
        ("spell_power", "spell_power"),
    ],
)
def test_points_are_spent_at_the_houses_prices(price, on):
    table = Skirmish()
    ann, had = table.ids["Ann"], table["Ann"].named_numbers()[on].amount
    rule(table, **{f"{price}_price": 7})
    table.do("grant-points", characters=[ann], points=8)
    with pytest.raises(Forbidden):
        table.do("spend-points", by=OTHER, character=ann, on=on)
    table.do("spend-points", by=PLAYER, character=ann, on=on)
    assert (table["Ann"].points, table["Ann"].named_numbers()[on].amount) == (1, had + 1)
    with pytest.raises(Refusal, match="costs 7"):
        table.do("spend-points", by=PLAYER, character=ann, on=on)
    rule(table, **{f"{price}_price": 0})
    with pytest.raises(Invalid):
        table.do("spend-points", by=PLAYER, character=ann, on=on)


def test_only_the_gm_changes_the_rules_or_grants_points_and_never_in_secret():
    table = Skirmish()
    with pytest.raises(Forbidden):
        table.do("change-house-rules", by=PLAYER, values={"hit_damage": 9})
    with pytest.raises(Forbidden):
        table.change("Ann", by=PLAYER, points=9)
    with pytest.raises(Refusal, match="secret"):
        table.do("change-house-rules", values={"hit_damage": 9}, audience="gm")
