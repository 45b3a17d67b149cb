from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid, Refusal, Unknown
from rules.maid.sheets.mansion import Mansion
from tests.rules.maid.generators.helpers import rewrite, row, starter
from tests.rules.table import GM, OTHER, PLAYER

WORLD, MOOD = "Random events: contemporary", "Normal events: light"


@pytest.fixture
def odile(table):
    return table.character("maid", by=PLAYER, favor=4, attributes={"luck": 2})


@pytest.fixture
def bought(table, odile):
    return table.do("maid/event", by=PLAYER, kind="random", character=odile, dice=[1, 1]).seq


def answers(table, by):
    return [[answer.label for answer in prompt.answers] for prompt in table.prompts(by)]


@pytest.mark.parametrize(("kind", "name"), [("random", WORLD), ("normal", MOOD)])
def test_a_maid_pays_first_even_into_debt_and_it_centres_on_her(table, odile, kind, name):
    result = table.do("maid/event", by=PLAYER, kind=kind, dice=[6, 3]).result
    assert (result["total"], result["text"], result["character"]) == (3, row(table, name, 3), odile)
    assert table[odile].favor == -2


def test_the_odds_give_the_chance_of_debt(table, odile):
    [debt] = table.odds("maid/event", by=PLAYER, kind="random", character=odile).others
    assert debt.chance == Fraction(1, 3)


@pytest.mark.parametrize("values", [{"favor": 0}, {"favor": -1}, {"favor_held": True}])
def test_she_must_be_able_to_spend(table, odile, values):
    table.edit(odile, **values)
    with pytest.raises(Refusal):
        table.do("maid/event", by=PLAYER, kind="random", character=odile, dice=None)


@pytest.mark.parametrize("kind", ["random", "normal"])
def test_never_a_butler(table, kind):
    butler = table.character("butler", owner=PLAYER.id, favor=20)
    with pytest.raises(Refusal, match="butler never"):
        table.do("maid/event", by=PLAYER, kind=kind, character=butler, dice=None)


def test_a_player_pays_with_her_own_maid_and_picks_no_other(table, odile):
    bea = table.character("maid", "Bea", favor=9)
    with pytest.raises(Invalid, match="which maid"):
        table.do("maid/event", by=OTHER, kind="random", dice=None)
    for body in ({"character": bea}, {"character": odile, "target": bea}):
        with pytest.raises(Forbidden):
            table.do("maid/event", by=PLAYER, kind="random", dice=None, **body)


@pytest.mark.parametrize("field", ["character", "target"])
def test_the_gm_names_a_maid_for_nothing(table, odile, field):
    result = table.do("maid/event", kind="random", dice=[1], **{field: odile}).result
    assert (result["character"], table[odile].favor) == (odile, 4)


def test_or_else_one_is_drawn_from_the_maids_on_duty_by_name(table, odile):
    bea = table.character("maid", "bea")
    table.character("maid", "Ada", hidden=True)
    table.character("maid", "Cy", status="dismissed")
    table.character("butler", "Abel")
    drawn = [table.do("maid/event", kind="normal", dice=[1, n]).result["character"] for n in (1, 2)]
    assert drawn == [bea, odile]


def test_with_no_maids_it_centres_on_nobody(table):
    assert table.do("maid/event", kind="random", dice=[11]).result["character"] is None


def test_an_aimed_event_goes_to_the_highest_whoever_paid(table, odile):
    lucky = table.character("maid", "Bea", attributes={"luck": 3})
    result = table.do("maid/event", by=PLAYER, kind="random", dice=[2, 11]).result
    assert (result["character"], table[odile].favor) == (lucky, 2)


def test_those_tied_roll_off_until_one_is_highest(table, odile):
    rewrite(table, MOOD, "A pie finds the maid with the LOWEST luck.")
    _ada, _bea, cy = (table.character("maid", name) for name in ("Ada", "Bea", "Cy"))
    entry = table.do("maid/event", kind="normal", dice=[1, 5, 2, 5, 3, 3, 1, 4])
    assert entry.result["character"] == cy
    assert [roll.label for roll in entry.rolls[1:]] == ["Ada", "Bea", "Cy", *["Ada", "Cy"] * 2]


def test_an_added_world_asks_for_its_table_and_then_uses_it(table, odile):
    table.edit(table.play().one(Mansion).id, world="Undersea")
    with pytest.raises(Refusal, match="table named “Random events: Undersea”"):
        table.do("maid/event", by=PLAYER, kind="random", dice=None)
    table.create("table", name="random events: undersea", rows=["[[1d6]] squid", "A leak"])
    assert table.do("maid/event", kind="random", dice=[1, 4]).result["text"] == "4 squid"


def test_a_renamed_and_hidden_table_stays_in_use_and_a_deleted_one_is_missed(table, odile):
    world = starter(table, WORLD).id
    table.edit(world, name="Surprises", hidden=True)
    assert table.do("maid/event", by=PLAYER, kind="random", dice=[1, 2]).result["total"] == 2
    table.delete(world)
    with pytest.raises(Refusal, match="restore ours"):
        table.do("maid/event", kind="random", dice=None)


