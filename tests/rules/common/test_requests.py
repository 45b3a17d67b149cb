"""A request for a roll carries its numbers, its scene and its audience."""

from fractions import Fraction

import pytest

from rules.errors import Invalid, Refusal
from rules.games import GAMES
from rules.log import Audience
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR, Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


@pytest.fixture
def odile(table):
    return table.character("maid", by=PLAYER, attributes={"skill": 3})


def ask(table, odile, audience="everyone", **more):
    params = {"attribute": "skill", "target": 8, "audience": audience}
    return table.do("request-roll", characters=[odile], action="maid/check", params=params, **more)


def roll(table, odile, by=PLAYER, **body):
    return table.do("maid/check", by=by, dice=[3], character=odile, **{"attribute": "skill"} | body)


@pytest.mark.parametrize("body", [{}, {"target": 8}, {"audience": "everyone"}, {"audience": "gm"}])
def test_a_roll_asked_for_blind_is_blind_by_any_button(table, odile, body):
    ask(table, odile, "blind")
    assert "blind" in table.prompts(PLAYER)[0].text
    rolled = roll(table, odile, **body)
    assert (rolled.audience, rolled.result["target"]) == (Audience.BLIND, 8)
    assert (table.seen(rolled, PLAYER).rolls, table.seen(rolled, OTHER)) == ([], None)
    assert table.prompts(PLAYER) == []


@pytest.mark.parametrize("audience", ["gm", "blind"])
def test_a_request_for_a_secret_roll_is_for_its_rollers_and_the_gms(table, odile, audience):
    asked = ask(table, odile, audience, note="The soup")
    assert table.seen(asked, PLAYER).note == "The soup"
    assert [table.seen(asked, each) for each in (OTHER, SPECTATOR)] == [None, None]
    assert table.seen(table.do("cancel-request", entry=asked.seq), OTHER) is None


def test_a_secret_request_asks_for_a_secret_roll(table, odile):
    table.do("request-roll", characters=[odile], action="maid/check", audience="gm")
    assert roll(table, odile).audience is Audience.GM


def test_a_secret_roll_that_the_gm_makes_for_her_still_reaches_her(table, odile):
    ask(table, odile, "gm")
    rolled = roll(table, odile, by=GM)
    assert (table.seen(rolled, PLAYER).whole, table.seen(rolled, OTHER)) == (True, None)


def test_a_roll_from_the_sheet_takes_the_target_and_closes_the_request(table, odile):
    ask(table, odile)
    odds = table.odds("maid/check", by=PLAYER, character=odile, attribute="skill")
    assert odds.chance == Fraction(2, 3)
    assert roll(table, odile).result["success"] is True
    assert table.prompts(PLAYER) == []


def test_a_d20_check_from_the_sheet_takes_the_dc():
    table = Table(GAMES["d20"])
    maren = table.character("adventurer", by=PLAYER)
    params = {"skill": "combat", "dc": 14}
    table.do("request-roll", characters=[maren], action="d20/check", params=params)
    rolled = table.do("d20/check", by=PLAYER, dice=[9], character=maren, skill="combat")
    assert (rolled.result["dc"], table.prompts(PLAYER)) == (14, [])


@pytest.mark.parametrize("other", [{"attribute": "luck"}, {"target": 4}])
def test_another_roll_is_not_the_answer(table, odile, other):
    ask(table, odile, "blind")
    assert roll(table, odile, **other).audience is Audience.EVERYONE
    assert len(table.prompts(PLAYER)) == 1


def test_each_prompt_answers_its_own_request(table, odile):
    ask(table, odile, "blind")
    ask(table, odile)
    public = table.prompts(PLAYER)[1].answers[0]
    assert table.do(public.action, by=PLAYER, dice=[3], **public.params).audience == "everyone"
    assert ["blind" in prompt.text for prompt in table.prompts(PLAYER)] == [True]


def test_the_answer_lands_in_the_scene_where_it_was_asked(table, odile):
    kitchen = table.do("start-scene", name="The kitchen").result["scene"]
    ask(table, odile)
    table.do("start-scene", name="The attic")
    assert roll(table, odile).scene == kitchen


def test_a_deadline_that_has_passed_is_refused(table, odile):
    with pytest.raises(Invalid, match="already passed") as refused:
        ask(table, odile, due="2029-12-31T23:59:00Z")
    assert list(refused.value.fields) == ["due"]


def test_nobody_is_asked_to_roll_in_a_hidden_scene(table, odile):
    vault = table.create("scene", name="The vault", hidden=True)
    with pytest.raises(Refusal, match="while it is hidden"):
        ask(table, odile, scene=vault)
