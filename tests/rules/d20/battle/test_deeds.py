from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid, Refusal
from tests.rules.d20.skirmish import BOMB, BOW, KIT, MAIL, SHIELD, SWORD, Skirmish, fight, having
from tests.rules.table import OTHER, PLAYER

ZAP = {"name": "Zap", "slot": "minor", "mp": 2, "roll": "knowledge"}


def test_a_minor_action_takes_the_major_slot_if_it_must():
    table = fight()
    slots = [table.declare("Ann", "move", area=area).result["slot"] for area in ("Mid", "East")]
    assert slots == ["minor", "major"]
    with pytest.raises(Refusal, match="both actions"):
        table.declare("Ann", "cover")
    table.declare("Bo", "guard")
    with pytest.raises(Refusal, match="major action"):
        table.attack("Bo", "Ogre", 10)
    assert table.stance("Ann").area == "West"
    assert table.end().result["round"] == 1
    assert table.stance("Ann").area == "East"


@pytest.mark.parametrize(
    ("do", "details", "problem", "cause"),
    [
        ("move", {"area": "East"}, Refusal, "not next to"),
        ("move", {"area": "West"}, Refusal, "already there"),
        ("move", {"area": "Moon"}, Invalid, "no area"),
        ("move", {}, Invalid, "needed"),
        ("drag", {"area": "Mid"}, Refusal, "grappling nobody"),
        ("release", {}, Refusal, "grappling nobody"),
        ("hide", {"dc": 2}, Forbidden, "Only the GM"),
        ("equip", {"items": ["Mail"]}, Refusal, "Armor"),
        ("equip", {"items": ["Moon"]}, Refusal, "has no"),
        ("equip", {"items": ["Kit", "kit"]}, Invalid, "twice"),
        ("team-up", {"target": "Ann"}, Refusal, "not oneself"),
        ("team-up", {"target": "Bo", "quick": True}, Invalid, "doesn't go with"),
        ("protect", {"target": "Ogre"}, Refusal, "another side"),
        ("guard", {"target": "Ogre"}, Refusal, "another side"),
        ("soothe", {"target": "Bo"}, Refusal, "doesn't have Panicked"),
        ("shake", {}, Invalid, "Say whom"),
        ("shake", {"target": "Ann"}, Refusal, "themselves"),
        ("douse", {}, Refusal, "doesn't have Burn"),
        ("save", {"afflictions": ["drunk"]}, Refusal, "No save"),
        ("save", {"afflictions": ["bleed"]}, Refusal, "doesn't have"),
        ("use-item", {"item": "Kit"}, Refusal, "nothing that a kit"),
        ("ability", {"ability": "Zap"}, Refusal, "costs 2 Mp"),
        ("ability", {"ability": "Fly"}, Refusal, "no ability"),
        ("attack", {}, Invalid, "target"),
        ("attack", {"targets": ["Ann"]}, Refusal, "themselves"),
        ("attack", {"targets": ["Wolf"]}, Refusal, "dead"),
        ("attack", {"targets": ["Ogre", "Rat"]}, Refusal, "one target"),
        ("attack", {"targets": ["Ogre"], "area": "West"}, Refusal, "not both"),
        ("attack", {"targets": ["Ogre"], "keep": True}, Refusal, "Only a Disarm"),
        ("attack", {"targets": ["Ogre"], "damage": True}, Refusal, "Damage too"),
        ("attack", {"targets": ["Ogre"], "disarm": True, "grapple": True}, Refusal, "exclude"),
        ("attack", {"targets": ["Ogre"], "weapon": "Kit"}, Refusal, "in hand"),
        ("attack", {"area": "West", "grapple": True}, Refusal, "area attack can't"),
    ],
)
def test_an_illegal_declaration_names_its_rule_and_uses_up_nothing(do, details, problem, cause):
    table = fight(Ann={"mp": 1, "items": [MAIL, KIT], "abilities": [ZAP]})
    table.change("Wolf", status="dead")
    before, entries = table.state(), len(table.store.log)
    with pytest.raises(problem, match=cause):
        table.declare("Ann", do, by=PLAYER, **details)
    assert (table.state(), len(table.store.log)) == (before, entries)


