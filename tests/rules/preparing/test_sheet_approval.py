import pytest

from rules.errors import Problem
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, Table

NOT_YET = "can't act until the GM approves"


@pytest.fixture
def table():
    return Table(GAMES["maid"], approve_characters=True, lock_numbers=True)


@pytest.fixture
def odile(table):
    return table.character("maid", by=PLAYER)


def asked(table, who):
    return [(p.waits_on, p.optional, [a.label for a in p.answers]) for p in table.prompts(who)]


def check(table, character):
    return table.do("maid/check", by=PLAYER, character=character, attribute="luck", dice=[1])


@pytest.mark.parametrize("game", GAMES)
def test_a_new_sheet_acts_only_once_it_is_approved(game):
    table = Table(GAMES[game], approve_characters=True)
    kind = next(key for key, sheet in table.game.kinds.items() if sheet.for_players)
    numbers = table.game.kinds[kind].at_random(table.play().dice)
    hers = table.character(kind, by=PLAYER, **{k: v for k, v in numbers.items() if k != "name"})
    table.edit(hers, by=PLAYER, description="Tall")
    with pytest.raises(Problem, match=NOT_YET):
        table.do("post", by=PLAYER, character=hers, text="Hello")
    table.do("post", by=PLAYER, text="Is she all right?")
    approval = table.do("approve-character", character=hers)
    assert table.prompts() == table.prompts(PLAYER) == []
    table.do("post", by=PLAYER, character=hers, text="Hello")
    table.do("undo", entry=approval.seq)
    with pytest.raises(Problem, match=NOT_YET):
        table.do("roll", by=PLAYER, character=hers, expression="d6", dice=[1])


def test_it_goes_back_and_forth(table, odile):
    assert asked(table, GM) == [(None, False, ["Approve", "Send back", "Comment"])]
    assert asked(table, PLAYER) == [(PLAYER.id, True, ["Comment"])]
    with pytest.raises(Problem, match="already with the GM"):
        table.do("resubmit-character", by=PLAYER, character=odile)

    sent = table.do("send-back-character", character=odile, text="Less Luck, please.")
    assert asked(table, PLAYER) == [(PLAYER.id, False, ["It is ready", "Comment"])]
    assert table.prompts(PLAYER)[0].text.endswith("gm: “Less Luck, please.”")
    assert (table.seen(sent, OTHER), table.prompts(OTHER)) == (None, [])

    table.edit(odile, by=PLAYER, attributes={"luck": 1})
    table.do("comment-on-character", by=PLAYER, character=odile, text="Like so?")
    table.do("resubmit-character", by=PLAYER, character=odile)
    [prompt] = table.prompts()
    assert (prompt.waits_on, prompt.text.endswith("player: “Like so?”")) == (None, True)
    table.do("approve-character", character=odile)
    with pytest.raises(Problem, match="Numbers are locked"):
        table.edit(odile, by=PLAYER, attributes={"luck": 4})
    with pytest.raises(Problem, match="is not waiting for approval"):
        table.do("approve-character", character=odile)


def test_only_the_gm_approves_and_only_its_player_comments(table, odile):
    with pytest.raises(Problem, match="Only the GM"):
        table.do("approve-character", by=PLAYER, character=odile)
    with pytest.raises(Problem, match="Only Odile's player"):
        table.do("comment-on-character", by=OTHER, character=odile, text="Hm.")


def test_a_new_player_does_not_read_the_last_ones_comments(table, odile):
    table.do("send-back-character", character=odile, text="Between us.")
    table.edit(odile, owner=OTHER.id)
    assert table.prompts(OTHER)[0].text == "The GM has sent Odile back for changes."


def test_a_rolled_sheet_waits_too_and_can_be_rerolled(table):
    rolled = table.do("maid/generate", by=PLAYER, kind="maid", dice=None)
    assert rolled.text.endswith("New sheets wait for the GM's approval.")
    hers = rolled.speaker.id
    table.do("maid/reroll", by=PLAYER, character=hers, part="roots", dice=None)
    with pytest.raises(Problem, match=NOT_YET):
        check(table, hers)


def test_she_cannot_help_another_either(table, odile):
    hana = table.character("maid", "Hana", owner=PLAYER.id)
    helped = {"attribute": "luck", "helpers": [{"character": odile, "attribute": "luck"}]}
    with pytest.raises(Problem, match=f"Odile {NOT_YET}"):
        table.do("maid/check", by=PLAYER, character=hana, dice=None, **helped)
    assert check(table, hana).rolls


def test_nothing_waits_with_the_setting_off_or_the_sheet_gone(table, odile):
    table.delete(table.character("maid", "Hana", by=PLAYER), by=PLAYER)
    assert [each.character for each in table.prompts()] == [odile]
    table.edit("campaign", settings={"approve_characters": False})
    assert table.prompts() == []
    assert check(table, odile).rolls
