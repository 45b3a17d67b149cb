from fractions import Fraction

import pytest

from rules.errors import Refusal
from tests.rules.d20.skirmish import BOMB, BOW, SHIELD, SWORD, Skirmish, fight, having
from tests.rules.table import PLAYER

FRAIL = {"hp": 1}
RIDER = {"mounted": True, "skills": {"combat": 2}}


@pytest.mark.parametrize(
    ("details", "die", "total", "hp", "afflictions"),
    [
        ({}, 10, 10, 4, []),
        ({}, 9, 9, 5, []),
        ({"modifier": 20}, 1, 21, 5, []),
        ({"modifier": -20}, 20, 0, 3, []),
        ({"on_critical": "bleed"}, 20, 20, 4, ["Bleed"]),
        ({"on_critical": "bleed"}, 19, 19, 4, []),
        ({"quick": True}, 11, 10, 4, []),
        ({"afflict": "rolls"}, 11, 10, 5, ["Weakened (Rolls)"]),
        ({"afflict": "rolls"}, 10, 9, 5, []),
        ({"afflict": "toughness"}, 11, 10, 5, ["Weakened (Toughness)"]),
        ({"afflict": "spell_power"}, 11, 10, 5, ["Weakened (Spell Power)"]),
        ({"afflict": "dont-move"}, 20, 19, 4, ["Don't Move"]),
        ({"afflict": "panicked", "damage": True}, 12, 10, 4, ["Panicked"]),
        ({"afflict": "taunted", "damage": True}, 20, 18, 3, ["Taunted"]),
        ({"grapple": True}, 11, 10, 5, ["Grappled"]),
        (
            {"grapple": True, "afflict": "bleed", "damage": True, "quick": True},
            14,
            10,
            4,
            ["Bleed", "Grappled"],
        ),
        ({"disarm": True}, 11, 10, 5, []),
    ],
)
def test_variations(details, die, total, hp, afflictions):
    table = fight()
    assert table.attack("Ann", "Ogre", die, **details).result["total"] == total
    assert (table.hp("Ogre"), table.afflictions("Ogre")) == ([5], [])
    table.end()
    assert (table.hp("Ogre"), table.afflictions("Ogre")) == ([hp], afflictions)


def test_disarming_keeping_and_wounding():
    table = fight(
        Ann={"skills": {"combat": 2}, "items": [SWORD]},
        Ogre={"base_toughness": 12, "items": [BOW]},
    )
    declared = table.attack("Ann", "Ogre", 12, disarm=True, keep=True, damage=True)
    assert "12 + 2 Combat + 1 Sword − 1 disarm − 1 keep − 1 damage = 12" in declared.text
    table.end()
    assert (table.hp("Ogre"), table["Ogre"].items) == ([4], [])
    assert [(i.name, i.equipped) for i in table["Ann"].items] == [("Sword", True), ("Bow", False)]


@pytest.mark.parametrize(
    ("start", "dice", "area"),
    [
        ({"areas": []}, [], "The field"),
        ({}, [], "Mid"),
        ({"Ann": "Mid", "Ogre": "Mid"}, [2], "East"),
    ],
)
def test_a_disarmed_item_flies(start, dice, area):
    table = Skirmish(Ogre={"items": [SHIELD, SWORD]}).start(**start)
    table.attack("Ann", "Ogre", 15, disarm=True)
    table.end(*dice)
    assert [(each.item.name, each.area) for each in table[table.battle].ground] == [("Sword", area)]
    table.act("end-battle", battle=table.battle)
    assert [item.name for item in table["Ogre"].items] == ["Shield", "Sword"]


def test_a_dropped_item_goes_to_the_first_by_name():
    table = Skirmish(Ogre={"items": [SHIELD, SWORD]}).start(areas=[])
    table.attack("Ann", "Ogre", 15, disarm=True, item="shield")
    table.end()
    table.declare("Ogre", "equip", items=["Shield"])
    table.declare("Bo", "equip", items=["Shield"])
    table.end()
    assert (table["Bo"].toughness, table["Ogre"].toughness) == (12, 10)


