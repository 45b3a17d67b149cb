import pytest

from rules.errors import Forbidden, Invalid, Refusal
from tests.rules.d20.skirmish import BOW, Skirmish, fight, having
from tests.rules.table import PLAYER


def afflicted(name, positions=None, sheets=None, **details):
    table = Skirmish(**sheets or {})
    table.afflict("Ann", name, **details)
    return table.start(**positions or {})


def refused(table, cause, do, *dice, **details):
    with pytest.raises(Refusal, match=cause):
        table.declare("Ann", do, *dice, **details)


@pytest.mark.parametrize(
    ("afflict", "rounds"),
    [("bleed", 2), ("dont-move", 2), ("panicked", 2), ("rolls", 2), ("taunted", 1)],
)
def test_what_an_attack_inflicts_lasts_the_next_rounds(afflict, rounds):
    table = fight()
    table.attack("Ogre", "Ann", 15, afflict=afflict)
    for _round in range(rounds):
        table.end()
        assert [each.dc for each in table["Ann"].afflictions] == [14]
    table.end()
    assert table.afflictions("Ann") == []


def test_weakening_stacks_twice_and_each_stack_runs_its_course():
    table, toughness = fight(), []
    for attackers in (["Ogre"], ["Ogre"], [], ["Ogre", "Rat", "Wolf"], [], []):
        for who in attackers:
            table.attack(who, "Ann", 15, afflict="toughness")
        table.end()
        toughness.append(table["Ann"].toughness)
    assert toughness == [8, 6, 8, 6, 6, 10]


def test_of_two_dcs_the_higher_prevails():
    table = fight()
    table.attack("Ogre", "Ann", 12, afflict="bleed")
    table.attack("Rat", "Ann", 17, afflict="bleed")
    table.end()
    assert [each.dc for each in table["Ann"].afflictions] == [16]


def test_weakened_spell_power_lowers_the_dc_of_its_magic():
    table = afflicted("panicked", source="Ogre", magical=True)
    table.afflict("Ogre", "weakened", skill="spell_power")
    table.declare("Ann", "save", 8, afflictions=["panicked"])
    table.end()
    assert table.afflictions("Ann") == []


def test_the_gms_word_counts_for_what_is_declared_after_it():
    table = fight()
    table.attack("Ann", "Ogre", 10)
    table.afflict("Ann", "drunk")
    assert table.declare("Ann", "find", 10).result["total"] == 8
    table.end()
    assert table.hp("Ogre") == [4]
    table.act("cure", character="Ann", name="drunk")
    assert table.declare("Ann", "find", 10).result["total"] == 10
    with pytest.raises(Refusal, match="doesn't have"):
        table.act("cure", character="Ann", name="drunk")
    with pytest.raises(Forbidden):
        table.afflict("Ann", "drunk", by=PLAYER)
    with pytest.raises(Invalid, match="level"):
        table.afflict("Ann", "drunk", level=2)


@pytest.mark.parametrize("how", ["afflict", "override", "edit"])
def test_burn_bites_from_the_next_round(how):
    table, hp = fight(), []
    blow = table.attack("Ogre", "Ann", 15, afflict="bleed")
    overrides = [{"entry": blow.seq, "afflict": "burn"}] if how == "override" else []
    if how == "afflict":
        table.afflict("Ann", "burn")
    elif how == "edit":
        table.change("Ann", **having("burn"))
    for ruled in (overrides, [], []):
        table.end(overrides=ruled)
        hp += table.hp("Ann")
    table.declare("Ann", "douse")
    table.end()
    assert hp + table.hp("Ann") == [5, 4, 3, 3]


def test_burn_can_bring_someone_down():
    table = afflicted("burn", sheets={"Ann": {"hp": 1}})
    table.end()
    refused(table, "is down", "douse")


def test_dont_move():
    refused(afflicted("dont-move"), "can't move", "move", area="Mid")


def test_the_taunted_attack_only_the_taunter_or_the_ally_named():
    table = fight()
    table.attack("Ogre", "Ann", 15, afflict="taunted", decoy="Rat")
    table.attack("Rat", "Bo", 15, afflict="taunted")
    table.attack("Wolf", "Cy", 15, afflict="taunted")
    table.end()
    refused(table, "only Ogre and Rat", "attack", 10, targets=["Wolf"])
    table.attack("Ann", "Rat", 10)
    table.declare("Bo", "guard")
    table.change("Wolf", hp=0)
    table.attack("Cy", "Ogre", 10)
    table.end()
    table.attack("Ann", "Wolf", 10)


@pytest.mark.parametrize(("acted", "lost"), [(False, 1), (True, 2)])
def test_stun_costs_one_whole_round(acted, lost):
    table = fight()
    if acted:
        table.declare("Ann", "guard")
    table.afflict("Ann", "stun")
    for _round in range(lost):
        refused(table, "stunned", "cover")
        table.end()
    table.declare("Ann", "cover")


@pytest.mark.parametrize(("name", "level"), [("slow", 1), ("encumbered", 1), ("exhausted", 3)])
def test_one_action_a_round(name, level):
    table = afflicted(name, level=level)
    table.declare("Ann", "move", area="Mid")
    refused(table, "one action", "guard")
    table.end()
    table.declare("Ann", "guard")
    refused(table, "one action", "cover")


def test_exhaustion_mounts_to_death():
    table = afflicted("exhausted", level=2)
    table.declare("Ann", "move", area="Mid")
    refused(table, "one area", "move", area="East")
    table.declare("Ann", "guard")
    table.end()
    table.afflict("Ann", "exhausted", level=4)
    refused(table, "can't move", "move", area="East")
    assert "dies" in table.afflict("Ann", "exhausted").text
    assert table["Ann"].status == "dead"