def test_cover_lasts_until_a_move():
    table = fight(Ogre={"items": [BOW]}, Rat={"items": [BOMB]}, Ann={"max_hp": 9})
    table.attack("Ogre", "Ann", 11)
    table.declare("Ann", "cover")
    with pytest.raises(Refusal, match="stays put"):
        table.declare("Ann", "move", area="Mid")
    table.declare("Rat", "attack", 11, area="West")
    table.attack("Wolf", "Ann", 10)
    table.end()
    assert table.hp("Ann", "Bo") == [8, 4]
    table.attack("Ogre", "Ann", 11)
    table.end()
    assert table.hp("Ann") == [8]
    table.attack("Ogre", "Ann", 10)
    table.declare("Ann", "move", area="Mid")
    table.end()
    assert table.hp("Ann") == [7]


@pytest.mark.parametrize(
    ("die", "details", "hiding"),
    [(12, {}, 14), (11, {}, None), (8, {"dc": 10}, 10), (20, {"dc": 30}, 22), (1, {"dc": 2}, None)],
)
def test_hiding(die, details, hiding):
    table = fight(Ann={"skills": {"larceny": 2}})
    table.declare("Ann", "hide", die, **details)
    table.attack("Ogre", "Ann", 10)
    table.end()
    assert (table.stance("Ann").hiding, table.hp("Ann")) == (hiding, [4])


def test_nobody_attacks_and_hides_in_one_round():
    table = fight()
    table.attack("Ann", "Ogre", 5)
    with pytest.raises(Refusal, match="can't hide"):
        table.declare("Ann", "hide", 18)
    table.declare("Bo", "hide", 18)
    table.attack("Bo", "Ogre", 5)
    table.end()
    assert table.stance("Bo").hiding is None


def test_finding():
    table = fight(Ann={"skills": {"knowledge": 1}})
    for who, die in (("Ogre", 15), ("Rat", 16), ("Bo", 14)):
        table.declare(who, "hide", die)
    table.end()
    assert [each.chance * 20 for each in table.aim("Ann", "find").others] == [7, 6]
    table.declare("Wolf", "hide", 14)
    table.declare("Ann", "find", 14)
    table.declare("Cy", "find", 12, dc=12)
    summary = table.end().text
    hiding = [table.stance(who).hiding for who in ("Ogre", "Rat", "Wolf", "Bo")]
    assert hiding == [None, 16, 14, 14]
    assert "Cy searches: finds what was hidden" in summary


def test_one_save_is_set_against_each_dc():
    table = Skirmish(Bo={"skills": {"survival": 1, "knowledge": 5}})
    table.afflict("Ann", "bleed")
    table.afflict("Ann", "dont-move", dc=15)
    table.afflict("Ann", "allured", dc=18)
    table.start()
    names = ["bleed", "dont-move", "allured"]
    odds = table.aim("Bo", "save", afflictions=names, target="Ann")
    assert [each.chance * 20 for each in odds.others] == [8, 7, 8]
    table.declare("Bo", "save", 13, afflictions=names, target="Ann")
    assert (table["Bo"].mp, len(table["Ann"].afflictions)) == (3, 3)
    table.end()
    assert table.afflictions("Ann") == ["Don't Move"]


def test_a_save_cant_shed_what_the_round_inflicts():
    table = fight(Ann=having("bleed"))
    table.declare("Ann", "save", 20, afflictions=["bleed"])
    table.attack("Ogre", "Ann", 12, afflict="bleed")
    table.end()
    assert [(each.dc, each.rounds) for each in table["Ann"].afflictions] == [(11, 2)]


@pytest.mark.parametrize(("area", "hp"), [("West", [4, 5]), ("Mid", [4, 5]), ("East", [3, 5])])
def test_a_protector_takes_the_highest_attack(area, hp):
    table = Skirmish(Bo={"base_toughness": 18}).start(Bo=area)
    table.attack("Ogre", "Ann", 12)
    table.attack("Rat", "Ann", 17)
    table.declare("Bo", "protect", target="Ann")
    table.end()
    assert table.hp("Ann", "Bo") == hp