def test_the_highest_disarm_and_grapple_prevail():
    table = fight(Ogre={"items": [SWORD, SHIELD]})
    table.attack("Ann", "Ogre", 15, disarm=True, keep=True)
    table.attack("Bo", "Ogre", 16, disarm=True, keep=True)
    table.attack("Wolf", "Cy", 15, grapple=True)
    table.attack("Rat", "Cy", 15, grapple=True)
    table.end()
    assert [len(table[name].items) for name in ("Ann", "Bo", "Ogre")] == [0, 1, 1]
    assert [each.source for each in table["Cy"].afflictions] == [table.ids["Rat"]]


def test_two_fighters_fell_each_other():
    table = fight(Ann=FRAIL, Ogre=FRAIL)
    table.attack("Ann", "Ogre", 17)
    table.attack("Ogre", "Ann", 15)
    table.end()
    assert (table["Ann"].status, table["Ogre"].status) == ("down", "down")


@pytest.mark.parametrize(
    ("die", "theirs", "hp"),
    [(18, {}, 1), (16, {}, 0), (17, {"quick": True, "modifier": 2}, 0)],
)
def test_a_quick_attack_lands_first_only_on_a_higher_total(die, theirs, hp):
    table = fight(Ann=FRAIL, Ogre=FRAIL)
    table.attack("Ann", "Ogre", die, quick=True)
    table.attack("Ogre", "Ann", 15, **theirs)
    table.end()
    assert table.hp("Ann", "Ogre") == [hp, 0]


@pytest.mark.parametrize(("die", "hp"), [(18, 1), (17, 0)])
def test_quick_attacks_go_from_the_highest_and_equals_together(die, hp):
    table = fight(Ogre=FRAIL, Bo=FRAIL)
    table.attack("Ogre", "Bo", 17, quick=True)
    table.attack("Ann", "Ogre", die, quick=True)
    table.end()
    assert table.hp("Bo", "Ogre") == [hp, 0]


@pytest.mark.parametrize(
    ("details", "total"),
    [({"afflict": "rolls"}, 8), ({"grapple": True}, 6), ({"disarm": True}, 9), ({}, 10)],
)
def test_a_quick_penalty_comes_off_the_victims_total(details, total):
    table = fight(Ogre={"items": [SWORD]})
    theirs = table.attack("Ogre", "Ann", 9)
    table.attack("Ann", "Ogre", 18, quick=True, **details)
    [line] = [each for each in table.end().result["outcomes"] if each["entry"] == theirs.seq]
    assert (line["total"], line["hit"]) == (total, total == 10)


@pytest.mark.parametrize(
    ("sheet", "ogre", "moves", "hp"),
    [
        ({}, "Mid", {}, 5),
        ({}, "Mid", {"Ogre": "West"}, 4),
        ({}, "West", {"Ogre": "Mid"}, 4),
        ({}, "Mid", {"Ann": "Mid"}, 4),
        ({}, "West", {"Ann": "Mid"}, 5),
        ({"items": [BOW]}, "East", {}, 4),
    ],
)
def test_reach(sheet, ogre, moves, hp):
    table = Skirmish(Ann=sheet).start(Ogre=ogre)
    for who, area in moves.items():
        table.declare(who, "move", area=area)
    assert bool(table.attack("Ann", "Ogre", 15).result["warnings"]) == (hp == 5)
    table.end()
    assert table.hp("Ogre") == [hp]


def test_striking_and_then_leaving():
    table = fight()
    table.attack("Ann", "Ogre", 15)
    table.declare("Ann", "move", area="Mid")
    table.end()
    assert (table.hp("Ogre"), table.stance("Ann").area) == ([4], "Mid")


def test_an_area_attack_takes_every_foe_who_began_there():
    table = Skirmish(Ann={"items": [BOMB]}).start(Wolf="Mid")
    table.declare("Rat", "hide", 18)
    table.end()
    table.declare("Ogre", "move", area="Mid")
    table.declare("Wolf", "move", area="West")
    table.declare("Ann", "attack", 10, area="West", by=PLAYER)
    table.end()
    assert table.hp("Ogre", "Rat", "Wolf", "Bo") == [4, 4, 5, 5]


