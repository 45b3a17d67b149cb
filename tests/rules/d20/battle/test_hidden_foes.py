"""A player gets the same, whoever is hidden in a battle, but for what they do to those in view."""

import json

import pytest

from rules.errors import Refusal
from tests.rules.d20.skirmish import BOMB, SHIELD, SWORD, Skirmish, having
from tests.rules.table import PLAYER

SPEAR = {"name": "Cursed spear", "kind": "weapon", "hit": 1, "equipped": True}
HIDDEN = {"hidden": True, "items": [SPEAR, SHIELD]}


def all_that_a_player_gets(table):
    """Less the entries' numbers, whose gaps are no secret."""
    play = table.play(PLAYER)
    entries = filter(None, (table.seen(each, PLAYER) for each in table.store.log))
    models = [*entries, table.report("board", PLAYER), *table.prompts(PLAYER)]
    records = [table[each] for each in (*table.ids, table.battle)]
    got = [each.model_dump(mode="json") for each in models]
    got += [play.show(each).json() for each in records if each.sight(PLAYER)]

    def unnumbered(found):
        return {key: value for key, value in found.items() if key not in ("seq", "entry")}

    return json.loads(json.dumps(got), object_hook=unnumbered)


def lurking(*, there=True, side="Foes", area="West", sheets=None, **lurker):
    table = Skirmish(**sheets or {})
    table.add("npc", lurker.pop("name", "Lurker"), **HIDDEN | lurker)
    table.ids["Lurker"] = list(table.ids.values())[-1]
    table.start()
    if there:
        table.act(
            "add-combatants", battle=table.battle, characters=["Lurker"], side=side, area=area
        )
    return table


def told(entry):
    return [line["text"] for line in entry.result["outcomes"]]


def test_a_hidden_foes_dice_are_kept_for_the_gm():
    table = lurking()
    table.attack("Lurker", "Ann", 2)
    table.declare("Rat", "team-up", target="Lurker")
    ended = table.end(3)
    assert (ended.rolls, told(ended)) == ([], [])
    assert [(r.label, r.total) for r in table[table.battle].secret_rolls] == [
        ("Team Up for Lurker", 3)
    ]
    assert "Lurker" not in json.dumps(all_that_a_player_gets(table))


def blast(table, there):
    table.declare("Ann", "attack", 15, area="East", by=PLAYER)
    table.end()


def wild_miss(table, there):
    table.attack("Ogre", "Ann", 2)
    table.end(1, 2)


def wild_miss_of_its_own(table, there):
    if there:
        table.attack("Lurker", "Ann", 2)
    table.end(*[6] * there)


def idle_guard(table, there):
    if there:
        table.declare("Lurker", "guard", target="Ogre")
    table.attack("Ann", "Ogre", 19)
    table.end()


def search(table, there):
    if there:
        table.act("place", battle=table.battle, character="Lurker", area="West", hiding=5)
    table.declare("Ann", "find", 15)
    table.end()
    if there:
        table.act("decide-find", character="Lurker", reveal=False)


def broken_by_decree(table, there):
    blasted = table.declare("Ann", "attack", 15, area="East").seq
    overrides = [{"entry": blasted, "target": "Lurker", "afflict": "fracture"}] * there
    table.end(*[1, 2] * there, overrides=overrides)


def cut_short(table, there):
    if there:
        table.declare("Lurker", "cover")
    table.act("end-battle", battle=table.battle)


@pytest.mark.parametrize(
    ("story", "setting"),
    [
        (blast, {"area": "East"}),
        (blast, {"area": "East", "side": "A third side"}),
        (wild_miss, {}),
        (wild_miss_of_its_own, having("panicked")),
        (idle_guard, {}),
        (search, {}),
        (broken_by_decree, {"area": "East"}),
        (cut_short, {}),
    ],
)
def test_a_hidden_foe_who_touches_nobody_might_as_well_not_be_there(story, setting):
    worlds = []
    for there in (True, False):
        sheets = {"Ann": {"items": [BOMB]}, "Ogre": having("panicked")}
        table = lurking(there=there, sheets=sheets, **setting)
        story(table, there)
        worlds.append(all_that_a_player_gets(table))
    assert worlds[0] == worlds[1]


def test_a_hidden_foes_name_and_total_do_not_order_the_lines():
    worlds = []
    for name, die in (("Aardvark", 19), ("Zebra", 11)):
        table = lurking(name=name)
        table.attack("Lurker", "Ann", die)
        table.attack("Ogre", "Bo", 15)
        table.end()
        worlds.append(all_that_a_player_gets(table))
    assert worlds[0] == worlds[1]


@pytest.mark.parametrize(
    "manner", [{"disarm": True, "keep": True}, {"disarm": True}, {"grapple": True}]
)
@pytest.mark.parametrize("die", [2, 19])
def test_a_hidden_protector_is_felt_but_gives_up_nothing(manner, die):
    table = lurking(sheets={"Ann": having("panicked")})
    table.declare("Lurker", "protect", target="Ogre")
    table.attack("Ann", "Ogre", die, **manner)
    assert told(table.end()) == ["Someone unseen steps in, and takes Ann's attack on Ogre."]
    assert (table["Ann"].items, table[table.battle].ground) == ([], [])
    assert (len(table["Lurker"].items), table.afflictions("Lurker")) == (2, [])


