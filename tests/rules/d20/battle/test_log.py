"""What the log says is so, is in the right scene, and can be taken back."""

import pytest

from rules.errors import Refusal
from tests.rules.d20.skirmish import KIT, SWORD, Skirmish, fight, having
from tests.rules.table import PLAYER


def lines(entry):
    return [change.line for change in entry.changes if change.line]


def test_a_battle_stays_in_its_scene():
    table = Skirmish(Rat={"max_hp": 1})
    bridge = table.do("start-scene", name="Bridge").result["scene"]
    table.start().do("start-scene", name="Meanwhile")
    twist = table.attack("Bo", "Ogre", 1)
    entries = [
        twist,
        table.attack("Ann", "Rat", 15, lethal=True),
        table.act("withdraw", entry=table.declare("Cy", "cover").seq),
        table.end(),
        table.do("approve", entry=twist.seq, yes=False),
        table.act("decide-fate", character="Rat", dead=False),
        table.act("end-battle", battle=table.battle),
    ]
    assert [each.scene for each in entries] == [bridge] * 7


def test_a_declaration_in_a_hidden_scene_stays_off_the_board():
    table = fight()
    aside = table.do("start-scene", name="Aside", hidden=True).result["scene"]
    table.declare("Ogre", "cover", scene=aside)
    declared = [d.text for each in table.report("board", PLAYER).combatants for d in each.declared]
    assert declared == ["declared in secret"]


def test_changes_to_lists_read_well():
    table = fight(Ann={"items": [KIT | {"quantity": 3}]})
    assert lines(table.afflict("Ann", "bleed", rounds=2, source="Ogre")) == ["Afflictions + Bleed"]
    assert lines(table.end()) == []
    assert lines(table.end()) == ["Afflictions Bleed (Rounds left 2 → 1)"]
    assert lines(table.declare("Ann", "use-item", item="Kit")) == ["Gear Kit (Quantity 3 → 2)"]


def test_a_line_says_what_was_really_lost_or_gained():
    table = fight(Ann={"hp": 4, "abilities": [{"name": "Mend"}]}, Rat={"hp": 1})
    table.attack("Bo", "Rat", 20)
    table.attack("Cy", "Rat", 15)
    mend = table.declare("Ann", "ability", ability="Mend")
    summary = table.end(overrides=[{"entry": mend.seq, "heal": 3}]).text
    for said in ("a critical): −1 Hp.", "against 10): no Hp left to lose.", "Ann: +1 Hp."):
        assert said in summary


def test_the_dead_take_nothing_from_the_stash():
    table = Skirmish(Ann={"status": "dead"})
    table.create("party", name="Band", characters=[table.ids["Ann"]], stash=[KIT])
    with pytest.raises(Refusal, match="Ann is dead"):
        table.act("take", character="Ann", item="Kit")


@pytest.mark.parametrize(
    ("do", "dice", "details"),
    [
        ("move", [], {"area": "Mid"}),
        ("attack", [12, 13], {"targets": ["Ogre"]}),
        ("ability", [], {"ability": "Zap"}),
        ("use-item", [], {"item": "Tea"}),
        ("use-item", [], {"item": "Nuts"}),
        ("use-item", [], {"item": "Kit"}),
    ],
)
@pytest.mark.parametrize("passed", [False, True])
def test_a_declaration_that_was_taken_back_is_no_bar_to_undoing_a_round(do, dice, details, passed):
    items = [{"name": "Tea"}, {"name": "Nuts", "quantity": 2}, KIT | {"equipped": True}, SWORD]
    table = fight(Ann={"items": items, "abilities": [{"name": "Zap", "mp": 2}], **having("bleed")})
    table.declare("Bo", "team-up", target="Ann")
    ended = table.end()
    said_so = table.declare("Ann", "pass") if passed else None
    before = table.state()
    table.act("withdraw", entry=table.declare("Ann", do, *dice, **details).seq)
    assert table.state() == before
    if said_so:
        table.act("withdraw", entry=said_so.seq)
    table.do("undo", entry=ended.seq)
    assert table[table.battle].round == 1


def test_nor_are_two_that_were_taken_back_oldest_first():
    table = fight(Ann={"items": [{"name": "Tea"}, SWORD]})
    ended = table.end()
    for declared in (table.declare("Ann", "guard"), table.declare("Ann", "cover")):
        table.act("withdraw", entry=declared.seq)
    table.do("undo", entry=ended.seq)
    assert table[table.battle].round == 1
