import pytest

from rules.errors import Forbidden, Refusal, Unknown
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR


def given(table, entry):
    return {each.emoji: each.names for each in table.seen(entry, GM).reactions}


def test_a_reaction_comes_and_goes(table, say):
    entry = say("Tea.")
    for reader in (PLAYER, OTHER):
        made = table.do("react", by=reader, entry=entry.seq, emoji="heart")
    assert given(table, entry) == {"heart": ["other", "player"]}
    assert (table.seen(made, GM).quiet, table.seen(entry, GM).edited) == (True, False)
    assert table.do("react", by=OTHER, entry=entry.seq, emoji="heart", on=True) is None
    table.do("react", by=OTHER, entry=entry.seq, emoji="heart")
    assert given(table, entry) == {"heart": ["player"]}


def test_it_blocks_no_undo(table, odile):
    entry = table.edit(odile, favor=7)
    assert table.seen(entry, GM).bookkeeping
    table.do("react", by=PLAYER, entry=entry.seq, emoji="sad")
    table.do("undo", entry=entry.seq)
    assert table[odile].favor != 7


def test_it_is_as_secret_as_its_entry(table, say):
    whisper, open_post = say("Psst", audience="gm"), say("Tea.")
    assert table.seen(table.do("react", entry=whisper.seq, emoji="wow"), OTHER) is None
    with pytest.raises(Unknown):
        table.do("react", by=OTHER, entry=whisper.seq, emoji="wow")
    with pytest.raises(Refusal, match="sees its reactions"):
        table.do("react", entry=open_post.seq, emoji="wow", audience="gm")
    with pytest.raises(Forbidden):
        table.do("react", by=SPECTATOR, entry=open_post.seq, emoji="wow")
