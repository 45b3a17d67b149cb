import pytest

from rules.errors import Forbidden, Invalid, Refusal
from rules.maid.generators.sheet_parts import PARTS
from tests.rules.maid.generators.helpers import rewrite, row, starter
from tests.rules.table import OTHER, PLAYER

# Athletics 4, Affection 2, Skill 2, Cunning 0, Luck 1, Will 3.
STRONG = [6, 6, 3, 3, 4, 4, 1, 1, 2, 3, 5, 4]
# Three colours, two qualities, roots, an explosion and a weapon.
STORY = [1, 1, 1, 2, 1, 3, 1, 1, 1, 2, 1, 1, 1, 3, 1, 5]


def levels(sheet):
    return [level for _attribute, level in sheet.levels]


def generate(table, dice, kind="maid", name="Odile", **body):
    return table[
        table.do("maid/generate", kind=kind, name=name, dice=dice, **body).result["character"]
    ]


@pytest.fixture
def odile(table):
    """Gentle and Cool: her Cunning of 0 is 0 − 1, brought back up."""
    return generate(table, [*STRONG, 3, 4, *STORY, 5], by=PLAYER).id


def test_a_maid_is_rolled_whole(table, odile):
    maid = table[odile]
    assert (levels(maid), maid.types) == ([4, 2, 3, 0, 1, 3], ["Gentle", "Cool"])
    assert (maid.spirit, maid.favor, maid.owner) == (30, 4, PLAYER.id)
    assert maid.colours.model_dump() == {"uniform": "Black", "eyes": "Navy", "hair": "Charcoal"}
    assert maid.qualities == [row(table, "Special qualities", n) for n in (1, 2)]
    assert (maid.roots, maid.explosion) == (
        row(table, "Roots", 1),
        "Hides in a cupboard, and answers only by note",
    )
    assert (maid.weapon, maid.powers) == (
        row(table, "Weapons", 3),
        [row(table, "Powers: Athletics", 5)],
    )


@pytest.mark.parametrize(
    ("face", "name", "expected"),
    [
        (1, "Lucky", [0, 2, 2, 2, 4, 2]),
        (2, "Sly", [2, 2, 2, 4, 2, 0]),
        (3, "Gentle", [2, 4, 2, 0, 2, 2]),
        (4, "Cool", [2, 0, 4, 2, 2, 2]),
        (5, "Sporty", [4, 2, 0, 2, 2, 2]),
        (6, "Plucky", [2, 2, 2, 2, 0, 4]),
    ],
)
def test_each_maid_type_applies_and_may_repeat(table, face, name, expected):
    maid = generate(table, [3] * 12 + [face, face, *STORY, 1])
    assert (levels(maid), maid.types) == (expected, [name, name])


def test_both_types_apply_before_anything_is_brought_up_to_zero(table):
    maid = generate(table, [*STRONG, 3, 2, *STORY, 1])
    assert maid.attributes.cunning == 0


@pytest.mark.parametrize(("will", "powers"), [([1, 2], [6, 6]), ([3, 3], [6])])
def test_a_total_of_nine_or_less_gives_two_different_powers(table, will, powers):
    # Sporty and Cool leave Athletics 4, and a total of 9 or 10.
    maid = generate(table, [4, 5, 3, 3, 2, 2, 2, 2, 2, 2, *will, 5, 4, *STORY, *powers])
    assert maid.powers == [row(table, "Powers: Athletics", n) for n in (6, 1)][: len(powers)]


def test_a_die_picks_among_the_highest_attributes(table):
    maid = generate(table, [3] * 12 + [1, 2, *STORY, 2, 4])  # Cunning and Luck are 3.
    assert maid.powers == [row(table, "Powers: Luck", 4)]


def test_a_butler_is_stronger(table):
    butler = generate(table, [*STRONG, 1, 6, 3], kind="butler", name=None)
    assert (levels(butler), butler.types) == ([7, 3, 4, 1, 1, 10], ["Bodyguard", "Stoic"])
    assert [power[:9] for power in butler.powers] == ["After You", "Very Good"]
    assert (butler.name, butler.spirit, butler.favor) == ("Mr Corvin", 100, 6)
    table.do("maid/reroll", character=butler.id, part="type-1", dice=[4])
    assert [power[:9] for power in table[butler.id].powers] == ["I Know a ", "Very Good"]


def test_the_master_is_weaker(table):
    master = generate(table, [*STRONG[:10], 1, 1, 2, 1, 1, 1, 3, 1, 5], kind="master")
    assert (levels(master), master.spirit, master.favorite_type) == ([3, 1, 2, 0, 1, 2], 20, "Sly")
    assert [each.name for each in master.power_sources] == [
        row(table, "Power Sources", n) for n in (1, 2)
    ]
    assert (len(master.qualities), master.explosion) == (2, "Polishes one spoon")


def test_who_may_roll_what(table):
    with pytest.raises(Refusal, match="two maids"):
        generate(table, None, kind="butler", by=PLAYER)
    with pytest.raises(Forbidden):
        generate(table, None, kind="master", by=PLAYER)
    with pytest.raises(Forbidden):
        generate(table, None, by=PLAYER, owner=OTHER.id)
    assert generate(table, None, owner=OTHER.id).owner == OTHER.id


@pytest.mark.parametrize("body", [{"kind": "npc"}, {"kind": "maid", "hidden": True}])
def test_dice_that_would_give_a_secret_away_are_the_gms(table, body):
    entry = table.do("maid/generate", dice=None, **body)
    again = table.do("maid/reroll", character=entry.result["character"], part="luck", dice=[1, 1])
    assert (table.seen(entry, PLAYER), table.seen(again, PLAYER)) == (None, None)


