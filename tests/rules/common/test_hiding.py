"""Whatever a GM makes can be hidden from its first moment, and shown, and hidden again."""

import pytest

from rules.campaign import Scene
from rules.errors import Refusal, Unknown
from rules.games import GAMES
from tests.rules.table import OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["neko"])


@pytest.mark.parametrize("secretly", [{"hidden": True}, {"audience": "gm"}])
def test_a_scene_started_in_secret_waits_to_be_opened(table, secretly):
    hall = table.do("start-scene", name="The hall").result["scene"]
    started = table.do("start-scene", name="The vault", description="Dust.", **secretly)
    vault, hers = started.result["scene"], table.play(PLAYER)
    assert (hers.scene.id, [scene.id for scene in hers.visible(Scene)]) == (hall, [hall])
    assert table.seen(started, PLAYER) is None
    assert table.seen(table.do("post", text="Drip.", scene=vault), PLAYER) is None
    with pytest.raises(Unknown):
        table.do("post", by=PLAYER, text="Hello?", scene=vault)
    with pytest.raises(Refusal, match="Open it first"):
        table.edit("campaign", scene=vault)

    opened = table.do("open-scene", scene=vault)
    assert table.seen(opened, PLAYER).result["description"] == "Dust."
    assert table.play(PLAYER).scene.name == "The vault"

    undone = table.seen(table.do("undo", entry=opened.seq), PLAYER)
    assert (table.seen(opened, PLAYER), table.play(PLAYER).scene.id) == (None, hall)
    assert (undone.text, undone.scene) == ("This is undone: “Open the scene”", hall)


@pytest.mark.parametrize(
    ("kind", "values"), [("table", {"rows": ["Poison"]}), ("character", {"kind": "npc"})]
)
def test_what_is_made_in_secret_is_hidden(table, kind, values):
    made = table.do("create", kind=kind, values=values | {"name": "Plot"}, audience="gm")
    assert (table[made.result["id"]].hidden, table.seen(made, PLAYER)) == (True, None)


def test_what_cant_be_hidden_cant_be_made_in_secret(table):
    with pytest.raises(Refusal, match="Everyone would see the new session"):
        table.do("start-session", audience="gm")
    values = {"kind": "hero", "name": "Noor"}
    with pytest.raises(Refusal, match="Everyone would see the new hero"):
        table.do("create", by=PLAYER, kind="character", values=values, audience="gm")


def test_a_roll_on_a_hidden_table_is_secret_unless_the_gm_says_otherwise(table):
    plots = table.create("table", name="Plots", rows=["Poison", "Fire"], hidden=True)
    assert table.seen(table.do("roll-table", table=plots, dice=[1]), PLAYER) is None
    shown = table.do("roll-table", table=plots, dice=[1], audience="everyone")
    assert table.seen(shown, PLAYER).result["text"] == "Poison"


def test_showing_a_character_shows_nothing_of_how_it_was(table):
    spy = table.character("npc", "The traitor", hidden=True)
    shown = table.seen(table.edit(spy, hidden=False, name="A friend"), PLAYER)
    assert [change.field for change in shown.changes] == ["hidden"]
    assert "traitor" not in shown.text


def test_an_undone_reveal_takes_back_all_that_told_the_secret(table):
    whisper = table.do("post", by=PLAYER, text="The key is under the cat", audience="gm")
    revealed = table.do("reveal", entry=whisper.seq)
    edited = table.do("edit-post", by=PLAYER, entry=whisper.seq, text="It is under the dog")
    undone = table.do("undo", entry=revealed.seq)
    told = (whisper, revealed, edited)
    assert [table.seen(each, OTHER) for each in told] == [None] * 3
    assert all(table.seen(each, PLAYER).whole for each in told)
    assert "under the" not in table.seen(undone, OTHER).model_dump_json()

    table.do("undo", entry=undone.seq)
    assert all(table.seen(each, OTHER).whole for each in told)
