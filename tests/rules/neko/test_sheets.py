import pytest

from rules.dice import Dice
from rules.errors import Forbidden, Invalid
from rules.neko import GAME
from rules.neko.attributes import Attribute
from rules.neko.sheets import Hero
from tests.rules.table import GM, PLAYER, Table


def hero(levels, main="yes", skills=None, by=PLAYER, table=None):
    table = table or Table(GAME)
    attributes = dict(zip(Attribute, map(int, levels), strict=True))
    skills = {"Witchcraft": 3} if skills is None else skills
    return table[table.character("hero", by=by, attributes=attributes, main=main, skills=skills)]


def test_two_fives_and_four_ones_are_legal():
    assert hero("551111").attributes.hmm == 5


@pytest.mark.parametrize(
    ("levels", "skills", "field", "says"),
    [
        ("233222", None, "main", "needs 3 dice, and Yes! has 2"),
        ("333222", None, "attributes", "15 dice, and need 14: 1 over"),
        ("311111", None, "attributes", "6 under"),
        ("641111", None, "attributes.yes", "5 or less"),
        ("552110", None, "attributes.weird", "1 or more"),
        ("551111", {}, "skills", "3 under"),
        ("551111", {"A": 2, "B": 2}, "skills", "1 over"),
        ("551111", {"A": 3, "B": 0}, "skills.B", "1 or more"),
        ("551111", {"Magic": 2, "magic": 1}, "skills", "same name"),
    ],
)
def test_an_illegal_sheet_is_refused_with_what_is_over_or_under(levels, skills, field, says):
    with pytest.raises(Invalid) as refused:
        hero(levels, skills=skills)
    assert list(refused.value.fields) == [field]
    assert says in refused.value.detail


def test_the_gm_may_save_any_sheet_of_one_to_five_dice():
    assert hero("555555", skills={}, by=GM).levels[Attribute.WEIRD] == 5
    with pytest.raises(Invalid):
        hero("655555", by=GM)


def test_a_sheet_may_change_later():
    table = Table(GAME)
    sheet = hero("551111", table=table)
    table.edit(sheet.id, by=PLAYER, attributes={"???": 4}, skills={"Witchcraft": None, "Flight": 5})
    assert (table[sheet.id].attributes.weird, table[sheet.id].skills) == (4, {"Flight": 5})


@pytest.mark.parametrize(
    ("typed", "key"),
    [("Yes!", "yes"), ("hmm...", "hmm"), ("Sigh…", "sigh"), ("^_^", "smile"), ("？？？", "weird")],
)
def test_both_names_of_an_attribute_are_understood(typed, key):
    sheet = Hero(name="Noor", main=typed, attributes={typed: 4})
    assert (sheet.main, getattr(sheet.attributes, key)) == (key, 4)


def test_npcs_are_the_gms():
    with pytest.raises(Forbidden):
        Table(GAME).character("npc", by=PLAYER)


def test_a_sheet_filled_at_random_is_legal():
    table = Table(GAME)
    for _ in range(100):
        sheet = table[table.character("hero", by=PLAYER, **Hero.at_random(Dice()))]
        assert sum(sheet.levels.values()) == 14
