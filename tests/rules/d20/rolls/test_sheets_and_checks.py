from fractions import Fraction

import pytest

from rules.d20 import GAME
from rules.errors import Forbidden, Invalid, Refusal, Unknown
from tests.rules.d20.skirmish import MAIL, SHIELD, SWORD, Skirmish, having
from tests.rules.table import OTHER, PLAYER, Table

TIRED_AND_DRUNK = {"afflictions": [{"name": "exhausted", "level": 2}, {"name": "drunk"}]}
PICKS = {"name": "Picks", "equipped": True, "skill": "Larceny", "bonus": 2}


@pytest.mark.parametrize(
    ("sheet", "params", "dice", "expected"),
    [
        ({"skills": {"larceny": 3}}, {"skill": "larceny", "dc": 14}, [11], (11, 14, "success")),
        ({"skills": {"larceny": 3}}, {"skill": "Larceny", "dc": 14}, [10], (10, 13, "failure")),
        ({"skills": {"combat": 12}}, {"skill": "combat", "dc": 10}, [1], (1, 13, "twist")),
        (TIRED_AND_DRUNK, {"skill": "survival", "dc": 18}, [20], (20, 16, "critical")),
        (
            {"skills": {"knowledge": 2}},
            {"skill": "knowledge", "dc": 10, "advantage": True, "disadvantage": True},
            [7],
            (7, 9, "failure"),
        ),
        ({}, {"skill": "combat", "advantage": True}, [4, 15], (15, 15, None)),
        ({}, {"skill": "combat", "disadvantage": True}, [20, 1], (1, 1, "twist")),
        ({}, {"skill": "combat", "modifier": -3, "dc": 0}, [2], (2, -1, "failure")),
        ({"items": [PICKS]}, {"skill": "larceny"}, [5], (5, 7, None)),
        ({"items": [PICKS | {"equipped": False}]}, {"skill": "larceny"}, [5], (5, 5, None)),
        (having("blind", level=3), {"skill": "combat"}, [10], (10, 7, None)),
        (having("blind", level=3), {"skill": "combat", "sight": True}, [10], (10, 7, None)),
        (having("blind", level=3), {"skill": "knowledge"}, [10], (10, 10, None)),
        (having("blind", level=6), {"skill": "knowledge", "sight": True}, [10], (10, 4, None)),
        (having("grappled", "frightened", "weakened"), {"skill": "combat"}, [12], (12, 2, None)),
        (having("exhausted", level=1), {"skill": "combat"}, [10], (10, 9, None)),
        (having("exhausted", level=4), {"skill": "combat"}, [10], (10, 7, None)),
    ],
)
def test_checks(sheet, params, dice, expected):
    result = Skirmish(Ann=sheet).act("check", character="Ann", dice=dice, **params).result
    assert (result["natural"], result["total"], result["outcome"]) == expected


def test_a_check_names_every_modifier():
    entry = Skirmish(Ann=TIRED_AND_DRUNK).act(
        "check", character="Ann", skill="survival", dc=18, modifier=1, dice=[20]
    )
    working = "20 + 0 Survival − 2 Exhausted − 2 Drunk + 1 modifier = 17"
    assert entry.text == f"Ann, Survival: {working} against DC 18. Critical."


@pytest.mark.parametrize(
    ("params", "chance"),
    [
        ({"dc": 14}, Fraction(1, 2)),
        ({"dc": 14, "advantage": True}, Fraction(3, 4)),
        ({"dc": 14, "disadvantage": True}, Fraction(1, 4)),
        ({"dc": 99}, Fraction(1, 20)),
        ({"dc": -99}, Fraction(19, 20)),
        ({}, None),
    ],
)
def test_odds(params, chance):
    table = Skirmish(Ann={"skills": {"larceny": 3}})
    assert table.chance("check", character="Ann", skill="larceny", **params).chance == chance


