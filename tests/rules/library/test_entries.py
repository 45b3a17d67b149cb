import pytest

from rules.errors import Forbidden, Invalid, Problem, Refusal, Unknown
from rules.games import GAMES
from rules.library.trying import try_entry
from rules.library.vocabulary import vocabulary_of
from rules.sheets import Sheet
from tests.rules.d20.skirmish import Skirmish
from tests.rules.library.helpers import change, entry_named, modifier, write
from tests.rules.table import OTHER, PLAYER, SPECTATOR, Table

ZAP = {"mp": 1, "effects": [change("hp", "-1")]}


@pytest.fixture
def table():
    return Skirmish()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_starter_would_be_taken_if_typed_and_can_be_tried(game):
    table = Table(game)
    for entry in game.starter_library():
        trial = try_entry(table.play(), entry.stored(), entry_named(table, entry.name))
        entry.check(vocabulary_of(table.play()), None)
        assert trial.sentences, entry.name
        assert trial.tried or not getattr(entry, "effects", None), entry.name


def test_the_d20_game_starts_with_a_dozen_of_each():
    kinds = [each.kind for each in GAMES["d20"].starter_library()]
    assert [kinds.count(kind) for kind in ("ability", "item", "npc")] == [12, 12, 12]


def test_names_are_unique_within_a_kind_in_any_case(table):
    write(table, "ability", "Zap")
    write(table, "item", "Zap")
    with pytest.raises(Invalid, match="already"):
        write(table, "ability", "zAP")


@pytest.mark.parametrize(
    ("values", "place", "words"),
    [
        ({"effects": [change("hp", "1d6 +")]}, "effects.0.by", "end"),
        ({"effects": [change("hp", "@luck")]}, "effects.0.by", "@luck"),
        ({"effects": [change("hp", "1+" * 200 + "1")]}, "effects.0.by", "200"),
        ({"effects": [change("hp", "__import__('os')")]}, "effects.0.by", ""),
        ({"effects": [change("gold", "1")]}, "effects.0.field", "gold"),
        ({"effects": [{"do": "afflict", "name": "Hiccups"}]}, "effects.0.name", "Hiccups"),
        ({"effects": [{"do": "table", "table": "Teas"}]}, "effects.0.table", "Teas"),
        ({"effects": [{"do": "say"}]}, "effects.0.text", "needed"),
        ({"modifiers": [modifier("luck", 1)]}, "modifiers.0.to", "luck"),
        ({"modifiers": [modifier("hit", 1, "noon")]}, "modifiers.0.when", "noon"),
        ({"against": "toughness"}, "roll", "skill"),
    ],
)
def test_a_fault_is_refused_at_its_place(table, values, place, words):
    with pytest.raises(Invalid) as refused:
        write(table, "ability", "Zap", **values)
    assert words in refused.value.fields[place][0]


def test_a_players_proposal_waits_for_the_gm(table):
    values = {"kind": "ability", "name": "Zap", **ZAP}
    asked = table.do("create", by=PLAYER, kind="library", values=values)
    assert "loses 1 Hp" in asked.text
    assert entry_named(table, "Zap") is None

    table.do("approve", entry=asked.seq, yes=True)
    with pytest.raises(Forbidden):
        table.edit(entry_named(table, "Zap").id, by=PLAYER, mp=0)
    with pytest.raises(Forbidden):
        table.do("create", by=SPECTATOR, kind="library", values=values)


def test_a_player_cannot_find_a_hidden_entry_by_its_name(table):
    write(table, "ability", "Doom", hidden=True, **ZAP)
    for name in ("Doom", "Nothing"):
        with pytest.raises(Unknown, match="no such entry"):
            table.do("add-from-library", by=PLAYER, character=table.ids["Ann"], source=name)
    values = {"kind": "ability", "name": "Doom"}
    assert "waits" in table.do("create", by=PLAYER, kind="library", values=values).text


