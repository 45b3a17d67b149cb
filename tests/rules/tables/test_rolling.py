import pytest

from rules.errors import Forbidden, Invalid, Refusal, Unknown
from rules.games import GAMES
from tests.rules.table import PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


def spans(*ends):
    return [{"low": low, "high": high, "text": f"row {low}"} for low, high in ends]


def test_a_roll_finds_its_row(table):
    made = table.create("table", name="Finds", expression="d66", rows=spans((11, 16), (21, 66)))
    entry = table.do("roll-table", by=PLAYER, table=made, dice=[2, 1])
    assert (entry.result["total"], entry.result["text"]) == (21, "row 21")
    assert entry.text == "Finds, 21: row 21"


@pytest.mark.parametrize(
    ("values", "expression", "ends"),
    [
        ({"rows": ["a", "b", "c"]}, "1d3", [(1, 1), (2, 2), (3, 3)]),
        ({"rows": [{"text": "a"}, {"text": "b"}]}, "1d2", [(1, 1), (2, 2)]),
        ({"rows": ["a", "b"], "dice": "1d6"}, "1d6", [(1, 3), (4, 6)]),
        ({"rows": spans((8, 12), (2, 7)), "expression": None}, "2d6", [(2, 7), (8, 12)]),
        ({"rows": [{"low": 1, "text": "a"}]}, "1d1", [(1, 1)]),
        ({"rows": "1-3 a\n4 b"}, "1d4", [(1, 3), (4, 4)]),
    ],
)
def test_looser_forms_are_taken(table, values, expression, ends):
    made = table[table.create("table", name="Finds", **values)]
    assert (made.expression, [(row.low, row.high) for row in made.rows]) == (expression, ends)


def test_a_list_of_66_is_even(table):
    made = table[table.create("table", name="Finds", rows=[str(n) for n in range(66)])]
    assert {str(chance) for _row, chance in made.chances} == {"1/66"}


def test_a_new_list_in_an_edit_brings_its_own_die(table):
    made = table.create("table", name="Finds", rows=["a", "b"])
    table.edit(made, rows=["a", "b", "c"])
    assert table[made].expression == "1d3"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"expression": "1d6", "rows": spans((1, 2), (4, 6))}, "no row for 3 on 1d6"),
        ({"expression": "1d6", "rows": spans((1, 5))}, "no row for 6 on 1d6"),
        ({"expression": "1d6", "rows": spans((1, 4), (3, 6))}, "1–4 and 3–6 overlap on 3–4"),
        ({"expression": "d66", "rows": spans((11, 16), (17, 20), (21, 66))}, "never roll 17–20"),
        ({"expression": "1d6", "rows": ["a"] * 4}, "4 rows can't share evenly"),
        ({"expression": "1d6+", "rows": ["a"]}, "expression: Expected a number"),
        ({"expression": "200d1000", "rows": ["a"]}, "too many outcomes"),
        ({"expression": 6, "rows": ["a"]}, "expression"),
        ({"rows": spans((1, 5000))}, "Say which dice"),
        ({"rows": []}, "Give at least 1"),
        ({"rows": [""]}, "can't be empty"),
        ({"rows": ["a"] * 1001}, "1,000 rows at most"),
        ({"rows": ["[[2d]]"]}, r"write \[\[table: its name\]\]"),
    ],
)
def test_saving_names_what_is_wrong(table, values, message):
    with pytest.raises(Invalid, match=message):
        table.create("table", name="Finds", **values)


def test_a_link_in_a_row_is_kept_as_it_stands(table):
    made = table.create("table", name="Rooms", rows=["[[Boot room]], [[1d4]] mice", "b"])
    rolled = table.do("roll-table", table=made, dice=[1, 3])
    assert rolled.result["text"] == "[[Boot room]], 3 mice"


def test_a_row_rolls_its_dice_and_other_tables_from_left_to_right(table):
    table.create("table", name="Birds", rows=["geese", "hens in [[1d4]] hats"])
    table.create("table", name="Finds", rows=["[[1d6+1]] [[Table: birds]], for [[2d6]] days", "b"])
    entry = table.do("roll-table", table="finds", dice=[1, 4, 2, 3, 6, 5])
    assert entry.result["text"] == "5 hens in 3 hats, for 11 days"


def test_tables_nest_ten_deep_and_no_deeper(table):
    for n in range(11):
        table.create("table", name=f"T{n}", rows=[f"[[table: T{n + 1}]]"])
    table.create("table", name="T11", rows=["the bottom"])
    assert table.do("roll-table", table="T1", dice=None).result["text"] == "the bottom"
    with pytest.raises(Refusal, match="10 deep at most"):
        table.do("roll-table", table="T0", dice=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[table: Nowhere]]", "no table of that name"),
        ("[[table: Finds]]", "10 deep"),
        ("[[1d6]]" * 101, "more than 100 rolls"),
        ("[[1/(1d1-1)]]", "divides by zero"),
    ],
)
def test_a_row_that_cannot_be_rolled_is_refused(table, text, message):
    made = table.create("table", name="Finds", rows=[text])
    with pytest.raises(Refusal, match=message):
        table.do("roll-table", table=made, dice=None)


def test_rows_follow_a_table_that_is_renamed(table):
    birds = table.create("table", name="Birds", rows=["geese"])
    finds = table.create("table", name="Finds", rows=["[[1d6]] [[table:birds]]"])
    table.edit(birds, name="Fowl")
    assert table[finds].rows[0].text == "[[1d6]] [[table: Fowl]]"


def test_a_hidden_table_is_the_gms_alone(table):
    entry = table.do("create", kind="table", values={"name": "Doom", "rows": ["a"], "hidden": True})
    assert table.seen(entry, PLAYER) is None
    for name in (entry.result["id"], "Doom"):
        with pytest.raises(Unknown):
            table.do("roll-table", by=PLAYER, table=name, dice=[1])


def test_only_the_gm_keeps_tables(table):
    with pytest.raises(Forbidden):
        table.create("table", by=PLAYER, name="Mine", rows=["a"])