def test_a_twist_is_put_to_the_gm():
    table = Skirmish()
    rolled = table.act("check", character="Ann", skill="combat", dice=[1], by=PLAYER)
    assert table.prompts(PLAYER) == []
    [prompt] = table.prompts()
    assert (prompt.kind, prompt.entry, len(prompt.answers)) == ("twist", rolled.seq, 2)
    assert "at great cost" in table.do("approve", entry=rolled.seq, yes=True).text
    assert table.prompts() == []


def test_a_skill_that_only_another_has_is_rolled_at_nothing():
    table = Skirmish(Bo={"skills": {"Sailing": 4}}, Rat={"revealed": False, "skills": {"Gnaw": 1}})
    assert table.act("check", character="Ann", skill="sailing", dice=[9]).result["total"] == 9
    with pytest.raises(Invalid, match="survival and Sailing"):
        table.act("check", character="Ann", skill="gnaw", dice=[9], by=PLAYER)


@pytest.mark.parametrize("sheet", [{"hp": 0}, {"status": "dead"}, having("sleep")])
def test_the_senseless_make_no_checks(sheet):
    with pytest.raises(Refusal, match="can't act"):
        Skirmish(Ann=sheet).act("check", character="Ann", skill="combat", dice=[9])


def test_only_its_player_rolls_for_a_character():
    with pytest.raises(Forbidden):
        Skirmish().act("check", character="Ann", skill="combat", dice=[9], by=OTHER)


def test_a_request_is_closed_by_its_roll():
    table = Skirmish()
    wanted = {"skill": "larceny", "dc": 14}
    table.do("request-roll", characters=[table.ids["Ann"]], action="d20/check", params=wanted)
    assert [each.text for each in table.prompts(PLAYER)] == ["Ann: Roll Larceny, DC 14"]
    table.act("check", character="Ann", dice=[9], by=PLAYER, **wanted)
    assert table.prompts(PLAYER) == []


def test_a_new_sheet():
    ann = Skirmish(Ann={"max_hp": 8, "skills": {"Riding": 1, "Combat": 2}})["Ann"]
    assert (ann.hp, ann.mp, ann.toughness, ann.spell_power, ann.condition) == (8, 5, 10, 10, 0)
    assert ann.skills == {"combat": 2, "larceny": 0, "knowledge": 0, "survival": 0, "Riding": 1}


def test_toughness_shows_its_working():
    items = [SWORD | {"toughness": 9}, MAIL, SHIELD, SHIELD | {"name": "Spare", "equipped": False}]
    ann = Skirmish(Ann={"items": items, **having("weakened", weakens="toughness")})["Ann"]
    assert (ann.toughness, ann.toughness_working) == (
        13,
        "10 base + 3 Mail + 2 Shield − 2 Weakened",
    )


def test_numbers_set_by_hand_have_their_consequences():
    table = Skirmish()
    table.change("Ann", max_hp=3, by=PLAYER)
    assert table.hp("Ann") == [3]
    table.change("Ann", hp=0, by=PLAYER)
    with pytest.raises(Refusal, match="0 Hp"):
        table.change("Ann", status="active")
    table.change("Ann", hp=2, by=PLAYER)
    assert table["Ann"].status == "down"
    table.change("Bo", **having("exhausted", level=5))
    table.change("Cy", **having("sick"))
    assert (table["Bo"].status, table["Cy"].hp) == ("dead", 2)
    assert 1 <= table["Cy"].afflictions[0].days <= 4


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"hp": 6}, "above its maximum"),
        ({"mp": 6}, "above its maximum"),
        ({"toughness": 12}, "by hand"),
        ({"skills": {"Combat": 1}}, "twice"),
        ({"abilities": [{"name": "Zap", "roll": "lots"}]}, "neither"),
        (having("exhausted", level=6), "up to level 5"),
        (having("bleed", weakens="rolls"), "only with Weakened"),
        (having(*["fracture"] * 5, skill="combat"), "four Fractures"),
    ],
)
def test_bad_edits_name_their_cause(values, cause):
    with pytest.raises(Invalid, match=cause):
        Skirmish().change("Ann", **values)


