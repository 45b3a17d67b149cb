from fractions import Fraction

import pytest

from rules.errors import Invalid, Refusal
from tests.rules.d20.skirmish import BOW, FOES, Skirmish, having
from tests.rules.library.helpers import change, entry_named, modifier, write
from tests.rules.table import PLAYER

BOLT = {
    "name": "Spell",
    "mp": 2,
    "ranged": True,
    "roll": "knowledge",
    "against": "toughness",
    "effects": [change("hp", "-2")],
}
HEAL = {"name": "Spell", "effects": [change("hp", "3")]}


def caster(spell=BOLT, /, **more):
    return {"abilities": [spell | more], "skills": {"knowledge": 3, "combat": -5}}


def cast(table, *dice, **aim):
    return table.declare("Ann", "ability", *dice, ability="Spell", **aim)


def test_one_roll_with_its_own_skill_is_set_against_each_target_at_the_rounds_end():
    table = Skirmish(Ann=caster(), Rat={"base_toughness": 14}).start()
    cast(table, 10, targets=FOES, by=PLAYER)
    assert (table["Ann"].mp, table.hp(*FOES)) == (3, [5, 5, 5])
    assert "ruling" not in str(table.report("preview").model_dump()["outcomes"][0]["text"])
    table.end()
    assert table.hp(*FOES) == [3, 5, 3]


def test_an_area_takes_in_the_foes_who_are_there_and_each_has_dice_of_its_own():
    table = Skirmish(Ann=caster(area=True, effects=[change("hp", "-1d4")]))
    table.start(Ogre="East", Rat="East", Bo="East")
    cast(table, 10, area="East")
    table.end(1, 4)
    assert table.hp("Ogre", "Rat", "Wolf", "Bo") == [4, 1, 5, 5]


@pytest.mark.parametrize(
    ("against", "die", "hp"),
    [("spell_power", 12, 5), ("spell_power", 13, 3), (8, 4, 5), (8, 5, 3), ("toughness", 20, 2)],
)
def test_what_it_must_beat(against, die, hp):
    table = Skirmish(Ann=caster(against=against), Ogre={"spell_power": 16}).start()
    cast(table, die, targets=["Ogre"])
    table.end()
    assert table.hp("Ogre") == [hp]


def test_with_nothing_to_beat_it_just_works_and_can_keep_someone_up():
    table = Skirmish(Ann=caster(HEAL), Bo={"hp": 1}).start()
    table.attack("Ogre", "Bo", 15)
    cast(table, targets=["Bo"])
    table.end()
    assert (table.hp("Bo"), table["Bo"].status) == ([3], "active")


def test_nobody_heals_while_bleeding():
    table = Skirmish(Ann=caster(HEAL), Bo={"hp": 1, **having("bleed")})
    table.act("use", character="Ann", ability="Spell", targets=["Bo"])
    assert table.hp("Bo") == [1]


def test_a_caster_who_is_felled_still_casts():
    table = Skirmish(Ann=caster() | {"hp": 1}, Ogre={"hp": 2}).start()
    table.attack("Ogre", "Ann", 15)
    cast(table, 10, targets=["Ogre"])
    table.end()
    assert [table[each].status for each in ("Ann", "Ogre")] == ["down", "down"]


def test_cover_protectors_reach_and_hiding_count_as_for_an_attack():
    table = Skirmish(Ann=caster()).start(Ogre="Mid", Rat="Mid")
    table.declare("Ogre", "cover")
    cast(table, 8, targets=["Ogre"])
    table.end()
    assert table.hp("Ogre") == [5]

    table.declare("Rat", "protect", target="Ogre")
    cast(table, 15, targets=["Ogre"])
    table.end()
    assert table.hp("Ogre", "Rat") == [5, 3]

    table.change("Ann", mp=5, **caster(ranged=False))
    cast(table, 15, targets=["Ogre"])
    table.declare("Wolf", "hide", 19)
    table.end()
    assert table.hp("Ogre") == [5]
    with pytest.raises(Refusal):
        cast(table, 15, targets=["Wolf"])


def test_a_panicked_casters_area_strikes_her_allies_too():
    table = Skirmish(Ann=caster(area=True) | having("panicked")).start(Bo="East", Ogre="East")
    cast(table, 19, area="East")
    table.end()
    assert table.hp("Ogre", "Bo", "Cy") == [3, 3, 5]


def test_an_area_attack_by_an_ability_rolls_the_abilitys_skill():
    table = Skirmish(Ann=caster({"name": "Spell", "area": True, "roll": "knowledge"})).start()
    table.declare("Ann", "attack", 7, area="West", ability="Spell")
    table.end()
    assert table.hp(*FOES) == [4, 4, 4]


@pytest.mark.parametrize("in_battle", [True, False])
def test_the_odds_are_the_share_of_every_roll(in_battle):
    charm = {"name": "Charm", "equipped": True, "modifiers": [modifier("rolls", 2, "ranged")]}
    hits = 0
    for die in range(1, 21):
        table = Skirmish(Ann=caster() | {"items": [charm]}, Ogre={"base_toughness": 17})
        at = {"ability": "Spell", "targets": ["Ogre"]}
        if in_battle:
            odds = table.start().aim("Ann", "ability", **at)
            table.declare("Ann", "ability", die, **at)
            table.end()
        else:
            odds = table.chance("use", character="Ann", dice=None, **at)
            table.act("use", character="Ann", dice=[die], **at)
        hits += table.hp("Ogre") < [5]
    assert odds.chance == Fraction(hits, 20) == Fraction(9, 20)


