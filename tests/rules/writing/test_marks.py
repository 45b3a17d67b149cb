"""[[Pairs]], @names and replies."""

import pytest

from rules.errors import Invalid, Unknown
from rules.writing.citing import mention_topic
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR


@pytest.mark.parametrize(
    "text",
    [
        "`[[1d6]]`",
        "``a ` [[1d6]]``",
        r"\[[1d6]]",
        "```\n[[1d6]]\n```",
        "~~~\n[[2d]] @other\n~~~",
        "```\n\n[[check: Skill]]",
    ],
)
def test_in_code_or_after_a_backslash_a_pair_is_text(say, text):
    entry = say(text)
    assert (entry.text, entry.rolls, entry.cited) == (text, [], None)


@pytest.mark.parametrize("before", [r"\\", "`a` ", "a ` b\n\n", r"\` ", "```\na\n```\n"])
def test_a_roll_just_outside_code_is_rolled(say, before):
    assert say(f"{before}[[1d6]] `", 4).text == f"{before}[1d6 = 4] `"


@pytest.mark.parametrize("inside", ["2d", "d", "1d6+", "3 +", "d20x", "", "table: Weather"])
def test_what_starts_like_dice_and_is_not_is_refused(say, inside):
    with pytest.raises(Invalid) as refusal:
        say(f"[[{inside}]]")
    assert refusal.value.fields["text"][0].startswith(f"[[{inside}]]: ")


def test_links_lead_only_to_what_everyone_knows_of(table, say, odile):
    room = table.do("start-scene", name="221B Boot room").result["scene"]
    table.do("start-scene", name="Crypt", hidden=True)
    table.character("maid", "Shade", hidden=True)
    text = "[[221b boot ROOM|there]] [[Odile Marsh]] [[Crypt]] [[Shade]] [[Dining room]] @Shade"
    seen = table.seen(say(text, by=GM), OTHER)
    assert [(link.kind, link.id) for link in seen.cited.links] == [
        ("scene", room),
        ("character", odile),
    ]
    assert (seen.text, seen.cited.mentions) == (text, [])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("@Other, look", [OTHER]),
        ("(@odile marsh) and @spectator.", [PLAYER, SPECTATOR]),
        ("@Odileさん", [PLAYER]),
        ("@otherwise me@other.org `@other` \\@other", []),
        ("@gm, a note to self", []),
    ],
)
def test_a_mention_is_filed_under_the_account(say, odile, text, told):
    assert say(text, by=GM).about == [mention_topic(each.id) for each in told]


def test_mentioning_the_gms_character_tells_the_gm(table, say):
    table.character("maid", "Cook")
    assert say("@Cook?").about == [mention_topic(GM.id)]


def test_a_mention_tells_nobody_who_cannot_read_it(say):
    assert say("@other @spectator", to=[OTHER.id]).about.count(mention_topic(OTHER.id)) == 1
    assert mention_topic(SPECTATOR.id) not in say("@spectator", to=[OTHER.id]).about
    entry = say("Hello.\n:::secret other\n@other @spectator @gm")
    assert entry.about == [mention_topic(GM.id), mention_topic(OTHER.id)]


def test_an_edit_refiles_a_post_and_undo_puts_it_back(table, say):
    entry = say("@other")
    edit = table.do("edit-post", by=PLAYER, entry=entry.seq, text="@spectator")
    assert table.store.log[entry.seq - 1].about == [mention_topic(SPECTATOR.id)]
    table.do("undo", entry=edit.seq)
    assert table.store.log[entry.seq - 1].about == [mention_topic(OTHER.id)]


def test_a_reply_answers_only_what_its_author_reads_and_blocks_no_undo(table, say):
    secret, first = say("Psst", by=GM, audience="gm"), say("Tea?", by=OTHER)
    for seq in (secret.seq, 999):
        with pytest.raises(Unknown, match="no such entry to reply to"):
            say("What?", reply_to=seq)
    assert say("Please.", reply_to=first.seq).reply_to == first.seq
    assert table.do("undo", entry=first.seq)


def test_there_is_a_limit_to_links(say):
    with pytest.raises(Invalid, match="200 links and rolls"):
        say("[[Attic]] " * 201)
