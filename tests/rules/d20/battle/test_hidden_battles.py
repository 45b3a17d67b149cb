"""A battle, or a group of copies, can be hidden from its first moment."""

import pytest

from rules.d20.pages.battle import battle_page
from rules.d20.pages.party import likely_sides, party_page
from rules.errors import Problem, Refusal, Unknown
from tests.rules.d20.skirmish import KIT, SWORD, Skirmish, fight
from tests.rules.table import PLAYER, SPECTATOR


def sides(table, *groups):
    return [
        {"name": f"Side {number}", "characters": [table.ids[name] for name in group]}
        for number, group in enumerate(groups, 1)
    ]


def prepare(table, **how):
    body = {"name": "Trap", "sides": sides(table, ["Ann"], ["Ogre"])} | (how or {"hidden": True})
    return table.act("start-battle", **body)


@pytest.mark.parametrize("how", ["hidden", "audience", "scene"])
def test_nothing_of_a_hidden_battle_reaches_a_player(how):
    table = Skirmish(Ann={"items": [SWORD, KIT]})
    lair = table.do("start-scene", name="Lair", hidden=True).result["scene"]
    started = prepare(table, **{how: {"hidden": True, "audience": "gm", "scene": lair}[how]})
    table.battle, play = started.result["battle"], table.play(PLAYER)
    assert (table[table.battle].hidden, table.seen(started, PLAYER)) == (True, None)
    assert table.prompts(PLAYER) == battle_page(play)["battles"] == []
    assert table["Ann"].extras(play)["battle"] is None
    for attempt in (
        lambda: table.report("board", PLAYER),
        lambda: table.declare("Ann", "cover", by=PLAYER),
    ):
        with pytest.raises(Unknown):
            attempt()
    assert table.act("equip", character="Ann", item="Sword", equipped=False, by=PLAYER)
    assert table.seen(table.act("end-battle", battle=table.battle), PLAYER) is None
    assert battle_page(table.play(PLAYER))["last"] is None


def test_a_hidden_battle_leaves_a_real_one_alone():
    table = Skirmish()
    trap = prepare(table).result["battle"]
    table.start().afflict("Ann", "grappled", source="Ogre")
    with pytest.raises(Refusal, match="Ann is already in a battle"):
        table.act("open-battle", battle=trap)
    with pytest.raises(Refusal, match="Open it before"):
        table.act("declare", battle=trap, character="Ogre", do="cover")
    staged = [
        table.act("add-combatants", battle=trap, characters=["Bo"], side="Side 1"),
        table.act("edit-areas", battle=trap, areas=[{"name": "Pit"}, {"name": "Rim"}]),
        table.act("place", battle=trap, character="Ann", area="Rim"),
        table.act("remove-combatant", battle=trap, character="Ogre"),
    ]
    assert [table.seen(each, PLAYER) for each in staged] == [None] * 4
    assert table.afflictions("Ann") == ["Grappled"]


def test_opening_a_battle_and_undoing_that():
    table = Skirmish()
    table.battle = prepare(table).result["battle"]
    scene = table.do("start-scene", name="Later").result["scene"]
    opened = table.act("open-battle", battle=table.battle)
    assert table.seen(opened, PLAYER).text == "To battle: Trap. Side 1: Ann. Side 2: Ogre."
    assert [each.kind for each in table.prompts(PLAYER)] == ["declare"]
    covered = table.declare("Ann", "cover")
    assert covered.scene == scene
    with pytest.raises(Refusal, match="gone on since"):
        table.do("undo", entry=opened.seq)
    table.do("undo", entry=covered.seq)
    table.do("undo", entry=opened.seq)
    assert (table.seen(opened, PLAYER), table.prompts(PLAYER)) == (None, [])


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("add-combatants", {"characters": ["Bear"], "side": "Foes"}),
        ("place", {"character": "Ogre", "area": "East"}),
        ("remove-combatant", {"character": "Ogre"}),
        ("edit-areas", {"areas": [{"name": "West"}]}),
        ("end-battle", {}),
    ],
)
def test_what_the_board_would_show_is_not_done_in_secret(action, body):
    table = fight()
    table.add("npc", "Bear")
    with pytest.raises(Refusal) as refused:
        table.act(action, battle=table.battle, audience="gm", **body)
    assert list(refused.value.fields) == ["audience"]


@pytest.mark.parametrize("how", [{"hidden": True}, {"audience": "gm"}])
def test_hidden_copies_leave_no_trace_in_the_log_or_the_numbering(how):
    table = Skirmish()
    copied = table.act("copy-npc", character="Rat", count=2, **how)
    assert [table[each].hidden for each in copied.result["characters"]] == [True, True]
    assert table.seen(copied, PLAYER) is None
    assert table.act("copy-npc", character="Rat", count=1).result["names"] == ["Rat 1"]


@pytest.mark.parametrize(
    ("groups", "field"),
    [
        ((["Ann"], ["Ann"]), "sides.1.characters"),
        ((["Ann"], []), "sides.1.characters"),
        ((["Cy"], ["Ogre"]), "sides.0.characters"),
        ((["Ann"], ["Rat"]), "sides.1.characters"),
    ],
)
def test_a_refused_start_names_its_field(groups, field):
    table = Skirmish(Cy={"status": "dead"})
    table.act("start-battle", sides=sides(table, ["Bo"], ["Rat"]))
    with pytest.raises(Problem) as refused:
        table.act("start-battle", sides=sides(table, *groups))
    assert list(refused.value.fields) == [field]


def test_forms_start_with_nobody_who_is_hidden_or_only_watches():
    table = Skirmish(Bo={"owner": SPECTATOR.id}, Cy={"hidden": True})
    offered = likely_sides(table.play())[0]["characters"], party_page(table.play())["alone_ids"]
    assert offered == ([table.ids["Ann"]],) * 2


@pytest.mark.parametrize("private", [False, True])
def test_it_opens_in_the_scene_where_its_players_are(private):
    table = Skirmish()
    table.do("start-scene", name="Bridge")
    trap = prepare(table).result["battle"]
    ann = table.ids["Ann"]
    mill = table.do("start-scene", name="Mill", characters=[ann], private=private).result["scene"]
    table.do("edit", kind="character", id=ann, values={"scene": mill})
    table.do("start-scene", name="Road")
    opened = table.act("open-battle", battle=trap)
    assert (opened.scene, table[trap].scene) == (mill, mill)
    assert table.seen(opened, PLAYER)
    assert (table.seen(opened, SPECTATOR) is None) == private
