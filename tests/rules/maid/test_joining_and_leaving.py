"""New sheets, pets, an NPC who joins the staff, and staff who leave."""

import pytest

from rules.errors import Forbidden, Invalid
from tests.rules.maid.house import House, item, roller
from tests.rules.table import OTHER, PLAYER, SPECTATOR


def test_favor_follows_affection_while_a_sheet_is_being_filled_in(house):
    maid = house.character("maid", by=PLAYER)
    for affection in (3, 0, 2):
        house.edit(maid, by=PLAYER, attributes={"affection": affection})
        assert house[maid].favor == 2 * affection
    house.edit(maid, attributes={"affection": 1}, favor=4)
    assert house[maid].favor == 4


def test_favor_that_has_moved_in_play_no_longer_follows(house):
    maid = house.hire(affection=2)
    house.do("maid/favor", characters=[maid], amount=3)
    house.do("maid/favor", characters=[maid], amount=3, dock=True)
    house.edit(maid, attributes={"affection": 5})
    assert house[maid].favor == 4


@pytest.mark.parametrize(
    "typed", [{"attributes": {"skill": 50}}, {"items": [item("Hat", to="die")]}]
)
def test_a_pet_is_no_way_round_locked_numbers(typed):
    house = House(lock_numbers=True)
    with pytest.raises(Forbidden, match="Numbers are locked") as refusal:
        house.character("pet", by=PLAYER, **typed)
    assert refusal.value.fields.keys() == typed.keys()
    assert house.character("pet", by=PLAYER)
    assert house.character("pet", owner=PLAYER.id, **typed)
    assert House().character("pet", by=PLAYER, **typed)


def test_with_numbers_locked_rolling_a_pet_needs_the_gms_yes():
    house = House(lock_numbers=True)
    asked = house.do("maid/generate", by=PLAYER, kind="pet", dice=None)
    assert asked.result["state"] == "waiting"
    made = house.do("approve", entry=asked.seq, yes=True, dice=None)
    assert house[made.result["character"]].owner == PLAYER.id


def test_everyone_is_neither_pets_nor_spectators_characters(house, odile):
    house.hire("pet", "Cat", of=PLAYER)
    house.hire(name="Onlooker", of=SPECTATOR)
    assert [sheet.id for sheet in house.play().player_characters] == [odile]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_dismissed_butler_is_asked_nothing_more(house, odile, by_hand):
    butler = house.hire("butler", "Crane", of=OTHER)
    house.do("request-roll", characters=[butler], action="maid/check")
    house.contest(roller(odile, "skill"), roller(butler, "luck"), dice=[6, 1])
    waiting = house.contest(roller(odile, "skill"), roller(butler), dice=[6]).result["contest"]
    asked = house.prompts(OTHER)
    assert len(asked) == 3
    if by_hand:
        gone = house.edit(butler, status="dismissed")
    else:
        gone = house.do("maid/dismiss", character=butler)
    assert house.prompts(OTHER) == []
    undone = house.do("undo", entry=gone.seq)
    assert house.prompts(OTHER) == asked
    house.do("undo", entry=undone.seq)
    assert house.do("maid/carry-on", contest=waiting).result["winner"] == 0


@pytest.mark.parametrize(("kind", "favor"), [("maid", 6), ("butler", 6), ("master", None)])
def test_an_npc_joins_the_household_with_all_on_its_sheet(house, kind, favor):
    npc = house.hire("npc", "Hazel", affection=3, stress=4, items=["Mop"], gm_notes="A spy")
    entry = house.do("maid/recast", character=npc, kind=kind)
    sheet = house[npc]
    assert (sheet.kind, getattr(sheet, "favor", None)) == (kind, favor)
    assert (sheet.stress, sheet.spirit, sheet.items[0].name) == (4, 100, "Mop")
    assert "A spy" not in house.seen(entry, PLAYER).model_dump_json()
    with house.refuses("Hazel is not", Invalid):
        house.do("maid/recast", character=npc, kind=kind)
