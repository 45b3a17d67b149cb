import pytest

from rules.errors import Invalid, Refusal
from tests.rules.d20.skirmish import AREAS, SWORD, Skirmish, fight

UNLINKED = [{"name": "West"}, {"name": "East"}]


def test_a_gap_in_the_map_is_pointed_out_and_can_be_closed():
    table = Skirmish().start(areas=UNLINKED)
    assert table.store.log[-1].text.endswith("No way leads from West to East.")
    assert "No way" not in table.act("edit-areas", battle=table.battle, areas=AREAS).text
    assert table.declare("Ann", "move", area="Mid")


def test_a_renamed_area_keeps_who_is_in_it_or_on_the_way():
    table = fight()
    table.declare("Ann", "move", area="Mid")
    renamed = [{"name": "Gate"}, {"name": "Yard", "adjacent": ["Gate"]}]
    table.act("edit-areas", battle=table.battle, areas=renamed)
    table.end()
    assert [table.stance(each).area for each in ("Ann", "Bo")] == ["Yard", "Gate"]


def test_an_area_in_use_is_lost_by_neither_an_edit_nor_an_undo():
    table = Skirmish().start(areas=UNLINKED)
    with pytest.raises(Refusal, match="Ann is in West"):
        table.act("edit-areas", battle=table.battle, areas=UNLINKED[1:])
    added = table.act("edit-areas", battle=table.battle, areas=AREAS)
    table.act("place", battle=table.battle, character="Ann", area="Mid")
    with pytest.raises(Refusal, match="without Mid"):
        table.do("undo", entry=added.seq)


def test_an_area_that_cannot_go_says_what_holds_it():
    table = Skirmish(Ogre={"items": [SWORD]}).start()
    table.attack("Ann", "Ogre", 15, disarm=True)
    table.end()
    table.act("place", battle=table.battle, character="Rat", area="Mid")
    table.declare("Bo", "move", area="Mid")
    with pytest.raises(Refusal) as refused:
        table.act("edit-areas", battle=table.battle, areas=UNLINKED)
    assert str(refused.value) == (
        "You can't remove Mid yet. Bo has an action aimed at Mid. Rat is in Mid. Sword lies in Mid."
    )


def test_a_side_starts_together_but_for_those_placed_elsewhere():
    table = Skirmish()
    table.create("library", kind="npc", name="Crow")
    foes = {"name": "Foes", "characters": [table.ids["Rat"]], "library": [{"source": "Crow"}]}
    sides = [{"name": "Us", "characters": [table.ids["Ann"]]}, foes]
    start = {"sides": sides, "areas": AREAS, "positions": {table.ids["Rat"]: "Mid"}}
    for wrong, said in (({"Them": "East"}, "no side “Them”"), ({"Foes": "North"}, "North")):
        with pytest.raises(Invalid, match=said):
            table.act("start-battle", **start, side_areas=wrong)
    table.battle = table.act("start-battle", **start, side_areas={"foes": "East"}).result["battle"]
    assert [each.area for each in table[table.battle].combatants.values()] == [
        "West",
        "Mid",
        "East",
    ]