def test_renamed_types_keep_their_places_shifts_and_may_state_their_own(table):
    rewrite(table, "Maid Types", "Charmed", "Bookish (+2 Skill, -Luck)", "c", "d", "e", "f", "Odd")
    maid = generate(table, [3] * 12 + [1, 2, *STORY, 1])
    assert (levels(maid), maid.types) == ([1, 2, 4, 2, 2, 2], ["Charmed", "Bookish"])
    table.do("maid/reroll", character=maid.id, part="type-2", dice=[7])
    assert levels(table[maid.id]) == [1, 2, 2, 2, 3, 2]


def test_a_deleted_table_leaves_its_part_empty_and_a_long_row_is_cut(table):
    table.delete(starter(table, "Colours").id)
    rewrite(table, "Weapons", "A very long mop " * 100)
    entry = table.do("maid/generate", kind="maid", dice=None)
    maid = table[entry.result["character"]]
    assert (maid.colours.hair, maid.weapon[-1], entry.text.count("no “Colours” table")) == (
        "",
        "…",
        1,
    )
    with pytest.raises(Refusal, match="needs a table named “Colours”"):
        table.do("maid/reroll", character=maid.id, part="hair-colour", dice=None)


def test_rerolling_a_type_takes_back_only_what_it_gave(table, odile):
    entry = table.do("maid/reroll", by=PLAYER, character=odile, part="type-1", dice=[6])
    assert entry.text == "Odile rerolls First type: Gentle → Plucky"
    maid = table[odile]
    assert (levels(maid), maid.spirit, maid.favor) == ([4, 1, 3, 0, 0, 4], 40, 2)


def test_a_reroll_keeps_types_and_whatever_has_changed_since(table, odile):
    table.edit(odile, attributes={"luck": 5}, favor=17)
    table.do("maid/reroll", by=PLAYER, character=odile, part="skill", dice=[6, 6])
    table.do("maid/reroll", by=PLAYER, character=odile, part="affection", dice=[1, 2])
    assert (levels(table[odile]), table[odile].favor) == ([4, 1, 5, 0, 5, 3], 17)


def test_a_typed_sheet_counts_its_types_as_applied(table):
    maid = table.character("maid", types=["cool"], attributes={"skill": 3, "affection": 1})
    table.do("maid/swap", character=maid, part="type-1", to="Sporty")
    assert (levels(table[maid]), table[maid].types) == ([1, 2, 1, 0, 0, 0], ["Sporty"])


@pytest.mark.parametrize("kind", ["maid", "butler", "master", "npc", "pet"])
def test_every_part_of_an_empty_sheet_can_be_rolled(table, kind):
    sheet = table.character(kind)
    for part in sorted(PARTS[kind], key=lambda part: part.key != "power-2"):
        table.do("maid/reroll", character=sheet, part=part.key, dice=None)
    assert all(part.value(table[sheet]) for part in PARTS[kind] if not part.key.endswith("-2"))
    assert table[sheet].name != "Odile"


def test_a_swap_trades_two_rolls_or_takes_a_chosen_row(table, odile):
    table.do("maid/swap", by=PLAYER, character=odile, part="athletics", to="skill")
    table.do("maid/swap", by=PLAYER, character=odile, part="weapon", to="a look")
    assert (levels(table[odile]), table[odile].weapon) == ([2, 2, 5, 0, 1, 3], "A look")


@pytest.mark.parametrize(
    ("part", "to"), [("luck", "luck"), ("weapon", "A tank"), ("source-1", "x"), ("power-2", "x")]
)
def test_a_swap_for_something_that_is_not_on_offer_is_invalid(table, odile, part, to):
    with pytest.raises(Invalid):
        table.do("maid/swap", character=odile, part=part, to=to)


def test_a_butlers_will_cannot_be_swapped_into_another_attribute(table):
    with pytest.raises(Refusal, match="different dice"):
        table.do("maid/swap", character=table.character("butler"), part="will", to="skill")


def test_a_hidden_table_cannot_be_chosen_from(table, odile):
    table.edit(starter(table, "Weapons").id, hidden=True)
    with pytest.raises(Refusal, match="hidden"):
        table.do("maid/swap", by=PLAYER, character=odile, part="weapon", to="A look")


def test_locked_numbers_need_the_gms_yes_and_others_sheets_are_forbidden(table, odile):
    with pytest.raises(Forbidden):
        table.do("maid/reroll", by=OTHER, character=odile, part="luck", dice=[6, 6])
    table.edit("campaign", settings={"lock_numbers": True})
    asked = table.do("maid/reroll", by=PLAYER, character=odile, part="luck", dice=[6, 6])
    assert table[odile].attributes.luck == 1
    table.do("approve", entry=asked.seq, yes=True, dice=None)
    assert table[odile].attributes.luck == 4


def test_spirit_0_comes_with_a_warning_and_the_way_out(table, odile):
    warning = "Spirit is 0 for {}, so any Stress at all is too much. “Reroll a part”"
    assert "Spirit" not in table.store.log[-1].text
    weak_willed = [*STRONG[:10], 1, 1, 3, 4, *STORY, 5]
    made = table.do("maid/generate", kind="maid", name="Bea", dice=weak_willed)
    assert warning.format("Bea") in made.text
    rerolled = table.do("maid/reroll", character=odile, part="will", dice=[1, 1])
    assert warning.format("Odile") in rerolled.text
