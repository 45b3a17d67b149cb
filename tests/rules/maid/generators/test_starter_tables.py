import json
from collections import Counter

import pytest

from rules.errors import Refusal
from rules.maid.generators.finds import read_item
from rules.maid.generators.row_text import LONGEST_LINE, aim_of
from rules.maid.generators.starter_tables import starters
from rules.maid.sheets.item import ItemKind
from rules.maid.sheets.mansion import MOODS, WORLDS
from tests.rules.maid.generators.helpers import rewrite, row, starter
from tests.rules.table import Table

EVENT_TABLES = [f"Random events: {each}" for each in WORLDS] + [
    f"Normal events: {each}" for each in MOODS
]


def texts(name):
    return [each.text for each in starters()[name].rows]


@pytest.mark.parametrize("name", EVENT_TABLES)
def test_each_world_and_mood_has_twelve_events_of_which_one_aims(name):
    assert (starters()[name].expression, len(texts(name))) == ("1d12", 12)
    assert sum(1 for text in texts(name) if aim_of(text)) == 1


def test_the_other_tables_have_their_sizes():
    assert (len(texts("Weather")), len(texts("Items"))) == (18, 36)
    assert (texts("Worlds"), texts("Moods")) == (list(WORLDS), list(MOODS))


def test_every_table_can_be_rolled_with_real_dice():
    assert {each.expression for each in starters().values()} == {"1d6", "1d12", "d66", "d666"}


def test_no_row_is_repeated_or_too_long_for_a_sheet():
    every = Counter(text for name in starters() for text in texts(name))
    assert [text for text, count in every.items() if count > 1 or len(text) > LONGEST_LINE] == []


def test_every_item_is_fully_understood_and_every_kind_is_there():
    items = [read_item(text)[0] for text in texts("Items")]
    assert [item.name for item in items if item.text.startswith("(") or not item.text] == []
    assert {item.kind for item in items} == set(ItemKind)


def test_the_first_entry_names_the_tables_without_their_rows(table):
    changes = [change for change in table.store.log[0].changes if change.kind == "table"]
    assert [change.path for change in changes] == [["exists"]] * len(starters())
    first = table.store.log[0]
    assert {tuple(each.path) for each in first.changes if each.kind == "table"} == {("exists",)}
    assert len(json.dumps(first.stored())) < 250 * len(first.changes)


def test_each_campaign_has_copies_of_its_own(table):
    rewrite(table, "Weapons", "A spoon")
    assert row(Table(table.game), "Weapons", 1) == "A mop, with a name and a history"


def test_restoring_brings_back_only_what_was_deleted(table):
    with pytest.raises(Refusal, match="None is missing"):
        table.do("maid/restore-tables")
    rewrite(table, "Weapons", "A spoon")
    table.delete(starter(table, "Weather").id)
    assert table.do("maid/restore-tables").result == {"tables": ["Weather"]}
    assert (len(starter(table, "Weather").rows), row(table, "Weapons", 1)) == (18, "A spoon")