def test_the_frightened_keep_away():
    table = afflicted("frightened", {"Ann": "Mid", "Ogre": "East"}, source="Ogre")
    refused(table, "closer to Ogre", "move", area="East")
    table.declare("Ann", "move", area="West")
    refused(table, "closer to Ogre", "move", area="Mid")


def test_overcoming_a_fright():
    table = afflicted("frightened", source="Ogre")
    fright = {"afflictions": ["frightened"]}
    table.attack("Ogre", "Bo", 8)
    table.declare("Ann", "save", 17, **fright)
    refused(table, "out of its sight", "save", 20, **fright)
    table.end()
    refused(table, "out of its sight", "save", 20, **fright)
    table.declare("Ann", "move", area="Mid")
    table.declare("Ann", "save", 12, **fright)
    table.end()
    assert table.afflictions("Ann") == []
    with pytest.raises(Refusal, match="immune"):
        table.afflict("Ann", "frightened", source="Ogre")
    table.afflict("Ann", "frightened", source="Rat")
    table.act("end-battle", battle=table.battle)
    table.act("rest", characters=["Ann"], length="long")
    table.afflict("Ann", "frightened", source="Ogre")
    assert table.act("check", character="Ann", skill="combat", dice=[10]).result["total"] == 6


def test_the_drunk_know_no_fear():
    table = afflicted("frightened")
    table.afflict("Ann", "drunk")
    assert table.afflictions("Ann") == ["Drunk"]
    with pytest.raises(Refusal, match="Drunk"):
        table.afflict("Ann", "frightened")


@pytest.mark.parametrize(
    ("waking", "acts"),
    [
        (lambda table: None, False),
        (lambda table: table.attack("Wolf", "Ann", 15), False),
        (lambda table: table.attack("Rat", "Ann", 2), True),
        (lambda table: table.declare("Bo", "shake", target="Ann"), True),
        (lambda table: table.act("cure", character="Ann", name="sleep"), True),
    ],
)
def test_a_sleeper_acts_only_if_woken(waking, acts):
    table = afflicted("sleep", {"Wolf": "Mid"})
    table.attack("Ann", "Ogre", 15)
    table.declare("Ann", "move", area="Mid")
    waking(table)
    table.end()
    expected = ([4], "Mid", []) if acts else ([5], "West", ["Sleep"])
    assert (table.hp("Ogre"), table.stance("Ann").area, table.afflictions("Ann")) == expected


@pytest.mark.parametrize(("shaken", "hp"), [(True, 4), (False, 5)])
def test_one_sleeper_wakes_another(shaken, hp):
    table = fight(Ann=having("sleep"), Bo=having("sleep"))
    table.attack("Ann", "Ogre", 15)
    table.declare("Ann", "shake", target="Bo")
    table.declare("Bo", "shake", target="Ann")
    if shaken:
        table.declare("Cy", "shake", target="Bo")
    table.end()
    assert table.hp("Ogre") == [hp]


def test_the_allured_approach_stare_and_follow():
    table = afflicted("allured", {"Ogre": "East"}, source="Ogre")
    refused(table, "first move", "save", 20, afflictions=["allured"])
    table.declare("Ann", "move", area="Mid")
    refused(table, "only toward", "move", area="West")
    refused(table, "resist", "guard")
    table.declare("Ann", "move", area="East")
    table.end()
    refused(table, "staring", "attack", 10, targets=["Ogre"])
    refused(table, "stays with", "move", area="Mid")
    table.declare("Ann", "save", 9, afflictions=["allured"])
    refused(table, "staring", "save", 20, afflictions=["allured"])
    table.declare("Ogre", "move", area="Mid")
    table.end()
    assert (table.stance("Ann").area, table.afflictions("Ann")) == ("Mid", ["Allured"])


@pytest.mark.parametrize("caster", ["Mid", "East"])
def test_the_allured_resist_with_knowledge_after_one_move(caster):
    table = afflicted(
        "allured", {"Ogre": caster}, {"Ann": {"skills": {"knowledge": 3}}}, source="Ogre"
    )
    table.declare("Ann", "move", area="Mid")
    assert table.declare("Ann", "save", 7, afflictions=["allured"]).result["total"] == 10
    table.end()
    assert table.afflictions("Ann") == []


def test_an_attack_breaks_an_allure():
    table = afflicted("allured", sheets={"Rat": {"items": [BOW]}}, source="Ogre")
    table.attack("Rat", "Ann", 2)
    table.end()
    assert table.afflictions("Ann") == []


def test_a_battles_end_ends_what_is_counted_in_rounds():
    table = afflicted("burn")
    table.attack("Ogre", "Ann", 15, afflict="rolls", grapple=True)
    table.end()
    table.act("end-battle", battle=table.battle)
    assert table.afflictions("Ann") == ["Burn"]


def test_the_largest_total_can_be_a_dc():
    table = fight(Ogre={"skills": {"combat": 1_000_000}})
    table.attack("Ogre", "Ann", 15, afflict="bleed", modifier=1_000_000)
    table.end()
    assert table["Ann"].afflictions[0].dc == 2_000_014


def test_frostbite_is_bleed_by_another_name():
    table = afflicted("bleed", frostbite=True)
    assert table.afflictions("Ann") == ["Frostbite"]
    table.declare("Ann", "save", 14, afflictions=["bleed"])
    table.end()
    assert table.afflictions("Ann") == []
