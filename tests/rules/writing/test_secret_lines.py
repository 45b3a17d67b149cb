"""The others get exactly the post that would have been written without its secrets."""

import pytest

from rules.errors import Invalid, Refusal
from rules.visibility import view_key
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR

SECRET = ":::secret other\nI pocket [[1d6]] spoons, @other. [[check: Skill]] [[Odile Marsh]]\n:::"


def as_read(table, entry, reader):
    return table.seen(entry, reader).model_dump(exclude={"seq"})


@pytest.mark.parametrize(
    ("typed", "without"),
    [
        ("Tea.\n{}\nCake.", "Tea.\nCake."),
        ("Tea.\n\n{}\n\nCake.", "Tea.\n\nCake."),
        ("{}\n\nTea.", "Tea."),
        ("Tea.\r\n\r\n{}\r\n", "Tea."),
        ("Tea.\n{}\n  ::: SECRET\nUnclosed\n\nto the end", "Tea."),
        ("```\n{}\nTea.", "```\nTea."),
    ],
)
def test_there_is_no_trace_in_any_field(table, say, odile, typed, without):
    entry = say(typed.format(SECRET), 5, 2, character=odile)
    assert as_read(table, entry, SPECTATOR) == as_read(table, say(without, character=odile), GM)
    for reader in (GM, PLAYER, OTHER):
        seen = table.seen(entry, reader)
        assert "I pocket [1d6 = 5] spoons" in seen.text
        assert (seen.open_text, [roll.total for roll in seen.rolls]) == (without, [5, 2])
    assert view_key(entry, OTHER) != view_key(entry, SPECTATOR)


def test_each_secret_has_its_own_readers_and_dice(table, say):
    typed = "A [[1d6]]\n:::secret other\nB [[1d6]]\n:::\nC [[1d6]]\n:::secret\nD [[1d6]]\n:::"
    entry = say(typed, 1, 2, 3, 4)
    totals = [[r.total for r in table.seen(entry, each).rolls] for each in (SPECTATOR, OTHER, GM)]
    assert totals == [[1, 3], [1, 3, 2], [1, 3, 2, 4]]
    assert table.seen(entry, PLAYER).result["source"] == typed
    assert [part.text.strip()[0] for part in table.seen(entry, OTHER).parts] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Hi\n:::secret otter\nPsst", "No member is named “otter”"),
        ("Hi :::secret psst :::", "a line of its own"),
        ("> :::secret\n> psst", "a line of its own"),
        ("Hi\n:::secrets\npsst", "a line of its own"),
        (":::secret\na\n:::secret other\nb\n:::\nc\n:::", "can't hold another"),
        (":::secret\n:::", "Write something"),
        ("Hi\n" + ":::secret\na\n:::\n" * 21, "20 secrets at most"),
    ],
)
def test_a_secret_in_doubt_is_refused(say, text, says):
    with pytest.raises(Invalid, match=says):
        say(text)


def test_the_mark_can_be_talked_about(say):
    assert say(r"Type `:::secret`, or \:::secret").secrets == []


def test_a_secret_cannot_name_someone_outside_a_whisper(say):
    with pytest.raises(Refusal, match="spectator can't read this post"):
        say("Hi\n:::secret spectator\nPsst", to=[OTHER.id])


def test_a_post_that_is_all_secret_is_a_whisper(table, say):
    entry = say(":::secret other\nPsst [[1d6]]", 3)
    assert (table.seen(entry, SPECTATOR), table.seen(entry, OTHER).text) == (None, "Psst [1d6 = 3]")
    mixed = say(":::secret other\nOne\n:::\n:::secret\nTwo")
    assert table.seen(mixed, SPECTATOR) is None
    assert table.seen(mixed, OTHER).text == ":::secret other\nOne\n:::"
    with pytest.raises(Refusal, match="nothing but secrets"):
        table.do("reveal", entry=mixed.seq)


def test_revealing_a_whisper_keeps_its_secrets(table, say):
    entry = say("Hi\n:::secret\nPsst", audience="gm")
    revealed = table.do("reveal", entry=entry.seq)
    assert "Psst" not in str([as_read(table, each, OTHER) for each in (entry, revealed)])


@pytest.mark.parametrize("first", ["Tea.\nCake.", "Tea.\n:::secret other\nA spoon\n:::\nCake."])
def test_an_edit_of_secrets_alone_is_itself_secret(table, say, first):
    entry = say(first)
    before = as_read(table, entry, SPECTATOR)
    text = "Tea.\n\n:::secret other\nA fork\n:::\n\nCake."
    edit = table.do("edit-post", by=PLAYER, entry=entry.seq, text=text)
    assert (as_read(table, entry, SPECTATOR), table.seen(edit, SPECTATOR)) == (before, None)
    seen = table.seen(entry, OTHER)
    assert (seen.text, seen.edited) == ("Tea.\n:::secret other\nA fork\n:::\nCake.", True)
    told = [(change.id, change.old, change.new) for change in table.seen(edit, OTHER).changes]
    assert told == [(entry.id, None, None)]
    undone = table.do("undo", entry=edit.seq)
    assert (table.seen(entry, OTHER).text, table.seen(undone, SPECTATOR)) == (first, None)


def test_an_open_edit_reads_as_if_there_were_no_secret(table, say, odile):
    views = []
    for secret, dice in ((f"\n{SECRET}", (5, 2)), ("", ())):
        entry = say(f"Tea.{secret}", *dice, character=odile)
        edit = table.do("edit-post", by=PLAYER, entry=entry.seq, text=f"Cake.{secret}")
        deleted = table.do("delete-post", by=PLAYER, entry=entry.seq)
        changes = [c for each in (edit, deleted) for c in table.seen(each, SPECTATOR).changes]
        views.append((as_read(table, entry, SPECTATOR), [(c.path, c.old, c.new) for c in changes]))
    assert views[0] == views[1]


def test_secret_dice_stay_and_stay_secret(table, say):
    entry = say("Tea.\n:::secret\n[[1d6]]", 5)
    table.do("edit-post", by=PLAYER, entry=entry.seq, text="Tea!\n:::secret\nWell, [[1d6]]")
    assert "Well, [1d6 = 5]" in table.seen(entry, GM).text
    table.do("edit-post", by=PLAYER, entry=entry.seq, text="Tea. [[1d6]]")
    theirs, gms = table.seen(entry, OTHER), table.seen(entry, GM)
    assert (theirs.text, theirs.rolls) == ("Tea. [[1d6]]", [])
    assert (gms.text, [roll.total for roll in gms.rolls]) == ("Tea. [[1d6]]", [5])


def test_an_open_post_cannot_become_all_secret(table, say):
    with pytest.raises(Refusal, match="Delete it instead"):
        table.do("edit-post", by=PLAYER, entry=say("Tea.").seq, text=":::secret\nTea.")