def test_the_toughest_protector_acts_but_not_on_a_sneak_attack():
    table = fight(Cy={"base_toughness": 11})
    table.declare("Rat", "hide", 15)
    table.end()
    table.declare("Bo", "protect", target="Ann")
    table.declare("Cy", "protect", target="Ann")
    table.attack("Rat", "Ann", 20, 3, sneak=True)
    table.attack("Ogre", "Ann", 11)
    table.end()
    assert table.hp("Ann", "Bo", "Cy") == [3, 5, 4]


@pytest.mark.parametrize(
    ("do", "affliction"),
    [("soothe", "panicked"), ("douse", "burn"), ("shake", "sleep"), ("shake", "allured")],
)
@pytest.mark.parametrize(("area", "left"), [("West", 0), ("Mid", 1)])
def test_remedies_work_within_reach(do, affliction, area, left):
    table = Skirmish(Bo=having(affliction)).start(Bo=area)
    table.declare("Ann", do, target="Bo")
    table.end()
    assert len(table["Bo"].afflictions) == left


def test_a_change_of_gear_counts_at_once_only_for_its_maker():
    spare = [BOW | {"hit": 3, "equipped": False}, SHIELD | {"equipped": False}, SWORD]
    table = Skirmish(Ann={"items": spare}, Bo={"items": spare}).start(Wolf="East")
    table.declare("Ann", "equip", items=["Bow"])
    assert table.attack("Ann", "Wolf", 7).result["total"] == 10
    assert table.declare("Bo", "equip", items=["Shield", "Sword"]).result["slot"] == "major"
    table.attack("Ogre", "Bo", 10)
    table.end()
    assert table.hp("Wolf", "Bo") == [4, 4]
    assert [[i.name for i in table[n].items if i.equipped] for n in ("Ann", "Bo")] == [
        ["Bow"],
        ["Shield"],
    ]


@pytest.mark.parametrize(("die", "hp"), [(14, 5), (15, 4)])
def test_guarding_counts_the_shield_twice(die, hp):
    table = fight(Ann={"items": [SHIELD, SWORD]})
    table.attack("Ogre", "Ann", die)
    table.declare("Ann", "guard")
    table.end()
    assert (table.hp("Ann"), table["Ann"].toughness) == ([hp], 12)


def test_guarding_an_ally():
    table = fight(Ann={"items": [SHIELD, SWORD]})
    table.declare("Ann", "guard", target="Bo")
    table.attack("Ogre", "Bo", 12)
    table.attack("Rat", "Ann", 12)
    table.end()
    assert table.hp("Ann", "Bo") == [4, 5]


@pytest.mark.parametrize("help_first", [True, False])
@pytest.mark.parametrize(
    ("helpers", "details", "dice", "more", "natural"),
    [
        (["Bo"], {}, [4], [12], 12),
        (["Bo", "Cy"], {}, [4], [2, 13], 13),
        (["Bo"], {"advantage": True}, [4, 5], [3], 5),
        (["Bo", "Cy"], {"advantage": True}, [4, 5], [11], 11),
        (["Bo"], {"disadvantage": True}, [15, 3], [], 15),
        (["Bo", "Cy"], {"disadvantage": True}, [3, 16], [], 16),
    ],
)
def test_team_ups_are_counted_at_the_rounds_end(help_first, helpers, details, dice, more, natural):
    table = fight()
    posts = [lambda: table.attack("Ann", "Ogre", *dice, **details)]
    posts += [lambda who=who: table.declare(who, "team-up", target="Ann") for who in helpers]
    for post in reversed(posts) if help_first else posts:
        post()
    assert [each.sides for each in table.report("preview").dice] == [20] * len(more)
    assert table.end(*more).result["outcomes"][-1]["natural"] == natural
    assert table["Ann"].team_ups == 0


