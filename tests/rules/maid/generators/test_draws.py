import pytest

from rules.errors import Forbidden, Refusal
from rules.maid.generators.finds import read_item
from rules.maid.sheets.kinds import Pet
from rules.maid.sheets.mansion import Mansion
from tests.rules.maid.generators.helpers import rewrite, row, starter
from tests.rules.table import OTHER, PLAYER


@pytest.mark.parametrize(
    ("only", "dice", "total", "number", "severe"),
    [
        (None, [1, 1], 11, 1, False),
        (None, [3, 6], 36, 9, False),
        (None, [4, 1], 41, 10, True),
        (None, [6, 6], 66, 18, True),
        ("ordinary", [3, 5], 35, 9, False),
        ("severe", [1, 2], 42, 10, True),
        ("severe", [3, 6], 66, 18, True),
    ],
)
def test_the_weather(table, only, dice, total, number, severe):
    result = table.do("maid/weather", by=PLAYER, only=only, dice=dice).result
    assert result == {"total": total, "text": row(table, "Weather", number), "severe": severe}


@pytest.mark.parametrize(
    ("only", "dice", "total", "severe"),
    [
        (None, [3, 4], 7, False),
        (None, [4, 4], 8, True),
        ("severe", [3, 4, 6, 5], 11, True),
        ("ordinary", [4, 4, 1, 2], 3, False),
    ],
)
def test_weather_on_other_dice_is_severe_in_its_higher_half(table, only, dice, total, severe):
    weather = starter(table, "Weather")
    rows = [{"low": n, "high": n, "text": f"Force {n}"} for n in range(2, 13)]
    table.edit(weather.id, expression="2d6", rows=rows)
    rolled = table.do("maid/weather", only=only, dice=dice)
    assert rolled.result == {"total": total, "text": f"Force {total}", "severe": severe}


def test_weather_that_never_varies_is_never_severe(table):
    rewrite(table, "Weather", "Drizzle")
    with pytest.raises(Refusal, match="hardly ever"):
        table.do("maid/weather", only="severe", dice=None)


def test_an_inhabitant_is_drawn_from_whoever_lives_there_by_name(table):
    zed, ada, rex = (
        table.character(*each) for each in [("master", "Zed"), ("npc", "ada"), ("pet", "Rex")]
    )
    table.character("npc", "Away", resident=False)
    table.character("npc", "Behind the wall", hidden=True)
    table.character("maid", "Cast out", status="dismissed")

    def drawn(face, **body):
        return table.do("maid/inhabitant", by=PLAYER, dice=[face], **body).result["character"]

    assert [drawn(face) for face in (1, 2, 3)] == [ada, rex, zed]
    assert [drawn(2, **{"except": but}) for but in (rex, [ada, ada])] == [zed, zed]
    with pytest.raises(Refusal, match="nobody"):
        drawn(1, **{"except": [ada, rex, zed]})


def test_a_players_find_waits_for_the_gms_yes(table):
    odile = table.character("maid", by=PLAYER)
    with pytest.raises(Forbidden):
        table.do("maid/find-item", by=OTHER, character=odile, dice=None)
    asked = table.do("maid/find-item", by=PLAYER, character=odile, dice=None)
    assert (asked.rolls, table[odile].items) == ([], [])
    assert table.do("approve", entry=asked.seq, yes=True, dice=[3, 1, 4]).result["total"] == 314
    [item] = table[odile].items
    assert (item.name, item.kind, item.uses) == ("Emergency chocolate", "consumable", 3)
    assert item.bonus.model_dump() == {"to": "will", "amount": 2, "when": "always"}


def test_a_facility_goes_to_the_mansion_and_a_pet_gets_a_sheet(table):
    odile = table.character("maid", by=PLAYER)
    for dice in ([4, 2, 1], [4, 5, 1]):
        table.do("maid/find-item", character=odile, dice=dice)
    [pet] = table.play().all(Pet)
    assert (pet.name, pet.keeper, pet.attributes.athletics) == ("Sergeant", odile, 3)
    assert (table.play().one(Mansion).facilities, table[odile].items) == (["Hot spring"], [])


@pytest.mark.parametrize(
    ("text", "name", "kind", "says", "bonus"),
    [
        ("A mop", "A mop", "tool", "", None),
        ("Mop — Wet", "Mop", "tool", "Wet", None),
        (
            "Mop (Curse, −2 to the die in contests): Drips",
            "Mop",
            "curse",
            "Drips",
            "die -2 contest",
        ),
        ("Mop (+1 Will in a physical contest, damp)", "Mop", "tool", "(damp)", "will 1 physical"),
        ("x" * 200, "x" * 99 + "…", "tool", "x" * 200, None),
        ("(pet)", "(pet)", "tool", "", None),
    ],
)
def test_any_row_makes_an_item(text, name, kind, says, bonus):
    item, _attributes = read_item(text)
    words = item.bonus and " ".join(map(str, item.bonus.model_dump().values()))
    assert (item.name, item.kind, item.text, words) == (name, kind, says, bonus)
