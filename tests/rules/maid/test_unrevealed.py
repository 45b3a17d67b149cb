"""What players may not read on a sheet doesn't reach them by another way."""

import pytest

from tests.rules.maid.house import item, roller
from tests.rules.table import PLAYER

GEAR = [
    item("Cursed ladle", "equipment", "die", equipped=True),
    item("Cursed tonic", "consumable", "luck", 2),
]


def shown(house, entry):
    seen = house.seen(entry, PLAYER)
    return seen.model_dump_json() if seen else ""


@pytest.mark.parametrize("secret", [{"kind": "npc"}, {"hidden": True, "uniform": {"apron": "off"}}])
def test_an_open_roll_shows_its_numbers_but_not_their_causes(house, odile, secret):
    rival = house.hire(name="Cook", luck=1, items=GEAR, **secret)
    contest = house.contest(roller(odile, "skill"), roller(rival), dice=[1]).result["contest"]
    answer = roller(rival, "luck", contest=contest, items=["Cursed tonic"], modifier=2)
    rolled = house.do("maid/answer", dice=[3], **answer)
    bonus = 2 if "uniform" in secret else 3
    assert f"(3 + {bonus} modifier) × (1 + 2 modifier)" in house.seen(rolled, PLAYER).text
    assert not any(word in shown(house, rolled) for word in ("Cursed", "apron"))


def test_a_revealed_npcs_roll_names_its_items(house):
    cook = house.hire("npc", "Cook", luck=1, items=GEAR, revealed=True)
    assert "Cursed ladle" in house.do("maid/check", dice=[3], **roller(cook, "luck")).text


def test_what_an_unrevealed_npc_finds_and_handles_is_secret(house, odile):
    cook, groom = house.hire("npc", "Cook", items=[*GEAR, "Pie"]), house.hire("npc", "Groom")
    for entry in (
        house.do("maid/item", character=cook, item="Cursed ladle", do="unequip"),
        house.do("maid/item", character=cook, item="Cursed tonic", do="use"),
        house.do("maid/item", character=cook, item="Cursed ladle", do="give", to=groom),
        house.do("maid/find-item", character=cook, dice=[1, 1, 1]),
    ):
        assert shown(house, entry) == ""
    assert not house.do("maid/item", character=cook, item="Pie", do="give", to=odile).is_secret


@pytest.mark.parametrize("had", [0, 4, 20])
def test_shedding_does_not_tell_an_unrevealed_npcs_stress(house, had):
    cook = house.hire("npc", "Cook", stress=had)
    shed = house.do("maid/stress-several", characters=[cook], amount=-9)
    assert (shed.text, shed.result["amounts"]) == ("Cook sheds up to 9 Stress.", {cook: -9})
    assert house[cook].stress == max(0, had - 9)


def test_a_sheet_that_players_read_never_comes_to_mention_someone_hidden(house, odile):
    ghost = house.hire("npc", "Ghost", hidden=True, items=["Chain", item("Key", only_for=odile)])
    cat = house.hire("pet", "Cat", hidden=True, keeper=ghost)
    cook = house.hire("npc", "Cook", items=[item("Pan", lent_by=ghost)])
    chain = {"character": ghost, "item": "Chain", "do": "give", "to": odile}
    for attempt in (
        lambda: house.hire("pet", "Dog", keeper=ghost),
        lambda: house.edit(cat, hidden=False),
        lambda: house.edit(cat, owner=PLAYER.id),
        lambda: house.edit(cook, revealed=True),
        lambda: house.edit(odile, items=[item("Veil", only_for=ghost)]),
        lambda: house.edit(house.mansion.id, items=[item("Crypt", only_for=ghost)]),
        lambda: house.do("maid/item", lend=True, **chain),
        lambda: house.do("maid/item", character=cook, item="Pan", do="give", to=odile),
    ):
        with house.refuses("Ghost is hidden"):
            attempt()
    assert f'"{ghost}"' not in shown(house, house.do("maid/item", **chain))
    house.edit(cat, hidden=False, keeper=None)


def test_a_pet_whose_keeper_was_hidden_later_can_still_be_edited(house, odile):
    cat = house.hire("pet", "Cat", keeper=odile)
    house.edit(odile, hidden=True)
    assert house.edit(cat, roots="A barn").text == "Cat: Roots → A barn."


def test_a_seduction_is_off_once_either_is_hidden(romantic):
    odile, ash = romantic.willing(of=PLAYER), romantic.willing("npc", "Ash")
    begun = romantic.do(
        "maid/seduce", dice=[6], seducer=roller(ash, "cunning"), target=roller(odile)
    )
    romantic.edit(ash, hidden=True)
    assert romantic.prompts(PLAYER) == []
    ended = romantic.do("maid/carry-on", contest=begun.result["contest"])
    assert (ended.result["state"], romantic[odile].seduced_by) == ("cancelled", [])
