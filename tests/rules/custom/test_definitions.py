from copy import deepcopy

import pytest

from rules.custom.changing.starters import STARTERS
from rules.errors import Forbidden, Invalid
from rules.packs.loading import load_pack
from rules.packs.pack import Selection, make_pack
from tests.rules.custom.own_game import HAGGLE, MARKET, OwnGame, field, move, outcome
from tests.rules.library.helpers import change, modifier, write
from tests.rules.table import GM, PLAYER

NERVE, HEAT, POISE, LOOK = MARKET["fields"]
GUTS = MARKET | {
    "fields": [NERVE | {"key": "guts", "label": "Guts", "was": "nerve"}, HEAT, POISE, LOOK]
}


def with_fields(*more):
    return MARKET | {"fields": [*MARKET["fields"], *more]}


def with_move(rolls, *outcomes, **more):
    return MARKET | {"moves": [move("it", rolls, *(outcomes or [outcome("So")]), **more)]}


@pytest.mark.parametrize(
    ("definition", "place", "words"),
    [
        (with_fields(field("nerve")), "fields.4.key", "twice"),
        (with_fields(field("a b")), "fields.4.key", "letters"),
        (with_fields(field("a", "meter")), "fields.4.max", "needed"),
        (with_fields(field("a", "meter", max="1d6")), "fields.4.max", "dice"),
        (with_fields(field("a", min=2, max=1)), "fields.4.max", "2 or more"),
        (with_fields(field("a", default=9, max=3)), "fields.4.default", "3 or less"),
        (
            with_fields(field("a", "choice", options=["x"], default="y")),
            "fields.4.default",
            "one of",
        ),
        (with_fields(field("a", "formula", formula="@look")), "fields.4.formula", "@look"),
        (with_fields(field("a", "formula", formula="@a + 1")), "fields.4.formula", "A → A"),
        (with_fields(field("a", was="luck")), "fields.4.was", "luck"),
        (with_fields(*(field(f"f{n}") for n in range(97))), "fields", "100"),
        (
            MARKET | {"fields": [NERVE, HEAT | {"max": 3}], "moves": [HAGGLE] * 2},
            "moves.1.key",
            "twice",
        ),
        (MARKET | {"fields": [HEAT | {"max": 3}]}, "moves.0.rolls.roll", "@nerve"),
        (with_move({"a": "@b", "b": "1"}), "moves.0.rolls.a", "@b"),
        (with_move(dict.fromkeys("abcde", "1")), "moves.0.rolls", "4"),
        (with_move({"nerve": "1"}), "moves.0.rolls.nerve", "Something else"),
        (with_move({}, outcome("A"), outcome("B")), "moves.0.outcomes.0.when", "Say when"),
        (with_move({}, outcome("A", "1 > 0")), "moves.0.outcomes.0.when", "otherwise"),
        (
            with_move({}, outcome("A", "1d6 > 3"), outcome("B")),
            "moves.0.outcomes.0.when",
            "no dice",
        ),
        (
            with_move({}, outcome("A", "highest(@nerve) > 3"), outcome("B")),
            "moves.0.outcomes.0.when",
            "rolls",
        ),
        (
            with_move({}, outcome("A", None, change("poise", "1"))),
            "moves.0.outcomes.0.effects.0.field",
            "poise",
        ),
        (
            with_move({}, outcome("A", None, {"do": "table", "table": "T"})),
            "moves.0.outcomes.0.effects.0.table",
            "T",
        ),
    ],
)
def test_a_wrong_definition_is_refused_at_its_place_and_the_old_one_stands(
    definition, place, words
):
    table = OwnGame()
    before = table.state()
    with pytest.raises(Invalid) as refused:
        table.define(definition)
    assert words in refused.value.fields[place][0]
    assert table.state() == before


def test_only_the_gm_defines_and_the_same_again_is_no_entry():
    table = OwnGame()
    with pytest.raises(Forbidden):
        table.define(MARKET, by=PLAYER)
    assert table.define(table.definition) is None


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"nerve": 4}, "3 or less"),
        ({"nerve": True}, "whole number"),
        ({"heat": 6}, "5 or less"),
        ({"heat": -1}, "0 or more"),
        ({"poise": 1}, "worked out"),
        ({"look": 3}, "text"),
        ({"luck": 1}, "no field"),
    ],
)
def test_a_sheet_takes_only_what_fits(values, words):
    table = OwnGame()
    with pytest.raises(Invalid, match=words) as refused:
        table.edit(table.ann, by=PLAYER, values=values)
    assert list(refused.value.fields) == [f"values.{next(iter(values))}"]


def test_a_sheet_can_be_sent_back_and_its_changes_go_by_label():
    table = OwnGame()
    assert (
        table.edit(table.ann, by=PLAYER, values=table.values() | {"nerve": 2}).text
        == "Ann: Nerve 1 → 2."
    )
    table.edit("campaign", settings={"lock_numbers": True})
    assert table.edit(table.ann, by=PLAYER, values={"look": "Tall"})
    with pytest.raises(Forbidden, match="locked"):
        table.edit(table.ann, by=PLAYER, values={"nerve": 3})


