import pytest

from rules.errors import Forbidden, Invalid, Refusal
from rules.games import GAMES
from rules.packs.loading import contents_of, load_pack
from rules.packs.pack import Selection, make_pack
from tests.rules.d20.skirmish import Skirmish
from tests.rules.library.helpers import change, entry_named, rule, write
from tests.rules.table import GM, PLAYER, Table


@pytest.fixture
def source():
    table = Skirmish()
    table.create("table", name="Smells", rows=["Eggs", "Tar"])
    table.create("table", name="Fumes", rows=["[[table: Smells]]"])
    table.create("table", name="Teas", rows=["Green"])
    write(table, "affliction", "Poisoned", each_round=[change("hp", "-1")])
    effects = [{"do": "afflict", "name": "Poisoned"}, {"do": "table", "table": "Fumes"}]
    write(table, "ability", "Miasma", area=True, effects=effects)
    rule(table, default_dc=12)
    return table


def load(table, pack, by=GM, **more):
    return table.run(load_pack, {"pack": pack.model_dump(), **more}, by)


def test_what_a_chosen_entry_names_comes_along(source):
    selection = Selection(library=[entry_named(source, "Miasma").id], tables=[], house_rules=False)
    pack = make_pack(source.play(), selection)
    assert [each["name"] for each in (*pack.library, *pack.tables)] == [
        "Poisoned",
        "Miasma",
        "Smells",
        "Fumes",
    ]
    assert pack.house_rules == {}


def test_a_pack_loads_as_one_entry_that_one_undo_takes_back(source):
    table, pack = Skirmish(), make_pack(source.play(), Selection())
    table.edit(entry_named(table, "Ember Dart").id, mp=9)
    before = table.state()
    fates = {each.name: each.fate for each in contents_of(table.play(), pack).parts}
    assert [fates[name] for name in ("Miasma", "Ember Dart", "Rimed", "Default DC 14 → 12")] == [
        "new",
        "replaces",
        "same",
        "replaces",
    ]
    assert table.state() == before

    loaded = load(table, pack)
    assert make_pack(table.play(), Selection()) == pack
    with pytest.raises(Refusal, match="nothing"):
        load(table, pack)
    table.do("undo", entry=loaded.seq)
    assert table.state() == before


def test_parts_can_be_left_out(source):
    table = Skirmish()
    load(table, make_pack(source.play(), Selection()), leave_out=["ability:miasma", "house-rules"])
    assert (entry_named(table, "Miasma"), table.play().campaign.house_rules) == (None, {})
    assert entry_named(table, "Poisoned")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"game": "maid"}, "another game"),
        ({"library": [{"kind": "ability", "name": "A", "mp": -1}]}, "“A”"),
        ({"library": [{"kind": "spoon", "name": "A"}]}, "kind must be"),
        ({"library": [{"kind": "item", "name": "A"}] * 2}, "twice"),
        ({"library": [{"kind": "item", "name": "A", "effects": [change("hp", "@x")]}]}, "@x"),
        ({"tables": [{"name": "T", "rows": []}]}, "“T”"),
        ({"house_rules": {"luck": 1}}, "House rules"),
    ],
)
def test_a_bad_pack_names_the_cause_and_loads_nothing(source, damage, words):
    table, pack = Skirmish(), make_pack(source.play(), Selection()).model_copy(update=damage)
    before = table.state()
    with pytest.raises(Invalid, match=words):
        contents_of(table.play(), pack)
    with pytest.raises(Invalid, match=words):
        load(table, pack)
    assert table.state() == before


def test_tables_load_in_any_game(source):
    neko = Table(GAMES["neko"])
    load(neko, make_pack(source.play(), Selection(library=[], house_rules=False)))
    assert len(neko.store.load_all("table")) == 3


def test_players_learn_nothing_of_what_is_hidden_in_a_pack(source):
    secret = write(source, "ability", "Doom", hidden=True)
    table = Skirmish()
    alone = make_pack(source.play(), Selection(library=[secret], tables=[], house_rules=False))
    assert table.seen(load(table, alone), PLAYER) is None

    table = Skirmish()
    seen = table.seen(load(table, make_pack(source.play(), Selection(name="Doom"))), PLAYER)
    assert "Default DC" in seen.text
    assert "Doom" not in str(seen.model_dump())
    with pytest.raises(Forbidden):
        make_pack(table.play(PLAYER), Selection())
