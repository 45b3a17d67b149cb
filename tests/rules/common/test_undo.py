import pytest

from rules.errors import Forbidden, Refusal
from rules.games import GAMES
from tests.rules.table import OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["neko"])


@pytest.fixture
def hero(table):
    return table.character("hero", owner=PLAYER.id, skills={"Dr. Magic": 1})


def undo(table, entry):
    return table.do("undo", entry=entry.seq)


def test_undo_reverses_an_entry_and_both_stay_in_the_log(table, hero):
    edit = table.edit(hero, attributes={"yes": 4}, skills={"Dr. Magic": None, "Flight": 2})
    undone = undo(table, edit)
    assert (table[hero].attributes.yes, table[hero].skills) == (1, {"Dr. Magic": 1})
    assert table.seen(edit, OTHER).undone_by == undone.seq
    with pytest.raises(Refusal, match="was undone"):
        undo(table, edit)


def test_an_undo_can_be_undone(table, hero):
    edit = table.edit(hero, name="Noor")
    undo(table, undo(table, edit))
    assert (table[hero].name, table.seen(edit, OTHER).undone) == ("Noor", False)


def test_a_clash_names_the_later_entry_until_that_is_undone(table, hero):
    first, second = table.edit(hero, name="One"), table.edit(hero, name="Two")
    table.edit(hero, looks="Tall")
    with pytest.raises(Refusal, match=f"Entry {second.seq} "):
        undo(table, first)
    undo(table, second)
    undo(table, first)
    assert (table[hero].name, table[hero].looks) == ("Odile", "Tall")


def test_a_character_that_has_played_cannot_be_unmade(table, hero):
    made, spoke = table.store.log[-1], table.do("post", character=hero, text="Hello")
    with pytest.raises(Refusal, match=f"Entry {spoke.seq} "):
        undo(table, made)
    undo(table, spoke)
    undo(table, made)
    assert table[hero] is None


def test_undo_brings_back_a_deleted_character(table, hero):
    before = table[hero]
    undo(table, table.delete(hero, by=PLAYER))
    assert table[hero].stored() == before.stored()


def test_undoing_a_secret_does_not_publish_it(table, hero):
    undone = undo(table, table.edit(hero, gm_notes="Secretly a cat"))
    assert table.seen(undone, PLAYER) is None


def test_undo_is_the_gms_and_leaves_membership_alone(table, hero):
    with pytest.raises(Forbidden):
        table.do("undo", by=PLAYER, entry=2)
    with pytest.raises(Refusal, match="Members page"):
        undo(table, table.delete(OTHER.id))


def test_a_list_of_named_things_says_what_came_and_went():
    table = Table(GAMES["maid"])
    master = table.character("master", "Ambrose", power_sources=[{"name": "Patents"}])
    edit = table.edit(master, power_sources=[{"name": "Old money"}])
    assert edit.text == "Ambrose: Power Sources + Old money − Patents."


def test_an_imported_change_with_an_impossible_path_is_passed_over(table, hero):
    edit = table.edit(hero, looks="Tall")
    edit.changes.append(edit.changes[0].model_copy(update={"path": ["name", "first", "letter"]}))
    table.store.put(edit)
    undo(table, edit)
    assert (table[hero].name, table[hero].looks) == ("Odile", "")


def test_an_undo_quotes_what_it_undid_unless_that_was_someones_words(table, hero):
    edit, post = table.edit(hero, name="Noor"), table.do("post", text="Something unkind")
    assert undo(table, edit).text == f"This is undone: “{edit.text}”"
    shown = table.do("reveal", entry=table.do("post", text="A secret", audience="gm").seq)
    assert undo(table, post).text == "A post by gm is undone."
    assert undo(table, shown).text == "This is undone: “Reveal”"


@pytest.fixture
def mansion():
    return Table(GAMES["maid"])


def exploding(table, name, stress):
    maid = table.character("maid", name, attributes={"will": 2})
    table.do("maid/stress", character=maid, amount=stress)
    return maid


def test_undoing_time_gives_it_back_only_to_those_it_was_taken_from(mansion):
    before = exploding(mansion, "Odile", 60)
    passed = mansion.do("maid/pass-time", minutes=50)
    after = exploding(mansion, "Hana", 21)
    undone = undo(mansion, passed)
    assert (mansion[before].stress, mansion[after].stress) == (60, 21)
    mansion.wait(minutes=5)
    assert (mansion[before].stress, mansion[after].stress) == (55, 16)
    undo(mansion, undone)
    assert (mansion[before].stress, mansion[after].stress) == (5, 16)


def test_undoing_time_resumes_an_explosion_that_has_run_out_since(mansion):
    odile = exploding(mansion, "Odile", 60)
    passed = mansion.do("maid/pass-time", minutes=50)
    mansion.wait(minutes=20)
    mansion.do("post", character=odile, text="Better now.")
    undo(mansion, passed)
    assert (mansion[odile].stress, mansion[odile].status) == (40, "exploding")
    mansion.wait(minutes=40)
    assert (mansion[odile].stress, mansion[odile].status) == (0, "active")


def test_undoing_a_break_starts_the_clock_from_where_it_stood(mansion):
    mansion.do("start-session")
    stopped = mansion.do("break-session")
    mansion.wait(minutes=15)
    odile = exploding(mansion, "Odile", 21)
    undo(mansion, stopped)
    mansion.wait(minutes=1)
    assert mansion[odile].stress == 20


def test_undo_puts_back_a_characters_kind(mansion):
    cook = mansion.character("npc", "Cook")
    undo(mansion, mansion.do("maid/recast", character=cook, kind="maid"))
    assert mansion[cook].kind == "npc"


@pytest.mark.parametrize("hidden", [False, True])
def test_what_goes_with_a_kind_is_named_for_those_who_saw_it_come(mansion, hidden):
    cook = mansion.character("npc", "Cook", hidden=hidden)
    undone = undo(mansion, mansion.do("maid/recast", character=cook, kind="maid"))
    [held] = [each for each in undone.changes if each.path == ["favor_held"]]
    assert held.line == "Hold on Favor off → none"
    assert held.seen_by(PLAYER) is not hidden
