from fractions import Fraction

import pytest

from rules.errors import Invalid, Refusal
from rules.neko import GAME
from tests.rules.library.helpers import change, modifier, rule, write
from tests.rules.table import PLAYER, Table


@pytest.fixture
def table():
    return Table(GAME)


@pytest.fixture
def noor(table):
    sheet = {"attributes": {"yes": 3}, "skills": {"Witchcraft": 1}}
    return table.character("hero", "Noor", owner=PLAYER.id, **sheet)


@pytest.mark.parametrize(
    ("added", "plain", "magical"),
    [
        (modifier("dice", 2), 5, 6),
        (modifier("dice", 2, "magical"), 3, 6),
        (modifier("yes", 1), 4, 5),
        (modifier("hmm", 1), 3, 4),
        (modifier("Witchcraft", 1), 3, 5),
        (modifier("dice", -9), 1, 1),
    ],
)
def test_an_item_adds_dice(table, noor, added, plain, magical):
    write(table, "item", "Charm", modifiers=[added])
    table.do("add-from-library", character=noor, source="Charm")
    for dice, more in ((plain, {}), (magical, {"skill": "Witchcraft"})):
        roll = {"character": noor, "attribute": "yes", **more}
        assert table.odds("neko/roll", **roll).chance == 1 - Fraction(2, 3) ** dice
        assert table.do("neko/roll", **roll, dice=[6] * dice).result["successes"] == dice


def test_an_items_effect_keeps_to_the_limits_of_a_sheet(table, noor):
    table.edit(noor, items=[{"name": "Tonic", "effects": [change("yes", "1d6")]}])
    table.do("use-item", by=PLAYER, character=noor, item="tonic", dice=[6])
    assert table[noor].attributes.yes == 5


def test_which_faces_count(table, noor):
    rule(table, success_on=6, desperate_on=3)
    assert table.odds("neko/roll", character=noor, attribute="yes").chance == Fraction(91, 216)
    roll = table.do("neko/roll", character=noor, attribute="yes", dice=[5, 3, 2])
    assert roll.result["successes"] == 0
    rule(table, desperate_on=None)  # A roll that waits keeps the rules that it was made under.
    assert table.do("neko/desperate", entry=roll.seq).result["successes"] == 2


def test_what_a_new_hero_shares_out(table):
    rule(table, attribute_dice=11, skill_dice=6, most_dice=6)
    sheet = {"main": "yes", "attributes": {"yes": 6}, "skills": {"Witchcraft": 6}}
    assert table.character("hero", by=PLAYER, **sheet)
    with pytest.raises(Invalid):
        table.character("hero", by=PLAYER, **sheet | {"attributes": {"yes": 5}})


def test_points_buy_dice_up_to_the_most(table, noor):
    rule(table, attribute_price=2, skill_price=5, most_dice=4)
    table.do("grant-points", characters=[noor], points=9)
    for on in ("yes", "witchcraft"):
        table.do("spend-points", by=PLAYER, character=noor, on=on)
    sheet = table[noor]
    assert (sheet.points, sheet.attributes.yes, sheet.skills) == (2, 4, {"Witchcraft": 2})
    with pytest.raises(Refusal, match="as high"):
        table.do("spend-points", by=PLAYER, character=noor, on="yes")
