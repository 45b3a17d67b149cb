from rules.alphabet import alphabetical
from rules.games import GAMES
from rules.sheets import Sheet
from tests.rules.table import Table

IN_ORDER = ["ada", "Émeline", "Flora", "Groom 2", "Groom 10", "Łucja", "Zinnia", "Яна"]


def test_names_sort_as_people_expect():
    assert sorted(set(IN_ORDER), key=alphabetical) == IN_ORDER


def test_so_does_the_cast():
    table = Table(GAMES["maid"])
    for name in reversed(IN_ORDER):
        table.character("npc", name)
    play = table.play()
    assert [each.name for each in play.in_cast_order(play.all(Sheet))] == IN_ORDER