def test_a_change_offers_to_update_copies_and_they_keep_their_counts(table):
    rope = write(table, "item", "Rope", modifiers=[modifier("survival", 1)])
    table.do("add-from-library", character=table.ids["Ann"], source=rope)
    table.change("Ann", items=[table["Ann"].items[0].model_dump() | {"quantity": 4}])
    table.edit(rope, name="Silk rope", modifiers=[modifier("survival", 2)])
    assert table["Ann"].items[0].name == "Rope"

    [offer] = table.asked("revision")
    assert table.prompts(PLAYER) == []
    table.do("update-copies", **offer.answers[0].params)
    [item] = table["Ann"].items
    assert (item.name, item.quantity, item.modifiers[0].amount) == ("Silk rope", 4, 2)
    assert table.asked("revision") == []


def test_an_entry_that_no_sheet_has_offers_nothing(table):
    table.edit(write(table, "ability", "Zap", **ZAP), mp=2)
    assert table.asked("revision") == []


def test_undo_will_not_bring_back_a_second_of_one_name(table):
    removal = table.delete(write(table, "ability", "Zap"))
    write(table, "ability", "Zap")
    with pytest.raises(Refusal, match="already"):
        table.do("undo", entry=removal.seq)


def test_npcs_come_in_any_number_and_are_no_part_of_the_cast(table):
    goblin = write(table, "npc", "Goblin", sheet={"max_hp": 7})
    assert len(table.play().all(Sheet)) == 6
    made = table.do("add-npcs", source=goblin, count=2).result["characters"]
    assert [(table[each].name, table[each].hp) for each in made] == [
        ("Goblin 1", 7),
        ("Goblin 2", 7),
    ]
    assert "sheet" not in table.play(OTHER).show(table[goblin]).json()


def test_an_npc_goes_from_the_library_into_a_battle(table):
    table.start()
    rats = [{"source": "Granary Rat", "count": 3}]
    joined = table.act("add-combatants", battle=table.battle, side="Foes", library=rats)
    assert len(table[table.battle].combatants) == 9
    table.do("undo", entry=joined.seq)
    assert len(table.play().all(Sheet)) == 6


def test_an_npc_of_the_cast_is_kept_hidden(table):
    table.change("Ogre", max_hp=9)
    kept = table.do("keep-npc", character=table.ids["Ogre"])
    entry = table[kept.result["id"]]
    assert (entry.hidden, entry.sheet["max_hp"], table.seen(kept, PLAYER)) == (True, 9, None)


def test_trying_an_entry_saves_nothing(table):
    before = table.state()
    values = {"kind": "ability", "name": "Zap", "effects": [change("hp", "-(2 + @knowledge)")]}
    trial = try_entry(table.play(), values)
    assert "The target loses (2 + Knowledge) Hp." in trial.sentences
    assert "−4 Hp" in trial.tried[-1]
    assert table.state() == before


def test_a_formula_that_fails_when_rolled_changes_nothing(table):
    broken = {"name": "Zap", "mp": 1, "effects": [change("mp", "-1"), change("hp", "6 / @combat")]}
    table.change("Ann", abilities=[broken])
    before = table.state()
    with pytest.raises(Problem, match="zero"):
        table.act("use", character="Ann", ability="Zap", targets=["Bo"])
    assert table.state() == before


def test_a_roll_made_as_a_character_uses_her_names_and_keeps_secret_ones(table):
    table.change("Ann", skills={"combat": 3})
    own = table.do("roll", by=PLAYER, character=table.ids["Ann"], expression="d6+@combat", dice=[2])
    assert own.rolls[0].total == 5
    post = table.do("post", by=PLAYER, character=table.ids["Ann"], text="[[@combat*2]]")
    assert post.rolls[0].total == 6

    table.change("Ogre", revealed=False)
    secret = table.do("roll", character=table.ids["Ogre"], expression="@hp")
    assert table.seen(secret, PLAYER) is None
    with pytest.raises(Refusal, match="secret"):
        table.do("post", character=table.ids["Ogre"], text="[[@hp]]")


def test_an_entry_that_players_see_cannot_give_a_hidden_affliction(table):
    rot = write(table, "affliction", "Rot", hidden=True)
    effects = [{"do": "afflict", "name": "Rot"}]
    with pytest.raises(Invalid, match="hide this too"):
        write(table, "ability", "Blight", effects=effects)
    blight = write(table, "ability", "Blight", effects=effects, hidden=True)
    assert table[blight].fault(vocabulary_of(table.play())) == ""
    table.delete(rot)
    assert table[blight].fault(vocabulary_of(table.play())).startswith("There is no “Rot”")
