"""A player sees each change to her own sheet, even when its cause is secret."""

import pytest

from rules.errors import Unknown
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


@pytest.fixture
def odile(table):
    return table.character("maid", by=PLAYER, favor=9, attributes={"will": 2})


def test_she_gets_the_change_and_nothing_of_its_cause(table, odile):
    table.do("start-scene", name="The cellar")
    spy = table.character("maid", "Vexa", hidden=True)
    award = table.do("maid/favor", characters=[odile, spy], amount="3", note="For the plot")
    seen = table.seen(award, PLAYER)
    assert seen.text == "Something has changed for Odile. Its cause is secret."
    assert [change.line for change in seen.changes] == ["Favor 9 → 12"]
    assert (seen.action, seen.by, seen.scene, seen.note, seen.result) == (
        "secret",
        None,
        None,
        "",
        {},
    )
    assert table.seen(award, OTHER) is None
    with pytest.raises(Unknown):
        table.play(PLAYER).entry(award.seq)

    undone = table.seen(table.do("undo", entry=award.seq), PLAYER)
    assert [change.line for change in undone.changes] == ["Favor 12 → 9"]


def test_a_change_that_she_may_not_read_tells_her_nothing(table, odile):
    assert table.seen(table.edit(odile, gm_notes="A changeling"), PLAYER) is None


def test_she_hears_that_her_character_was_taken_from_her(table, odile):
    taken = table.do("edit", kind="character", id=odile, values={"owner": GM.id}, audience="gm")
    assert [change.field for change in table.seen(taken, PLAYER).changes] == ["owner"]


def test_a_blind_post_is_said_to_be_rolled_only_if_it_was(table):
    def text_of(post, dice):
        return table.seen(
            table.do("post", by=PLAYER, text=post, dice=dice, audience="blind"), PLAYER
        ).text

    assert text_of("I listen.", []) == "Sent blind: only the GM sees it."
    assert text_of("I listen: [[d6]]", [3]) == "Rolled blind: only the GM sees the outcome."