def test_an_npc_is_copied_into_a_numbered_group():
    table = Skirmish(Wolf={"hp": 0, "max_hp": 3, "items": [SWORD], **having("burn")})
    first = table.act("copy-npc", character="Wolf", count=2).result
    assert first["names"] == ["Wolf 1", "Wolf 2"]
    copy = table[first["characters"][0]]
    assert (copy.hp, copy.status, copy.afflictions, copy.items[0].name) == (
        3,
        "active",
        [],
        "Sword",
    )
    assert table.act("copy-npc", character=copy.id, count=1).result["names"] == ["Wolf 3"]
    with pytest.raises(Invalid, match="not a"):
        table.act("copy-npc", character="Ann")


def party_of(table, *names, **values):
    return table.create("party", name="Band", characters=[table.ids[n] for n in names], **values)


def test_a_party_and_its_sheets_stay_in_step():
    table = Skirmish()
    band = party_of(table, "Ann", "Bo", "Ann")
    other = party_of(table, "Bo")

    def members(party):
        listed = [table[each].name for each in table[party].characters]
        assert sorted(listed) == [sheet.name for sheet in table[party].members(table.play())]
        return listed

    assert (members(band), members(other)) == (["Ann"], ["Bo"])
    table.change("Cy", party=band, by=PLAYER)
    assert members(band) == ["Ann", "Cy"]
    table.edit(band, characters=[table.ids["Cy"]])
    assert (members(band), table["Ann"].party) == (["Cy"], None)
    deleted = table.delete(table.ids["Cy"])
    assert members(band) == []
    table.do("undo", entry=deleted.seq)
    assert members(band) == ["Cy"]
    table.delete(band)
    assert table["Cy"].party is None
    with pytest.raises(Unknown):
        table.change("Cy", party=band)


def test_a_hidden_member_is_not_listed():
    table = Skirmish(Rat={"hidden": True})
    band = party_of(table, "Ann", "Rat")
    assert (table[band].characters, table["Rat"].party) == ([table.ids["Ann"]], band)
    assert "Rat" not in table.act("rest", party=band, length="short").text
    table.change("Rat", hidden=False)
    assert table.ids["Rat"] in table[band].characters


def test_the_stash():
    table = Skirmish(Ann={"items": [SWORD, {"name": "Rope"}]})
    band = party_of(table, "Ann", stash=[{"name": "Rope", "quantity": 3}])
    table.act("stow", character="Ann", item="sword", by=PLAYER)
    table.act("take", character="Ann", item="Rope", quantity=2, by=PLAYER)
    assert [(i.name, i.quantity) for i in table["Ann"].items] == [("Rope", 3)]
    assert [(i.name, i.quantity, i.equipped) for i in table[band].stash] == [
        ("Rope", 1, False),
        ("Sword", 1, False),
    ]
    for who, params, cause in [
        ("Ann", {"item": "Rope", "quantity": 2}, "only 1"),
        ("Ann", {"item": "Moon"}, "has no"),
        ("Bo", {"item": "Rope"}, "no party"),
    ]:
        with pytest.raises(Refusal, match=cause):
            table.act("take", character=who, **params)


def test_a_skill_that_an_ability_rolls_cant_be_taken_away():
    table = Table(GAME)
    mage = table.character(
        "adventurer", skills={"Runes": 1}, abilities=[{"name": "Ward", "roll": "Runes"}]
    )
    with pytest.raises(Invalid, match="neither one of this sheet's skills"):
        table.edit(mage, skills={"Runes": None})


def test_only_the_gm_loots_for_a_party_that_the_character_is_not_in():
    table = Skirmish(Ogre={"items": [{"name": "Club"}]}, Ann={"items": [{"name": "Rope"}]})
    band = party_of(table, "Bo")
    table.act("stow", character="Ogre", item="Club", party=band)
    assert ([i.name for i in table[band].stash], table["Ogre"].items) == (["Club"], [])
    with pytest.raises(Refusal, match="Ann is in no party"):
        table.act("stow", character="Ann", item="Rope", party=band, by=PLAYER)
