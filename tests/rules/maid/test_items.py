import pytest

from rules.errors import Forbidden, Invalid
from rules.maid.sheets.kinds import Pet
from tests.rules.maid.house import item, roller
from tests.rules.table import OTHER, PLAYER


def power(house, who, *items):
    return house.do("maid/check", dice=[3], **roller(who, "skill", items=items)).result["power"]


def handle(house, who, name, do, **more):
    return house.do("maid/item", character=who, item=name, do=do, **more)


def names(house, who):
    return [each.name for each in house[who].items]


@pytest.mark.parametrize(("to", "expected"), [("die", 8), ("skill", 9), ("luck", 6)])
def test_a_bonus_adds_to_the_die_or_to_its_attribute(house, to, expected):
    maid = house.hire(skill=2, items=[item("Mop", to=to)])
    assert (power(house, maid), power(house, maid, "mop", "Mop")) == (6, expected)


@pytest.mark.parametrize(
    ("when", "expected"), [("always", [8, 8, 8]), ("contest", [6, 8, 8]), ("physical", [6, 6, 8])]
)
def test_when_a_bonus_counts(house, when, expected):
    maid = house.hire(skill=2, items=[item("Mop", "equipment", "die", when=when, equipped=True)])
    sides = roller(maid, "skill"), roller(house.hire(), "skill")
    contests = [house.contest(*sides, dice=[3, 1], physical=each) for each in (False, True)]
    assert [power(house, maid), *(each.result["powers"][0] for each in contests)] == expected


def test_equipment_works_only_while_equipped(house):
    maid = house.hire(skill=2, items=[item("Mop", "equipment", "die"), item("Key")])
    assert power(house, maid) == 6
    with house.refuses("only while it is equipped"):
        power(house, maid, "Mop")
    handle(house, maid, "Mop", "equip")
    assert power(house, maid) == power(house, maid, "Mop") == 8
    handle(house, maid, "Mop", "unequip")
    assert power(house, maid) == 6
    with house.refuses("not equipment"):
        handle(house, maid, "Key", "equip")


def test_a_tool_lasts_and_a_consumable_goes(house):
    biscuits = item("Biscuits", "consumable", "die", uses=2)
    idle = item("Clover", "consumable", "luck")
    maid = house.hire(skill=2, items=[item("Key"), item("Tea", "consumable"), biscuits, idle])
    handle(house, maid, "Key", "use")
    handle(house, maid, "Tea", "use")
    assert [power(house, maid, "Biscuits", "Clover") for _twice in range(2)] == [8, 8]
    assert names(house, maid) == ["Key", "Clover"]
    with house.refuses("nothing called “Biscuits”"):
        power(house, maid, "Biscuits")


@pytest.mark.parametrize("kind", ["technique", "curse", "uniform", "limited"])
def test_the_other_kinds_keep_their_text_uses_and_bonus(house, kind):
    maid = house.hire(skill=2, items=[item("It", kind, "die", -1, uses=1, text="Odd.")])
    assert power(house, maid, "It") == 4
    assert [(each.text, each.uses) for each in house[maid].items] == [("Odd.", 0)]
    with house.refuses("no uses left"):
        handle(house, maid, "It", "use")


def test_a_facility_goes_to_the_mansion_for_anyone_unless_it_says_otherwise(house):
    odile, bryony = house.hire(of=PLAYER, skill=2), house.hire(name="Bryony", skill=2)
    found = [item("Forge", "facility", "skill"), item("Den", "facility", only_for=odile)]
    with house.refuses("only the GM can add", Forbidden):
        house.edit(odile, by=PLAYER, items=found)
    house.edit(odile, items=found)
    assert (names(house, odile), house.mansion.facilities) == ([], ["Forge", "Den"])
    assert power(house, bryony, "Forge") == 9
    assert handle(house, odile, "Den", "use").text == "Odile uses “Den”."
    with house.refuses("not for Bryony"):
        handle(house, bryony, "Den", "use")
    house.edit(house.mansion.id, facilities=["Den"])
    assert [each.name for each in house.mansion.items] == ["Den"]


def test_a_pet_becomes_a_sheet_with_a_keeper(house):
    maid = house.hire(of=PLAYER, items=[item("Admiral", "pet", text="A goose.")])
    [pet] = house.play().all(Pet)
    assert (pet.name, pet.keeper, pet.owner, names(house, maid)) == ("Admiral", maid, PLAYER.id, [])


def test_giving_lending_and_returning(house):
    held = [item("Key"), item("Mop", "equipment", equipped=True), item("Hex", "curse")]
    odile = house.hire(of=PLAYER, items=held)
    bryony = house.hire(name="Bryony", of=OTHER, items=[item("Key")])
    handle(house, odile, "Key", "give", by=PLAYER, to=bryony, lend=True)
    assert [(i.name, i.lent_by) for i in house[bryony].items] == [("Key", None), ("Key (2)", odile)]
    assert "returns" in handle(house, bryony, "Key (2)", "give", by=OTHER, to=odile).text
    assert house[odile].items[-1].lent_by is None
    for name, words in [("Mop", "while it is equipped"), ("Hex", "not something that can")]:
        with house.refuses(words):
            handle(house, odile, name, "give", to=bryony)
    with house.refuses("who else", Invalid):
        handle(house, bryony, "Key", "give")
    with house.refuses("Only Bryony's player", Forbidden):
        handle(house, bryony, "Key", "give", by=PLAYER, to=odile)


