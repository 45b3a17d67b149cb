import pytest

from rules.custom.definition.reading import as_read_by
from rules.errors import Invalid, Problem, Refusal
from tests.rules.custom.own_game import OwnGame, field, move, outcome
from tests.rules.library.helpers import change, modifier, write
from tests.rules.table import GM, OTHER, PLAYER

FIELDS = [
    field("nerve"),
    field("debt", seen_by="player"),
    field("curse", seen_by="gm"),
    field("doom", "formula", formula="@nerve + @curse"),
]


def trying(roll, when="@r >= 0", *effects):
    return move("it", {"r": roll}, outcome("Yes", when, *effects, success=True), outcome("No"))


def game(*moves, fields=()):
    return OwnGame({"fields": [*FIELDS, *fields], "moves": list(moves)}, debt=7001, curse=9001)


def seen(table, entry, by):
    found = table.seen(entry, by)
    return found and f"{found.model_dump()} {[each.line for each in found.changes]}"


def test_a_field_and_any_formula_that_holds_it_are_read_only_by_those_who_may():
    table = game()
    assert [list(table.values(by)) for by in (GM, PLAYER, OTHER)] == [
        ["nerve", "debt", "curse", "doom"],
        ["nerve", "debt"],
        ["nerve"],
    ]
    log = [seen(table, entry, OTHER) for entry in table.store.log]
    assert [word for word in ("7001", "9001", "urse", "oom") if word in str(log)] == []


@pytest.mark.parametrize("guess", [9001, 1])
def test_a_player_cannot_tell_a_gms_field_from_none(guess):
    table = game()
    for key in ("curse", "luck"):
        with pytest.raises(Invalid, match="no field"):
            table.edit(table.ann, by=PLAYER, values={key: guess})
        with pytest.raises(Invalid, match="no number"):
            table.do("roll", by=PLAYER, character=table.ann, expression=f"@{key}")


@pytest.mark.parametrize(
    ("name", "number", "readers"), [("debt", "7001", {GM, PLAYER}), ("doom", "9001", {GM})]
)
def test_a_roll_that_reads_a_secret_shows_only_its_outcome(name, number, readers):
    table = game(trying(f"1d6 + @{name}"))
    entry = table.move("it", rolled=True)
    assert (entry.result["outcome"], entry.result["totals"], entry.rolls) == ("Yes", {}, [])
    assert {by for by in (GM, PLAYER, OTHER) if number in seen(table, entry, by)} == readers
    for by in (GM, PLAYER):
        odds = table.chances("it", by=by)
        assert (odds.chance is not None, number in odds.working) == (by in readers,) * 2


def test_a_secret_condition_leaves_the_dice_open_and_gives_no_odds():
    table = game(trying("1d6", "@r >= @curse"))
    assert (table.chances("it").chance, table.chances("it").working) == (None, "1d6")
    entry = table.move("it", 4)
    assert (entry.result["totals"], "9001" in seen(table, entry, PLAYER)) == ({"r": 4}, False)


def test_neither_a_refusal_nor_typed_dice_can_test_a_secret():
    table = game(trying("(@curse)d6"))
    with pytest.raises(Refusal, match="must make it"):
        table.move("it", 1)
    entry = table.move("it", rolled=True)
    assert entry.text == "Ann, It. The GM must judge it."
    assert "200" in seen(table, entry, GM)


def test_an_effect_on_a_gms_field_leaves_no_trace():
    table = game(trying("1d6", "@r >= 0", change("curse", "1d4"), change("debt", "1d4")))
    entry = table.move("it", 3, 2)
    assert (len(entry.rolls), table.values()["debt"]) == (1, 7003)
    assert table.values()["curse"] > 9001
    assert entry.text.endswith("Yes. Ann: a change to Debt.")
    assert "urse" not in seen(table, entry, PLAYER)


def test_an_unrevealed_targets_number_is_secret_too():
    table = game(trying("1d6 - @target.nerve"))
    npc = table.character("npc", "Foe", values={"nerve": 5001})
    assert table.chances("it", targets=[npc]).chance is None
    assert "5001" not in seen(table, table.move("it", targets=[npc], rolled=True), PLAYER)


@pytest.mark.parametrize(
    "more",
    [
        {"fields": [field("heat", "meter", max="@curse")]},
        {"moves": [trying("1d6", "@r > 0", change("nerve", "@doom"))]},
        {"moves": [trying("1d6 + @debt", "@r > 0", change("nerve", "@r"))]},
        {"moves": [trying("1d6", "@r > 0", change("debt", "@target.debt"))]},
    ],
)
def test_a_definition_that_would_show_a_secret_is_refused(more):
    with pytest.raises(Invalid, match="more secret"):
        game(*more.get("moves", ()), fields=more.get("fields", ()))


@pytest.mark.parametrize(
    "values", [{"modifiers": [modifier("curse", 1)]}, {"effects": [change("nerve", "@curse")]}]
)
def test_no_item_can_name_a_gms_field(values):
    table = game()
    with pytest.raises(Problem):
        write(table, "item", "Mirror", **values)
    for by in (GM, PLAYER):
        with pytest.raises(Problem):
            table.edit(table.ann, by=by, items=[{"name": "Mirror", **values}])


def test_a_players_copy_of_the_definition_lacks_the_gms_fields():
    table = game(trying("1d6 + @doom", "@r > @curse", change("curse", "1")))
    read = as_read_by(table.play(PLAYER)).model_dump_json()
    assert ("urse" in read, "oom" in read, "Debt" in read) == (False, False, True)
    definition = table.definition
    definition["fields"][2]["label"] = "Hex"
    definition["moves"][0]["outcomes"][0]["effects"][0]["by"] = "2"
    assert table.seen(table.define(definition), PLAYER) is None


def test_a_secret_fields_values_do_not_come_back_in_the_open():
    table = game()
    table.define({"fields": FIELDS[:2]})
    with pytest.raises(Invalid, match="still hold secret values for “Curse”"):
        table.define({"fields": [*FIELDS[:2], field("curse")]})
    table.define({"fields": FIELDS})
    assert table.values()["curse"] == 9001
