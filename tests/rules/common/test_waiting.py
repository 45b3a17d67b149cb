"""Requested rolls, and actions that wait for the GM's yes."""

import pytest

from rules.errors import Forbidden, Invalid, Refusal
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR, Table


@pytest.fixture
def table():
    return Table(GAMES["neko"])


@pytest.fixture
def hero(table):
    return table.character("hero", "Noor", owner=PLAYER.id)


def ask(table, *characters, **params):
    return table.do("request-roll", characters=list(characters), action="neko/roll", params=params)


def test_each_player_gets_a_prompt_that_their_roll_closes(table, hero):
    theirs = table.character("hero", "Teo", owner=OTHER.id)
    asked = ask(table, hero, theirs, attribute="Yes!", needed=2)
    assert asked.text == "The GM asks Noor and Teo: Roll Yes!, needing 2"
    assert [len(table.prompts(who)) for who in (GM, PLAYER, OTHER, SPECTATOR)] == [2, 1, 1, 0]

    table.do("neko/roll", by=PLAYER, character=hero, attribute="hmm", dice=[1])
    [answer] = table.prompts(PLAYER)[0].answers
    assert answer.complete
    table.do(answer.action, by=PLAYER, dice=[1], **answer.params)
    assert [prompt.character for prompt in table.prompts(GM)] == [theirs]


def test_one_roll_answers_one_request(table, hero):
    ask(table, hero)
    second = ask(table, hero)
    assert not table.prompts(PLAYER)[0].answers[0].complete
    table.do("neko/roll", by=PLAYER, character=hero, attribute="hmm", dice=[1])
    assert [prompt.entry for prompt in table.prompts(PLAYER)] == [second.seq]


def test_the_gm_can_ask_for_a_blind_roll_and_take_it_back(table, hero):
    asked = ask(table, hero, attribute="yes", audience="blind")
    assert table.prompts(PLAYER)[0].answers[0].params["audience"] == "blind"
    table.do("cancel-request", entry=asked.seq)
    assert table.prompts(PLAYER) == []


@pytest.mark.parametrize(
    ("action", "params", "field"),
    [
        ("undo", {}, "action"),
        ("nope", {}, "action"),
        ("roll", {"expression": "d"}, "params.expression"),
    ],
)
def test_a_request_that_could_never_be_answered_is_refused(table, hero, action, params, field):
    with pytest.raises(Invalid) as refused:
        table.do("request-roll", characters=[hero], action=action, params=params)
    assert list(refused.value.fields) == [field]


def test_an_offered_character_goes_to_the_first_who_claims_it(table):
    hero = table.character("hero", offered=True)
    table.do("claim", by=PLAYER, character=hero)
    assert (table[hero].owner, table[hero].offered) == (PLAYER.id, False)
    with pytest.raises(Refusal, match="not on offer"):
        table.do("claim", by=OTHER, character=hero)


@pytest.mark.parametrize(("yes", "owner"), [(True, PLAYER.id), (False, GM.id)])
def test_any_other_claim_waits_for_the_gm(table, yes, owner):
    hero = table.character("hero")
    asked = table.do("claim", by=PLAYER, character=hero)
    assert (asked.result["state"], table[hero].owner) == ("waiting", GM.id)
    assert [(prompt.kind, prompt.entry) for prompt in table.prompts(GM)] == [
        ("approval", asked.seq)
    ]
    with pytest.raises(Forbidden):
        table.do("approve", by=PLAYER, entry=asked.seq, yes=True)

    table.do("approve", entry=asked.seq, yes=yes)
    assert (table[hero].owner, table.prompts(GM)) == (owner, [])
    with pytest.raises(Refusal, match="not waiting"):
        table.do("approve", entry=asked.seq, yes=True)