@pytest.fixture
def rivals(house):
    held = [item("Key"), item("Tea", "consumable"), item("Mop", "equipment", equipped=True)]
    odile = house.hire(of=PLAYER, cunning=1, athletics=1, skill=1)
    return odile, house.hire(name="Bryony", of=OTHER, cunning=1, items=held)


@pytest.mark.parametrize("attribute", ["cunning", "athletics"])
def test_one_win_takes_one_item(house, rivals, attribute):
    odile, bryony = rivals
    won = house.contest(roller(odile, attribute), roller(bryony, "cunning"), dice=[6, 1])
    take = {"by": PLAYER, "contest": won.result["contest"]}
    with house.refuses("while it is equipped"):
        handle(house, odile, "Mop", "take", **take)
    handle(house, odile, "Key", "take", **take)
    assert (names(house, odile), names(house, bryony)) == (["Key"], ["Tea", "Mop"])
    with house.refuses("One win takes one item"):
        handle(house, odile, "Tea", "take", **take)


def test_a_refusal_does_not_tell_what_an_npc_carries(house, rivals):
    cook = house.hire("npc", items=[item("Ladle")])
    for guess in ("Ladle", "Whisk"):
        with house.refuses("first beat its holder"):
            handle(house, cook, guess, "take", by=PLAYER, to=rivals[0])


def test_a_taking_may_name_either_character_first(house, rivals):
    for character, to, name in [(*rivals, "Key"), (*rivals[::-1], "Tea")]:
        house.contest(*(roller(each, "cunning") for each in rivals), dice=[6, 1])
        handle(house, character, name, "take", by=PLAYER, to=to)
    assert names(house, rivals[0]) == ["Key", "Tea"]


@pytest.mark.parametrize(
    ("attribute", "dice"), [("skill", [6, 1]), ("cunning", [1, 6]), ("cunning", [3, 3])]
)
def test_no_other_outcome_takes_anything(house, rivals, attribute, dice):
    odile, bryony = rivals
    house.contest(roller(odile, attribute), roller(bryony, "cunning"), dice=dice)
    with house.refuses("first beat its holder"):
        handle(house, odile, "Key", "take", by=PLAYER, to=bryony)


def test_a_bare_name_is_a_tool(house):
    [mop] = house[house.hire(items=["Mop"])].items
    assert (mop.name, mop.kind) == ("Mop", "tool")


def test_a_facilitys_last_use_serves_one_roller(house):
    odile = house.hire(skill=1, items=[item("Oven", "facility", to="die", uses=1)])
    bryony = house.hire(name="Bryony", skill=1)
    baking = [roller(each, "skill", items=["Oven"]) for each in (odile, bryony)]
    with house.refuses("too few uses"):
        house.contest(*baking, dice=[1, 1])
    assert house.contest(baking[0], roller(bryony, "skill"), dice=[1, 1]).result["powers"] == [2, 1]


def test_a_curse_counts_whether_or_not_it_is_picked(house):
    maid = house.hire(of=PLAYER, luck=3, items=[item("Cloud", "curse", "luck", -1, uses=2)])
    with house.refuses("counts by itself"):
        house.do("maid/item", by=PLAYER, character=maid, item="Cloud", do="use")
    rolls = (roller(maid, "luck", items=picked) for picked in ([], ["Cloud"], []))
    assert [house.do("maid/check", dice=[5], **r).result["power"] for r in rolls] == [10, 10, 15]


def test_a_contest_that_was_called_off_earns_nothing(house, odile, bryony):
    house.edit(bryony, items=["Mop"])
    won = house.contest(roller(odile, "athletics"), roller(bryony, "luck"), dice=[6, 1])
    house.do("maid/cancel", contest=won.result["contest"])
    with house.refuses("first beat its holder"):
        house.do("maid/item", by=PLAYER, character=odile, to=bryony, item="Mop", do="take")


@pytest.mark.parametrize("status", ["dead", "dismissed"])
@pytest.mark.parametrize("lend", [False, True])
def test_nothing_is_handed_to_someone_who_is_gone(house, odile, bryony, status, lend):
    house.edit(odile, items=["Mop"])
    house.edit(bryony, status=status)
    with house.refuses(f"Bryony is {status}"):
        house.do("maid/item", character=odile, to=bryony, item="Mop", do="give", lend=lend)


def test_a_change_to_a_part_of_an_item_reads_well(house, odile, bryony):
    house.edit(odile, items=[item("Tea", "consumable", uses=3), item("Mop", "equipment")])
    master = house.hire("master", "Ash", power_sources=["Wealth"])
    entries = (
        house.do("maid/item", character=odile, item="Tea", do="use"),
        house.do("maid/item", character=odile, item="Mop", do="equip"),
        house.do("maid/item", character=odile, item="Tea", do="give", to=bryony, lend=True),
        house.do("maid/session-order", character=master, source="Wealth", text="Tea."),
    )
    assert [change.line for entry in entries for change in entry.changes] == [
        "Items Tea (Uses left 3 → 2)",
        "Items Mop (Equipped off → on)",
        "Items − Tea",
        "Items + Tea",
        "Power Sources Wealth (Used up off → on)",
    ]