def test_an_area_attack_needs_the_means():
    table = fight(Bo={"abilities": [{"name": "Hail", "mp": 2, "area": True}]})
    with pytest.raises(Refusal, match="needs a weapon or an ability"):
        table.declare("Ann", "attack", 10, area="West", by=PLAYER)
    table.declare("Ann", "attack", 10, area="West")
    table.declare("Bo", "attack", 10, area="West", by=PLAYER)
    table.end()
    assert (table.hp("Ogre"), table["Bo"].mp) == ([3], 3)


def test_a_charge():
    table = Skirmish(Ann=RIDER, Bo={"mounted": True}).start(Ogre="Mid", Rat="Mid", Wolf="Mid")
    for who, cause in (("Cy", "mounted"), ("Ann", "move first")):
        with pytest.raises(Refusal, match=cause):
            table.attack(who, "Ogre", 11, charge=True)
    table.declare("Ann", "move", area="Mid")
    table.declare("Bo", "move", area="Mid")
    with pytest.raises(Refusal, match="Combat: 2"):
        table.declare("Ann", "attack", 11, charge=True, targets=["Ogre", "Rat", "Wolf"])
    with pytest.raises(Refusal, match="only foes"):
        table.attack("Ann", "Bo", 11, charge=True)
    table.declare("Ann", "attack", 11, charge=True, targets=["Ogre", "Rat"])
    table.attack("Bo", "Ogre", 13, charge=True)
    table.end()
    assert table.hp("Ogre", "Rat", "Wolf") == [3, 4, 5]


def test_an_ambush_and_a_sneak_attack():
    table = Skirmish(Ann={"skills": {"larceny": 3, "combat": 9}}).start(ambush="Heroes")
    with pytest.raises(Refusal, match="ambushed"):
        table.declare("Ogre", "cover")
    assert table.attack("Ann", "Ogre", 2, 7, sneak=True, advantage=True).result["total"] == 10
    table.end()
    assert (table.hp("Ogre"), table.stance("Ann").hiding, table.stance("Bo").hiding) == (
        [4],
        None,
        14,
    )
    with pytest.raises(Refusal, match="Bo is hidden"):
        table.attack("Ogre", "Bo", 15)
    with pytest.raises(Refusal, match="not hidden"):
        table.attack("Ann", "Ogre", 2, 7, sneak=True)
    table.attack("Ogre", "Ann", 15)


def test_a_grapple():
    table = fight()
    table.attack("Ogre", "Ann", 16, grapple=True)
    table.declare("Ann", "move", area="Mid")
    table.end()
    assert table.stance("Ann").area == "West"
    with pytest.raises(Refusal, match="can't move"):
        table.declare("Ann", "move", area="Mid")
    assert table.attack("Rat", "Ann", 6).result["total"] == 6
    table.attack("Ogre", "Ann", 5)
    assert table.declare("Ann", "save", 18, afflictions=["grappled"]).result["total"] == 14
    table.end()
    assert (table.hp("Ann"), table["Ann"].afflictions[0].dc) == ([4], 5)
    table.declare("Ann", "save", 9, afflictions=["grappled"])
    table.end()
    assert table.afflictions("Ann") == []


def held(**sheets):
    table = fight(**sheets)
    table.attack("Ogre", "Ann", 16, grapple=True)
    table.end()
    return table


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: table.declare("Ogre", "release"),
        lambda table: table.declare("Ogre", "move", area="Mid"),
        lambda table: table.attack("Bo", "Ogre", 15),
        lambda table: table.change("Ogre", hp=0),
        lambda table: table.delete(table.ids["Ogre"]),
        lambda table: table.act("remove-combatant", battle=table.battle, character="Ogre"),
    ],
)
def test_a_grapple_ends_with_the_grappler(ending):
    table = held(Ogre=FRAIL)
    ending(table)
    table.end()
    assert (table.afflictions("Ann"), table.stance("Ann").area) == ([], "West")


def test_two_drags_cover_an_area():
    table = held()
    table.declare("Ogre", "drag", area="Mid")
    table.end()
    assert (table.stance("Ogre").area, table.stance("Ann").area) == ("West", "West")
    table.declare("Ogre", "drag", area="Mid")
    table.end()
    assert (table.stance("Ogre").area, table.stance("Ann").area) == ("Mid", "Mid")
    table.declare("Ogre", "drag", area="East")
    table.declare("Ogre", "drag", area="East")
    table.end()
    assert (table.stance("Ann").area, table.afflictions("Ann")) == ("East", ["Grappled"])


