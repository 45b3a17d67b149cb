"""Patches, merges, and secret blocks under others' edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Invalid
from rules.notebook.merging import merge
from rules.notebook.secret_blocks import Piece, pieces_for, pieces_of, rewritten, to_keep
from rules.patches import patched, patches_between
from rules.people import Actor, Role

ADA = Actor("ada", "Ada", Role.PLAYER)
OPEN = st.sampled_from(["", "", "a", "b", "c", ":::", ":::secretive"]).map(Piece)
HERS = st.just(Piece("hers", ("ada",)))
UNSEEN = st.sampled_from([Piece("plot", ()), Piece("two\n\nlines", ("bo",))])
WORDS = st.text("ab :\n🍵", max_size=40)


@given(WORDS, WORDS)
def test_a_patch_leads_each_way(old, new):
    back, on = patches_between(old, new)
    assert (patched(new, back), patched(old, on)) == (old, new)


def test_a_damaged_patch_is_refused():
    with pytest.raises(Invalid, match="damaged"):
        patched("Tea", [[0, "x"]])


@given(st.lists(OPEN | HERS | UNSEEN, max_size=10), st.lists(OPEN | HERS, max_size=8))
def test_an_editor_gets_what_she_typed_and_other_blocks_stay_in_order(before, typed):
    typed = pieces_of(to_keep(typed))
    kept = rewritten(to_keep(before), ADA, typed)
    assert pieces_for(kept, ADA) == typed
    unseen = [[each for each in all_ if not each.is_for(ADA)] for all_ in (before, pieces_of(kept))]
    assert unseen[0] == unseen[1]


def lines(text):
    return [Piece(each) for each in text]


@pytest.mark.parametrize(
    ("base", "theirs", "yours", "merged", "quarrels"),
    [
        ("abc", "Abc", "aBc", "ABc", 0),
        ("abc", "abcx", "abcy", "abcxy", 0),
        ("abc", "abcx", "abCy", "abCyx", 0),
        ("abc", "ac", "xabc", "xac", 0),
        ("abc", "aXc", "aXc", "aXc", 0),
        ("", "x", "y", "xy", 0),
        ("abc", "aXc", "aYc", "aXYc", 1),
        ("abc", "ac", "aYc", "aYc", 1),
        ("abcd", "aXd", "abycd", "aXbycd", 1),
    ],
)
def test_merging(base, theirs, yours, merged, quarrels):
    pieces, found = merge(lines(base), lines(theirs), lines(yours))
    assert ("".join(each.words for each in pieces), len(found)) == (merged, quarrels)


@given(st.text("abcd", max_size=6), st.text("abcdXY", max_size=8), st.text("abcdPQ", max_size=8))
def test_a_merge_loses_no_new_line(base, theirs, yours):
    merged = "".join(each.words for each in merge(lines(base), lines(theirs), lines(yours))[0])
    assert all(merged.count(new) == (theirs + yours).count(new) for new in "XYPQ")


def test_uncovering_a_block_does_not_uncover_what_another_is_adding_to_it():
    quarrels = merge([Piece("a", ())], [Piece("a")], [Piece("a\nb", ())])[1]
    assert [each.yours for each in quarrels] == [[Piece("a\nb", ())]]