def test_a_hidden_guard_that_turns_a_blow_leaves_no_false_number():
    table = lurking()
    table.declare("Lurker", "guard", target="Ogre")
    table.attack("Ann", "Ogre", 11)
    assert told(table.end()) == ["Ann misses Ogre (rolled 11)."]


@pytest.mark.parametrize("cause", ["attack", "afflict", "edit", "decree"])
def test_an_affliction_does_not_hold_a_hidden_foes_id(cause):
    table = lurking(abilities=[{"name": "Hex"}])
    lurker = table.ids["Lurker"]
    if cause == "attack":
        table.attack("Lurker", "Ann", 15, afflict="bleed")
        table.end()
    elif cause == "afflict":
        table.afflict("Ann", "bleed", source="Lurker")
    elif cause == "edit":
        table.change("Ann", **having("bleed", source=lurker))
    else:
        hexed = table.declare("Lurker", "ability", ability="Hex", targets=["Ann"])
        table.end(overrides=[{"entry": hexed.seq, "afflict": "bleed"}])
    ann = table["Ann"]
    assert [ann.culprit(each) for each in ann.afflictions] == [lurker]
    assert f'"{lurker}"' not in json.dumps(all_that_a_player_gets(table))


def test_a_hidden_grappler_still_drags_and_lets_go():
    table = lurking()
    table.attack("Lurker", "Ann", 15, grapple=True)
    table.end()
    table.declare("Lurker", "drag", area="Mid")
    table.declare("Lurker", "drag", area="Mid")
    table.end()
    assert table.stance("Ann").area == "Mid"
    table.declare("Lurker", "release")
    table.end()
    assert table.afflictions("Ann") == []


def test_a_fright_from_someone_hidden_has_its_dc_and_its_immunity():
    table = lurking(spell_power=17)
    table.afflict("Ann", "frightened", source="Lurker", magical=True)
    assert table.aim("Ann", "save", afflictions=["frightened"], by=PLAYER).chance is None
    assert "DC 17" in table.aim("Ann", "save", afflictions=["frightened"]).working
    table.declare("Ann", "save", 20, afflictions=["frightened"])
    table.end()
    with pytest.raises(Refusal, match="immune"):
        table.afflict("Ann", "frightened", source="Lurker")


def test_the_gm_is_asked_to_reveal_whom_a_find_reaches():
    table = lurking(side="Others")
    table.act("place", battle=table.battle, character="Lurker", area="West", hiding=12)
    table.declare("Ann", "find", 12)
    [line] = table.report("preview").outcomes
    assert line.text == "Ann searches: finds Lurker, if you then reveal it (rolled 12)."
    table.end()
    [asked] = table.asked("found")
    revealed = table.do(asked.answers[0].action, **asked.answers[0].params)
    assert table.seen(revealed, PLAYER).text == "Ann finds Lurker."
    assert (table.stance("Lurker").hiding, table.asked("found")) == (None, [])
    assert table[table.battle].sides == ["Heroes", "Foes", "Others"]
    table.attack("Ann", "Lurker", 5, by=PLAYER)


def test_one_answer_for_all_the_fallen_leaves_out_the_hidden():
    table = lurking(max_hp=1, sheets={"Ann": {"items": [BOMB]}, "Rat": {"max_hp": 1}})
    table.declare("Ann", "attack", 19, area="West", lethal=True)
    answered = table.do("approve", entry=table.end().seq, yes=True)
    assert table.seen(answered, PLAYER).text == "The GM says yes. Rat is dead."
    assert table["Lurker"].dead


def test_an_unrevealed_npcs_gear_goes_unnamed():
    charm = {"name": "Cursed charm", "skill": "combat", "bonus": 2, "equipped": True}
    items = [
        SPEAR,
        charm,
        {"name": "Cursed tea"},
        SWORD | {"name": "Cursed axe", "equipped": False},
    ]
    table = Skirmish(Ogre={"revealed": False, "items": items})
    table.act("check", character="Ogre", skill="combat", dice=[5])
    attacked = table.start().attack("Ogre", "Ann", 5)
    assert attacked.text == "Ogre attacks Ann, rolling 5 + 0 Combat + 1 gear + 2 gear = 8."
    table.end()
    table.declare("Ogre", "equip", items=["Cursed axe"])
    table.declare("Ogre", "use-item", item="Cursed tea")
    assert table.report("preview").needs_ruling[0].text == "Ogre uses Cursed tea"
    during = all_that_a_player_gets(table)
    assert told(table.end()) == ["Ogre changes gear.", "Ogre uses an item."]
    assert "Cursed" not in json.dumps([during, all_that_a_player_gets(table)])