@pytest.mark.parametrize("ending", ["play", "drop"])
def test_an_event_that_is_put_off_waits_until_it_is_played_or_dropped(table, bought, ending):
    assert answers(table, GM) == [["Play it", "Put it off", "Let the player tell it", "Drop it"]]
    table.do("maid/resolve-event", entry=bought, do="defer")
    assert table.prompts()[0].text.startswith("Put off, for Odile: ")
    assert table.prompts()[0].shelved
    with pytest.raises(Refusal, match="already been decided"):
        table.do("maid/resolve-event", entry=bought, do="defer")
    table.do("maid/resolve-event", entry=bought, do=ending)
    assert table.prompts() == []
    with pytest.raises(Refusal, match="already been played or dropped"):
        table.do("maid/resolve-event", entry=bought, do="play")


def test_a_delegated_event_waits_for_its_player_to_tell_it(table, bought):
    with pytest.raises(Refusal, match="not handed"):
        table.do("maid/describe-event", by=PLAYER, entry=bought, text="Me first")
    with pytest.raises(Forbidden):
        table.do("maid/resolve-event", by=PLAYER, entry=bought, do="delegate")
    table.do("maid/resolve-event", entry=bought, do="delegate")
    assert (answers(table, PLAYER), answers(table, OTHER)) == ([["Tell it"]], [])
    with pytest.raises(Forbidden):
        table.do("maid/describe-event", by=OTHER, entry=bought, text="Mine")
    assert table.do("maid/describe-event", by=PLAYER, entry=bought, text="Fans!").text == "Fans!"
    assert table.prompts() == []


def test_a_delegated_event_returns_to_the_gm_if_its_maid_is_deleted(table, odile, bought):
    table.do("maid/resolve-event", entry=bought, do="delegate")
    table.delete(odile)
    assert (answers(table, PLAYER), answers(table, GM)) == (
        [],
        [["Play it", "Put it off", "Drop it"]],
    )


def test_a_secret_event_stays_secret(table, odile):
    entry = table.do("maid/event", kind="random", target=odile, audience="gm", dice=[1])
    with pytest.raises(Refusal, match="secret"):
        table.do("maid/resolve-event", entry=entry.seq, do="delegate")
    assert table.seen(table.do("maid/resolve-event", entry=entry.seq, do="defer"), PLAYER) is None


@pytest.fixture
def previewed(table, odile):
    return table.do("maid/event", kind="random", preview=True, dice=[1])


def test_players_hear_of_a_previewed_event_only_when_it_is_played(table, previewed):
    put_off = table.do("maid/resolve-event", entry=previewed.seq, do="defer")
    with pytest.raises(Unknown):
        table.do("maid/describe-event", by=PLAYER, entry=previewed.seq, text="A guess")
    played = table.do("maid/resolve-event", entry=previewed.seq, do="play")
    assert (table.seen(previewed, PLAYER), table.seen(put_off, PLAYER)) == (None, None)
    assert table.seen(played, OTHER).text == f"It happens now, for Odile: {row(table, WORLD, 1)}"
    with pytest.raises(Refusal, match="Undo that one first"):
        table.do("undo", entry=previewed.seq)


def test_nor_of_one_that_is_dropped(table, previewed):
    assert (
        table.seen(table.do("maid/resolve-event", entry=previewed.seq, do="drop"), PLAYER) is None
    )


def test_a_previewed_event_can_be_handed_to_a_player(table, previewed):
    handed = table.do("maid/resolve-event", entry=previewed.seq, do="delegate")
    told = table.do("maid/describe-event", by=PLAYER, entry=previewed.seq, text="Fans!")
    assert row(table, WORLD, 1) in table.seen(handed, OTHER).text
    assert table.seen(told, OTHER).text == "Fans!"


def test_playing_a_previewed_event_gives_away_no_other_secret(table, odile, previewed):
    secret = table.do("maid/event", kind="random", preview=True, audience="gm", dice=[1])
    assert table.seen(table.do("maid/resolve-event", entry=secret.seq, do="play"), PLAYER) is None
    table.edit(odile, hidden=True)
    assert table.seen(table.do("maid/resolve-event", entry=previewed.seq, do="play"), OTHER) is None


def test_only_the_gm_previews(table, odile):
    with pytest.raises(Forbidden, match="read an event first"):
        table.do("maid/event", by=PLAYER, kind="random", preview=True, dice=None)


@pytest.mark.parametrize("do", ["defer", "drop"])
def test_what_is_not_played_is_not_told_again(table, bought, do):
    assert row(table, WORLD, 1) not in table.do("maid/resolve-event", entry=bought, do=do).text


def test_undo_refunds_an_event_and_ends_its_wait(table, odile, bought):
    table.do("undo", entry=bought)
    assert (table[odile].favor, table.prompts()) == (4, [])


def test_only_an_event_can_be_resolved(table):
    with pytest.raises(Refusal, match="not that kind"):
        table.do("maid/resolve-event", entry=1, do="play")


@pytest.mark.parametrize(
    ("typed", "world"),
    [("old_west", "old west"), ("Old-Edo", "old Edo"), ("post apocalyptic", "post-apocalyptic")],
)
def test_a_world_is_known_however_its_words_are_joined(table, typed, world):
    table.edit(table.play().one(Mansion).id, world=typed)
    result = table.do("maid/event", kind="random", dice=[1]).result
    assert result["text"] == row(table, f"Random events: {world}", 1)


@pytest.mark.parametrize("draw", [[], [1]])
def test_a_draw_among_one_may_have_its_die_typed(table, odile, draw):
    assert table.do("maid/event", kind="random", dice=[1, *draw]).result["character"] == odile
    assert table.do("maid/inhabitant", dice=draw).result["character"] == odile
    with pytest.raises(Invalid, match="can't show 2"):
        table.do("maid/inhabitant", dice=[2])
