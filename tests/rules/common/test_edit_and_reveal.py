import pytest

from rules.clock import Clock
from rules.errors import Forbidden, Refusal, Unknown
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR, Table


@pytest.fixture
def table():
    return Table(GAMES["neko"])


@pytest.fixture
def post(table):
    return table.do("post", by=PLAYER, text="I swing: [[d20]]", dice=[3])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("I miss: [[1D20]]", "I miss: [d20 = 3]"),
        ("[[d20]], again [[d20]]", "[d20 = 3], again [[d20]]"),
        ("[[d20+10]] [[nonsense]]", "[[d20+10]] [[nonsense]]"),
        ("No dice at all", "No dice at all"),
    ],
)
def test_an_edit_is_flagged_keeps_its_history_and_never_touches_the_dice(table, post, typed, shown):
    edit = table.do("edit-post", by=PLAYER, entry=post.seq, text=typed)
    seen = table.seen(post, OTHER)
    assert (seen.text, seen.edited, seen.rolls, edit.rolls) == (shown, True, post.rolls, [])
    assert [earlier.text for earlier in seen.history] == ["I swing: [d20 = 3]"]


def test_a_deleted_post_keeps_its_dice_and_can_be_brought_back(table, post):
    deletion = table.do("delete-post", by=PLAYER, entry=post.seq)
    seen = table.seen(post, OTHER)
    assert (seen.text, seen.deleted, seen.rolls) == ("", True, post.rolls)
    with pytest.raises(Refusal, match="deleted"):
        table.do("edit-post", by=PLAYER, entry=post.seq, text="Back")
    table.do("undo", entry=deletion.seq)
    assert table.seen(post, OTHER).text == post.text


def test_only_posts_are_edited_and_only_by_their_author_or_the_gm(table, post):
    with pytest.raises(Forbidden):
        table.do("edit-post", by=OTHER, entry=post.seq, text="Mine now")
    table.do("edit-post", by=GM, entry=post.seq, text="Tidied")
    assert table.seen(post, PLAYER).history[0].changed_by == "gm"
    with pytest.raises(Refusal):
        table.do("delete-post", entry=table.do("roll", expression="d6", dice=[1]).seq)


def test_editing_a_whisper_is_a_whisper(table):
    whisper = table.do("post", by=PLAYER, text="Psst", to=[SPECTATOR.id])
    edit = table.do("edit-post", by=PLAYER, entry=whisper.seq, text="Pssst")
    assert (table.seen(edit, OTHER), table.seen(whisper, SPECTATOR).text) == (None, "Pssst")
    assert table.seen(edit, SPECTATOR).changes
    with pytest.raises(Unknown):
        table.do("edit-post", by=OTHER, entry=whisper.seq, text="What?")


@pytest.mark.parametrize("audience", ["gm", "blind"])
def test_the_gm_reveals_a_secret(table, audience):
    roll = table.do("roll", by=PLAYER, expression="d6", dice=[4], audience=audience)
    with pytest.raises(Forbidden):
        table.do("reveal", by=PLAYER, entry=roll.seq)
    revealed = table.do("reveal", entry=roll.seq)
    assert (table.seen(roll, OTHER).result["total"], table.seen(roll, OTHER).revealed) == (4, True)
    assert table.seen(revealed, OTHER).changes[0].id == str(roll.seq)
    with pytest.raises(Refusal, match="already"):
        table.do("reveal", entry=roll.seq)


def test_the_gms_secret_roll_for_a_hidden_character_is_kept_from_its_player(table):
    hero = table.character("hero", owner=PLAYER.id, hidden=True)
    roll = table.do("roll", expression="d6", dice=[1], character=hero, audience="gm")
    assert table.seen(roll, PLAYER) is None


def test_the_pause_card_stops_the_clock_until_the_gm_lowers_it(table):
    raised = table.do("pause", by=SPECTATOR, audience="gm")
    table.do("pause", by=PLAYER)
    assert (raised.by, table.seen(raised, OTHER).by_name) == (None, "")
    assert [prompt.kind for prompt in table.prompts(GM)] == ["pause"]
    assert not table.play().one(Clock).running
    with pytest.raises(Forbidden):
        table.do("unpause", by=PLAYER)
    table.do("unpause")
    assert (table.play().one(Clock).running, table.prompts(GM)) == (True, [])