def test_a_new_key_is_followed_everywhere_and_undone_everywhere():
    table = OwnGame(nerve=3)
    charm = write(table, "item", "Charm", modifiers=[modifier("nerve", 1)])
    write(table, "npc", "Guard", sheet={"values": {"nerve": 2}})
    table.do("add-from-library", character=table.ann, source=charm)
    renaming = table.define(GUTS)
    assert renaming.text == "The game's rules change. Nerve is now Guts."
    assert table.values() == {"guts": 3, "heat": 0, "poise": 14, "look": ""}
    assert table.chances("haggle").working == "2d6 + 4 Guts 3, Charm +1 + 0 Help"
    assert table.define(GUTS) is None
    [guard] = table.do("add-npcs", source="Guard").result["characters"]
    assert table.values(of=guard)["guts"] == 2

    table.edit(table.ann, values={"guts": 0})
    table.do("undo", entry=renaming.seq)
    assert [table.values(of=each)["nerve"] for each in (table.ann, guard)] == [0, 2]
    assert table[charm].modifiers[0].to == "nerve"


def test_an_edit_from_before_a_new_key_can_be_undone():
    table = OwnGame()
    edit = table.edit(table.ann, values={"nerve": 3})
    table.define(GUTS)
    table.do("undo", entry=edit.seq)
    assert table.values()["guts"] == 1


def test_keys_can_be_swapped_and_an_old_one_used_afresh():
    table = OwnGame({"fields": [field("a"), field("b")]}, a=1, b=2)
    table.define({"fields": [field("b", was="a"), field("a", was="b")]})
    assert table.values() == {"b": 1, "a": 2}
    table.define({"fields": [field("c", was="a"), field("a", default=7), field("b")]})
    assert table.values() == {"c": 2, "a": 7, "b": 1}


def test_a_removed_field_or_a_new_type_loses_no_value():
    table = OwnGame(look="Tall")
    without, as_number = (
        MARKET | {"fields": [NERVE, HEAT, *more]} for more in ([], [field("look")])
    )
    assert table.preview(without).sheets[0].notes == ["Look: set aside, and not lost."]
    table.define(without)
    table.edit(table.ann, values={"heat": 1})
    assert table.values() == {"nerve": 1, "heat": 1}
    table.define(as_number)
    table.edit(table.ann, values={"look": 5})
    assert "Look: back as before." in table.preview(MARKET).sheets[0].notes
    table.define(MARKET)
    assert table.values()["look"] == "Tall"
    table.define(as_number)
    assert table.values()["look"] == 5


def test_what_a_sheet_cannot_meet_is_named_and_kept():
    table, stricter = OwnGame(nerve=3, heat=7), deepcopy(MARKET)
    stricter["fields"][0]["max"], stricter["fields"][1]["max"] = 2, 4
    before = table.state()
    [sheet] = table.preview(stricter).sheets
    assert sheet.problems == [
        "Nerve is 3. This must be 2 or less.",
        "Heat is 7. This must be 4 or less.",
    ]
    assert table.state() == before
    table.define(stricter)
    table.edit(table.ann, by=PLAYER, values={"look": "Tall"})
    assert [table.values()[key] for key in ("nerve", "heat")] == [3, 7]


def test_a_new_default_is_only_for_new_sheets():
    table = OwnGame()
    for default in (2, 5):
        table.define(with_fields(field("luck", default=default)))
    assert [table.values(of=each)["luck"] for each in (None, table.character("npc"))] == [2, 5]


def test_a_deleted_sheet_comes_back_under_the_new_keys():
    table = OwnGame(nerve=3)
    removal = table.delete(table.ann)
    table.define(GUTS)
    table.do("undo", entry=removal.seq)
    assert table.values()["guts"] == 3


def test_a_game_travels_in_a_pack_with_what_its_moves_name():
    source, table = OwnGame(), OwnGame(STARTERS["barge"])
    write(source, "condition", "Shaken", modifiers=[modifier("nerve", -1)])
    source.define(with_move({}, outcome("So", None, {"do": "afflict", "name": "Shaken"})))
    before, pack = table.state(), make_pack(source.play(), Selection(library=[]))
    loaded = table.run(load_pack, {"pack": pack.model_dump()}, GM)
    assert table.definition == source.definition
    table.do("undo", entry=loaded.seq)
    assert table.state() == before


def test_a_change_of_kind_names_both_kinds():
    table = OwnGame({"name": "Tides", "fields": [field("berth", "text")], "moves": []})
    changed = table.define({"name": "Tides", "fields": [field("berth", "number")], "moves": []})
    assert changed.result["changes"] == ["Berth changes from “Text” to “Number”."]