def test_the_odds_keep_an_unrevealed_foes_numbers():
    table = Skirmish(Ann=caster(), Ogre={"revealed": False})
    at = {"ability": "Spell", "targets": ["Ogre"], "by": PLAYER}
    assert table.chance("use", character="Ann", **at).chance is None
    assert table.start().aim("Ann", "ability", **at).chance is None


def test_a_formula_shows_no_secret_number_of_its_target():
    spell = caster(effects=[change("hp", "-@target.toughness")])
    table = Skirmish(Ann=spell, Ogre={"revealed": False, "max_hp": 90, "base_toughness": 7})
    table.change("Ogre", base_toughness=37)
    entry = table.act(
        "use", character="Ann", ability="Spell", targets=["Ogre"], dice=[20], by=PLAYER
    )
    assert table.hp("Ogre") == [52]
    assert not {"37", "38"} & set(table.seen(entry, PLAYER).text.replace("−", " ").split())


def test_what_it_cannot_do_is_refused():
    table = Skirmish(Ann=caster(most_targets=1)).start()
    with pytest.raises((Invalid, Refusal)):
        cast(table, 10, targets=FOES)
    with pytest.raises(Invalid, match="area"):
        cast(table, 10, area="West")
    with pytest.raises(Refusal, match="battle"):
        table.act("use", character="Ann", ability="Spell", targets=["Ogre"], dice=[10])


@pytest.fixture
def poison():
    table = Skirmish()
    course = {"each_round": [change("hp", "-1")], "save": "knowledge", "rounds": 2}
    write(table, "affliction", "Poisoned", modifiers=[modifier("rolls", -2)], **course)
    table.change("Ann", **caster(effects=[{"do": "afflict", "name": "poisoned"}]))
    return table


def test_an_affliction_bites_from_the_next_round_and_runs_its_course(poison):
    cast(poison.start(), 10, targets=["Ogre"])
    for hp, held in ((5, ["Poisoned"]), (4, ["Poisoned"]), (3, []), (3, [])):
        poison.end()
        assert (poison.hp("Ogre"), poison.afflictions("Ogre")) == ([hp], held)


def test_an_attack_can_give_it_and_its_own_skill_saves_against_it(poison):
    poison.start().attack("Ogre", "Ann", 12, afflict="Poisoned")
    poison.end()
    save = poison.declare("Ann", "save", 15, afflictions=["Poisoned"])
    assert "Knowledge" in save.text
    assert "Poisoned" in save.text
    poison.end()
    assert poison.afflictions("Ann") == []


def test_deleting_it_breaks_no_sheet_and_no_declared_spell(poison):
    poison.afflict("Rat", "Poisoned")
    cast(poison.start(), 10, targets=["Ogre"])
    poison.delete(entry_named(poison, "Poisoned").id)
    assert "oisoned" in poison.end().text
    assert (poison.hp("Rat"), poison.afflictions("Ogre")) == ([4], [])
    assert poison.change("Ann", name="Anne")


def test_an_affliction_that_gives_itself_again_stops_after_one_step():
    table = Skirmish()
    again = [{"do": "afflict", "name": "Itch"}, change("mp", "-1")]
    write(table, "affliction", "Itch", each_round=again)
    table.afflict("Ann", "Itch")
    table.start().end()
    assert (table["Ann"].mp, table.afflictions("Ann")) == (4, ["Itch"])


@pytest.mark.parametrize(
    ("limit", "allowed"), [("cannot_move", [False, True]), ("one_action", [True, False])]
)
def test_its_limits(limit, allowed):
    table = Skirmish(Ann={"items": [BOW]})
    write(table, "affliction", "Stuck", **{limit: True})
    table.afflict("Ann", "Stuck")
    table.start()
    deeds = (
        lambda: table.declare("Ann", "move", area="Mid"),
        lambda: table.attack("Ann", "Rat", 5),
    )
    for deed, may in zip(deeds, allowed, strict=True):
        if may:
            assert deed()
        else:
            with pytest.raises(Refusal):
                deed()


@pytest.mark.parametrize(
    ("cured_by", "after"), [("short", [0, 0]), ("long", [1, 0]), ("none", [1, 1])]
)
def test_what_rest_cures_it(cured_by, after):
    table = Skirmish()
    write(table, "affliction", "Itch", cured_by=cured_by)
    table.afflict("Ann", "Itch")
    for length, held in zip(("short", "long"), after, strict=True):
        table.act("rest", characters=["Ann"], length=length)
        assert len(table.afflictions("Ann")) == held


def test_a_potion_has_its_effects_and_is_used_up():
    table = Skirmish(Ann={"hp": 1})
    table.do("add-from-library", character=table.ids["Ann"], source="Redcap Cordial")
    table.start().declare("Ann", "use-item", item="Redcap Cordial")
    table.end()
    assert (table.hp("Ann"), table["Ann"].items) == ([3], [])