def test_a_grapple_ignores_guard_and_voids_it():
    table = fight(Ann={"items": [SHIELD]})
    table.declare("Ann", "guard")
    table.attack("Rat", "Ann", 12)
    table.attack("Wolf", "Ann", 13, grapple=True)
    table.end()
    assert (table.hp("Ann"), table.afflictions("Ann")) == ([4], ["Grappled"])
    table.declare("Ann", "guard")
    table.attack("Rat", "Ann", 8)
    table.end()
    assert table.hp("Ann") == [3]


@pytest.mark.parametrize(("die", "hp"), [(2, 4), (3, 5)])
def test_missing_a_grappler_may_hit_the_captive(die, hp):
    table = held()
    table.attack("Bo", "Ogre", 3)
    table.attack("Ann", "Ogre", 3)
    table.end(die)
    assert table.hp("Ann", "Cy") == [hp, 5]


@pytest.mark.parametrize("affliction", ["panicked", "frightened"])
@pytest.mark.parametrize(
    ("where", "dice", "hp"),
    [({}, [3], [5, 5]), ({}, [1, 2], [5, 4]), ({"Cy": "Mid"}, [2], [4, 5])],
)
def test_friendly_fire(affliction, where, dice, hp):
    table = Skirmish(Ann=having(affliction)).start(**where)
    table.attack("Ann", "Ogre", 5)
    table.end(*dice)
    assert table.hp("Bo", "Cy") == hp


def test_a_panicked_area_attack_strikes_allies_too():
    table = fight(Ann={"items": [BOMB], **having("panicked")}, Bo={"base_toughness": 15})
    table.declare("Ann", "attack", 12, area="West")
    table.end()
    assert table.hp("Ann", "Bo", "Cy", "Rat") == [5, 5, 4, 4]


@pytest.mark.parametrize(("dead", "status"), [(True, "dead"), (False, "down")])
def test_the_gm_is_asked_about_a_lethal_blow(dead, status):
    table = fight(Ogre=FRAIL, Rat=FRAIL)
    table.attack("Ann", "Ogre", 20, lethal=True)
    table.attack("Bo", "Rat", 15)
    table.attack("Cy", "Wolf", 15, lethal=True)
    table.end()
    assert [each.character for each in table.asked("lethal")] == [table.ids["Ogre"]]
    assert (table["Ogre"].hp, table["Ogre"].status) == (0, "down")
    table.act("decide-fate", character="Ogre", dead=dead)
    assert (table["Ogre"].status, table.asked("lethal")) == (status, [])


def test_a_natural_one_is_a_twist_once_the_round_ends():
    table = fight()
    declared = table.attack("Ann", "Ogre", 1)
    assert table.asked("twist") == []
    table.end()
    assert [each.entry for each in table.asked("twist")] == [declared.seq]


@pytest.mark.parametrize(
    ("details", "sides"),
    [({}, 10), ({"quick": True}, 9), ({"disarm": True, "keep": True, "damage": True}, 7)],
)
def test_the_odds_follow_the_variations(details, sides):
    table = fight(Ann={"items": [SWORD]}, Ogre={"items": [SHIELD]})
    odds = table.aim("Ann", "attack", targets=["Ogre"], by=PLAYER, **details)
    assert odds.chance == Fraction(sides, 20)


def test_the_odds_count_what_is_declared_in_the_open():
    table = fight(Ann={"items": [BOW]}, Ogre={"items": [SHIELD]})
    table.declare("Ogre", "cover")
    table.declare("Ogre", "guard", audience="gm")
    table.declare("Bo", "team-up", target="Ann")
    assert table.aim("Ann", "attack", targets=["Ogre"]).chance == 1 - Fraction(15, 20) ** 2
    mine = table.aim("Ann", "attack", targets=["Ogre"], by=PLAYER)
    assert mine.chance == 1 - Fraction(13, 20) ** 2
