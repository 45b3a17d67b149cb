import pytest

from rules.errors import Invalid
from rules.games import GAMES
from tests.rules.table import Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


@pytest.mark.parametrize("name", ["\u200b", " \u200b\u2060 ", "\u3164", "\u202e", "\u0301"])
def test_a_name_that_cant_be_seen_is_refused(table, name):
    odile = table.character("maid")
    for attempt in (
        lambda: table.character("maid", name),
        lambda: table.edit(odile, items=[{"name": name}]),
        lambda: table.do("start-scene", name=name),
    ):
        with pytest.raises(Invalid, match="can be seen"):
            attempt()


@pytest.mark.parametrize("name", ["שרה", "👩\u200d🍳", "می\u200cخواهم", "?"])
def test_a_name_in_any_script_stays_as_typed(table, name):
    assert table[table.character("maid", name)].name == name


def test_a_name_cant_turn_the_text_after_it_around(table):
    assert table[table.character("maid", "\u202eOdile")].name == "Odile"


def test_such_a_name_that_is_already_stored_still_plays(table):
    odile = table.character("maid")
    table.store.put(table[odile].model_copy(update={"name": "\u200b"}))
    table.edit(odile, weapon="A mop")
    assert (table[odile].name, table[odile].weapon) == ("\u200b", "A mop")