def test_real_dice_may_include_a_declared_team_up():
    table = fight()
    table.declare("Bo", "team-up", target="Ann")
    table.attack("Ann", "Ogre", 4, 12)
    table.end()
    assert table.hp("Ogre") == [4]


def test_an_unused_team_up_keeps_for_the_next_roll():
    table = Skirmish().start(Cy="Mid")
    table.declare("Bo", "team-up", target="Ann")
    table.declare("Cy", "team-up", target="Ann")
    table.declare("Ann", "find", 5)
    table.end()
    assert table.declare("Ann", "hide", 3, 15).result["natural"] == 15
    table.declare("Ann", "find", 5)


def test_items_are_spent_on_declaring():
    table = fight(
        Ann={"items": [KIT]},
        Bo={"items": [KIT], **having("bleed")},
        Cy={"items": [{"name": "Flare", "quantity": 2}], **having("fracture", skill="combat")},
    )
    table.declare("Ann", "use-item", item="Kit", target="Bo")
    assert table.aim("Bo", "use-item", item="Kit", target="Cy").chance == Fraction(3, 20)
    table.declare("Bo", "use-item", 18, item="Kit", target="Cy")
    table.declare("Cy", "use-item", item="Flare")
    assert (table["Ann"].items, table["Cy"].items[0].quantity) == ([], 1)
    assert table.afflictions("Bo") == ["Bleed"]
    table.end()
    assert (table.afflictions("Bo"), table["Cy"].afflictions[0].treated) == ([], True)


def test_an_ability_pays_and_rolls_and_the_gm_adds_its_effect():
    mend = {"name": "Mend", "mp": 1, "roll": "1d4+1"}
    table = fight(
        Ann={"abilities": [ZAP, mend], "skills": {"knowledge": 2}, "spell_power": 13}, Bo={"hp": 1}
    )
    zap = table.declare("Ann", "ability", 9, ability="Zap", targets=["Ogre", "Rat"])
    healing = table.declare("Ann", "ability", 2, ability="Mend", targets=["Bo"])
    assert (zap.result["total"], healing.result["total"], table["Ann"].mp) == (11, 3, 2)
    table.end(
        overrides=[
            {"entry": zap.seq, "damage": 2, "afflict": "frightened"},
            {"entry": healing.seq, "heal": 3},
        ]
    )
    assert (table.hp("Ogre", "Rat", "Bo"), table.afflictions("Rat")) == ([3, 3, 4], ["Frightened"])
    assert "DC 13" in table.aim("Rat", "save", afflictions=["frightened"]).working


def test_withdrawing_gives_back_the_slot_and_what_was_spent():
    table = fight(Ann={"abilities": [ZAP | {"roll": None}], "items": [KIT], **having("bleed")})
    before = table.state()
    declared = [
        table.declare("Ann", "ability", ability="Zap", by=PLAYER),
        table.declare("Ann", "use-item", item="Kit", by=PLAYER),
    ]
    with pytest.raises(Forbidden):
        table.act("withdraw", entry=declared[0].seq, by=OTHER)
    for entry in declared:
        table.act("withdraw", entry=entry.seq, by=PLAYER)
    assert table.state() == before
    with pytest.raises(Refusal, match="gone"):
        table.act("withdraw", entry=declared[0].seq)


def test_only_the_gm_withdraws_a_roll():
    table = Skirmish().start(Ogre="Mid")
    moved = table.declare("Ann", "move", area="Mid", by=PLAYER)
    rolled = table.attack("Ann", "Ogre", 2, by=PLAYER)
    with pytest.raises(Forbidden, match="rolled dice"):
        table.act("withdraw", entry=rolled.seq, by=PLAYER)
    with pytest.raises(Refusal, match="later roll counts on this, so only the GM"):
        table.act("withdraw", entry=moved.seq, by=PLAYER)
    table.act("withdraw", entry=rolled.seq)
    table.attack("Ann", "Ogre", 12)
    table.end()
    assert table.hp("Ogre") == [4]
