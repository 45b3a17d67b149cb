import pytest

from rules.errors import Forbidden, Invalid, Refusal
from rules.maid.generators.name_list import read_names
from rules.maid.sheets.mansion import Mansion
from tests.rules.maid.generators.helpers import row
from tests.rules.table import PLAYER


def test_a_mansion_is_rolled_whole(table):
    table.do("maid/generate-mansion", dice=[4, 3, 6, 6, 6, 5, 3, 1, 6])
    mansion = table.play().one(Mansion)
    assert (mansion.name, mansion.world, mansion.mood) == ("Dunscrubbin", "space", "horror")
    assert mansion.looks == row(table, "Mansion looks", 3)
    assert mansion.facilities == [row(table, "Facilities", n) for n in (18, 1)]


def test_one_part_is_rerolled_and_found_facilities_stay(table):
    table.do("maid/find-item", character=table.character("maid"), dice=[4, 2, 1])
    result = table.do("maid/generate-mansion", parts=["facilities"], dice=[3, 5, 2, 5]).result
    assert (result["name"], result["facilities"]) == (
        "Test",
        ["An indoor railway", "A laboratory, recently rebuilt", "Hot spring"],
    )


@pytest.mark.parametrize(
    "names",
    [
        "Ada\nBea Quill\nÇelik",
        "\ufeff1. Ada\r\n\r\n2) Bea Quill\r\n3.\tÇelik\r\n",
        "- Ada,\n- Bea Quill,\n- Çelik\n- ada",
        "Ada, Bea Quill; Çelik",
        ["Ada", " Bea Quill ", "Çelik"],
    ],
)
def test_a_list_of_names_fills_the_mansion(table, names):
    made = table.do("maid/fill-mansion", names=names, rolled=False).result["characters"]
    assert [(table[each].name, table[each].kind) for each in made] == [
        ("Ada", "npc"),
        ("Bea Quill", "npc"),
        ("Çelik", "npc"),
    ]


def test_a_line_can_give_a_kind_and_a_description(table):
    names = (
        "Ada (Maid): Dusts.\nCrake, butler\nRex\tpet\tBites\nPell, Jr. - Reads\nBo, maid of honour"
    )
    made = table.do("maid/fill-mansion", names=names, dice=None).result["characters"]
    assert [(table[e].name, table[e].kind, table[e].description) for e in made] == [
        ("Ada", "maid", "Dusts."),
        ("Crake", "butler", ""),
        ("Rex", "pet", "Bites"),
        ("Pell, Jr.", "npc", "Reads"),
        ("Bo, maid of honour", "npc", ""),
    ]
    assert len(table[made[0]].types) == 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Odette (NPC maid)", ("Odette", "maid", "", False)),
        ("Old Tom (gardener)", ("Old Tom", "npc", "Gardener", False)),
        ("Al (pet groomer): Brisk.", ("Al", "npc", "Pet groomer. Brisk.", False)),
        ("Wren (Maid, hidden) Spies", ("Wren", "maid", "Spies", True)),
        ("Wren [maid] (hidden", ("Wren", "maid", "", True)),
        ("Wren, maid, hidden", ("Wren", "maid", "", True)),
        ("Wren (hidden spy)", ("Wren", "npc", "Hidden spy", True)),
        ("Wren: A spy (hidden)", ("Wren", "npc", "A spy", True)),
        ("Wren: A spy (hidden from all)", ("Wren", "npc", "A spy (hidden from all)", True)),
        ("Wren - hidden", ("Wren", "npc", "", True)),
        ("Tom: Keeps a ferret (pet)", ("Tom", "npc", "Keeps a ferret (pet)", False)),
        (
            "Bo: Friend, pet, rival (at times)",
            ("Bo", "npc", "Friend, pet, rival (at times)", False),
        ),
        ("千代（maid）", ("千代", "maid", "", False)),
    ],
)
def test_how_brackets_read(table, line, expected):
    [made] = table.do("maid/fill-mansion", names=line, rolled=False).result["characters"]
    sheet = table[made]
    assert (sheet.name, sheet.kind, sheet.description, sheet.hidden) == expected


def test_the_preview_says_how_each_line_reads(table):
    table.character("maid")
    names = "Hazel (maid)\nOdette (NPC maid)\nTom (gardener)\nodile\nJo (maid butler)"
    odds = table.odds("maid/fill-mansion", names=names, offered=True)
    assert odds.working == (
        "3 to move in. Only the GM will see the log's entry, since an NPC's dice are secret."
    )
    assert odds.notes == [
        "Hazel: Maid, on offer.",
        "Odette: Maid.",
        "Tom: NPC, “Gardener”. "
        "There is no kind called “gardener”, so that goes in Tom's description.",
        "odile is here already.",
        "Line 5: pick one of maid and butler.",
    ]


@pytest.mark.parametrize(
    ("names", "rolled", "secret"),
    [
        ("Ada (maid), Bea (maid)", True, False),
        ("Tom", False, False),
        ("Tom", True, True),
        ("Ada (maid, hidden)", False, True),
        ("Tom, Ghost", False, True),
    ],
)
def test_the_preview_knows_who_will_see_the_entry(table, names, rolled, secret):
    table.character("npc", "Ghost", hidden=True)
    odds = table.odds("maid/fill-mansion", names=names, rolled=rolled)
    entry = table.do("maid/fill-mansion", names=names, rolled=rolled, dice=None)
    assert ("Only the GM" in odds.working, table.seen(entry, PLAYER) is None) == (secret, secret)


def test_only_maids_whom_players_may_take_are_offered(table):
    names = ["Ada (maid)", "Bea (npc maid)", "Cy (maid, hidden)", "Crake (butler)", "Tom"]
    made = table.do("maid/fill-mansion", names=names, rolled=False, offered=True).result
    assert [table[each].name for each in made["characters"] if table[each].offered] == ["Ada"]


@pytest.mark.parametrize(
    ("names", "problem", "message"),
    [
        (" \n", Invalid, "from 1 to 60"),
        ([f"Maid {n}" for n in range(61)], Invalid, "from 1 to 60"),
        ("Ada\n" + "x" * 101, Invalid, "Line 2"),
        ("Ada\n(maid)", Invalid, "Line 2"),
        ("Ada (maid butler)", Invalid, "pick one"),
        ([1], Invalid, "names"),
        ("odile", Refusal, "here already"),
    ],
)
def test_a_bad_list_is_refused(table, names, problem, message):
    table.character("maid")
    with pytest.raises(problem, match=message):
        table.do("maid/fill-mansion", names=names, dice=None)


def test_the_mansion_is_the_gms(table):
    with pytest.raises(Forbidden):
        table.do("maid/generate-mansion", by=PLAYER, dice=None)


def test_brackets_tell_namesakes_apart():
    read = read_names("Guard (east)\nGuard (west)\nTom (gardener)")
    assert [each.name for each in read] == ["Guard (east)", "Guard (west)", "Tom"]
