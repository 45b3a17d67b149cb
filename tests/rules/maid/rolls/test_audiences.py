"""A contest, a helped check, a seduction or an event keeps its audience and its scene."""

import pytest

from rules import engine
from rules.errors import Problem, Refusal, Unknown
from rules.fields import Options
from rules.maid.rolls.group_roll import GatheringId
from tests.rules.maid.house import House, item, roller
from tests.rules.table import OTHER, PLAYER, SPECTATOR

KINDS = ("maid/contest", "maid/check", "maid/seduce")


@pytest.fixture
def house():
    return House(romance=True)


def maids(house):
    tea = [item("Tea")]
    return (
        house.willing(of=PLAYER, cunning=3, favor=9, items=[item("Mop")]),
        house.willing(name="Bryony", of=OTHER, luck=3, favor=9, items=tea),
    )


def begin(house, kind, odile, bryony, **more):
    """Odile's player begins it, and it waits for Bryony's. Returns its entry, and her answer."""
    first, second = roller(odile, "cunning"), roller(bryony)
    body = {
        "maid/contest": {"sides": [[first], [second]]},
        "maid/check": first | {"helpers": [second], "target": 8},
        "maid/seduce": {"seducer": first, "target": second},
    }[kind]
    begun = house.do(kind, by=PLAYER, dice=[4], **body | more)
    if kind == "maid/seduce":
        house.do("approve", entry=begun.seq, yes=True)
    return begun, roller(bryony, "luck", contest=begun.result["contest"])


def readers(house, entry):
    seen = {by: house.seen(entry, by) for by in (PLAYER, OTHER, SPECTATOR)}
    return [by for by, view in seen.items() if view and view.whole]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("begun_for", "asked"), [("everyone", "gm"), ("everyone", "blind"), ("gm", "blind")]
)
def test_an_answer_cannot_hide_it_from_the_others(house, kind, begun_for, asked):
    _begun, answer = begin(house, kind, *maids(house), audience=begun_for)
    with pytest.raises(Refusal, match="can't be hidden") as refusal:
        house.do("maid/answer", by=OTHER, dice=[1], audience=asked, **answer)
    assert list(refusal.value.fields) == ["audience"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("asked", [{}, {"audience": "everyone"}, {"audience": "gm"}])
def test_a_secret_one_stays_with_all_who_are_in_it(house, kind, asked):
    begun, answer = begin(house, kind, *maids(house), audience="gm")
    assert house.prompts(OTHER)[0].text.endswith("Only those in it and the GM see it.")
    house.do("maid/answer", by=OTHER, dice=[1], **answer | asked)
    for entry in house.store.log[begun.seq - 1 :]:
        assert readers(house, entry) == [PLAYER, OTHER]


def test_the_gm_cannot_have_a_public_contest_answered_blind(house):
    odile, bryony = maids(house)
    _begun, answer = begin(house, "maid/contest", odile, bryony)
    house.do(
        "request-roll", characters=[bryony], action="maid/answer", params={"audience": "blind"}
    )
    with house.refuses("can't be hidden"):
        house.do("maid/answer", by=OTHER, dice=[1], **answer)


@pytest.mark.parametrize(("asked", "read_by"), [("gm", [PLAYER, OTHER]), ("blind", [])])
def test_a_requested_check_keeps_its_secrecy_through_its_helper(house, asked, read_by):
    odile, bryony = maids(house)
    wanted = {"attribute": "cunning", "audience": asked}
    house.do("request-roll", characters=[odile], action="maid/check", params=wanted)
    begun, answer = begin(house, "maid/check", odile, bryony)
    rolled = house.do("maid/answer", by=OTHER, dice=[1], **answer)
    assert [readers(house, begun), readers(house, rolled)] == [read_by] * 2


def test_a_secret_check_that_the_gm_rolls_as_asked_is_still_its_players(house):
    odile, _bryony = maids(house)
    house.do("request-roll", characters=[odile], action="maid/check", params={"audience": "gm"})
    assert readers(house, house.do("maid/check", dice=[1], **roller(odile, "luck"))) == [PLAYER]


def all_that_players_get(house, contest, odile, bryony):
    """Entries, prompts, choices, and what comes of trying each way on."""
    choices = next(each for each in GatheringId.__metadata__ if isinstance(each, Options))
    for by, own, other, loot in ((PLAYER, odile, bryony, "Tea"), (OTHER, bryony, odile, "Mop")):
        yield [house.seen(entry, by) for entry in house.store.log], house.prompts(by)
        yield list(choices.find(house.play(by), {}))
        for name, body in (
            ("maid/settle", {"contest": contest, "taker": own}),
            ("maid/answer", roller(own, "luck", contest=contest)),
            ("maid/item", {"character": own, "to": other, "item": loot, "do": "take"}),
        ):
            with pytest.raises(Problem) as refusal:
                house.do(name, by=by, **body)
            yield refusal.value.detail


def test_nothing_tells_a_player_how_a_blind_contest_fell():
    worlds = []
    for die in (1, 4, 6):  # Bryony loses, ties and wins.
        house = House(romance=True)
        odile, bryony = maids(house)
        _begun, answer = begin(house, "maid/contest", odile, bryony, audience="blind")
        assert house.prompts(OTHER)[0].text.endswith("It is blind: only the GM sees the outcome.")
        house.do("maid/answer", by=OTHER, dice=[die], **answer)
        assert len(house.prompts()) == (die != 4)
        worlds.append(list(all_that_players_get(house, answer["contest"], odile, bryony)))
    assert worlds[0] == worlds[1] == worlds[2]


def test_a_seduction_cannot_be_blind_since_the_sheets_show_its_bond(house):
    pair = maids(house)
    with house.refuses("can't be blind"):
        begin(house, "maid/seduce", *pair, audience="blind")


def test_an_outsider_does_not_know_of_a_secret_seduction(house):
    odile, bryony = maids(house)
    pair = {"seducer": roller(odile, "cunning"), "target": roller(house.willing("master", "Ash"))}
    begun = house.do("maid/seduce", by=PLAYER, dice=[1], audience="gm", **pair)
    stepping_in = roller(bryony, "luck", contest=begun.result["contest"])
    with house.refuses("no such contest", Unknown):
        house.do("maid/disrupt", by=OTHER, dice=[1], **stepping_in)


def test_a_contest_that_a_hidden_roller_made_secret_is_settled_in_secret(house):
    odile, _bryony = maids(house)
    ghost = house.hire("npc", "Ghost", hidden=True, luck=5)
    rolled = house.contest(roller(ghost, "luck"), roller(odile, "cunning"), dice=[6, 1])
    assert house.prompts(PLAYER) == []
    settled = house.do("maid/settle", contest=rolled.result["contest"], taker=odile)
    assert readers(house, settled) == []
    assert [change.line for change in house.seen(settled, PLAYER).changes] == ["Stress 0 → 10"]


def test_two_hidden_maids_both_see_their_contest_decided(house):
    pair = {by: house.hire(name=by.name.upper(), of=by, hidden=True) for by in (PLAYER, OTHER)}
    contest = house.contest(*map(roller, pair.values())).result["contest"]
    for by, maid in pair.items():
        entry = house.do("maid/answer", by=by, dice=[1], **roller(maid, "luck", contest=contest))
    assert readers(house, entry) == [PLAYER, OTHER]
    assert ("PLAYER" in entry.text, "OTHER" in entry.text) == (False, False)


def test_spoils_are_taken_as_secretly_as_they_were_won(house):
    odile, bryony = maids(house)
    _begun, answer = begin(house, "maid/contest", odile, bryony, audience="gm")
    house.do("maid/answer", by=OTHER, dice=[1], **answer)
    taken = house.do("maid/item", by=PLAYER, character=odile, to=bryony, item="Tea", do="take")
    assert readers(house, taken) == [PLAYER, OTHER]


def test_a_contest_in_a_hidden_scene_is_the_gms(house):
    odile, _bryony = maids(house)
    cook, groom = house.hire("npc", "Cook"), house.hire("npc", "Groom")
    attic = house.do("start-scene", name="Attic", hidden=True).result["scene"]
    with house.refuses("while it is hidden"):
        house.contest(roller(cook), roller(odile), scene=attic)
    contest = house.contest(roller(cook), roller(groom), scene=attic).result["contest"]
    answered = house.do("maid/answer", dice=[1], **roller(cook, "luck", contest=contest))
    assert readers(house, answered) == []


def test_a_boost_on_a_blind_roll_shows_its_price_and_no_more(house):
    odile, _bryony = maids(house)
    boosted = roller(odile, "cunning", boost_die=1)
    rolled = house.do("maid/check", by=PLAYER, dice=[2, 6], audience="blind", **boosted)
    seen = house.seen(rolled, PLAYER)
    assert ([c.line for c in seen.changes], seen.rolls, seen.result) == (["Favor 9 → 7"], [], {})


def test_an_award_to_a_maid_and_a_hidden_one_shows_her_own_share(house):
    odile, _bryony = maids(house)
    spy = house.hire(name="Spy", hidden=True)
    award = house.do("maid/favor", characters=[odile, spy], reason="service", dice=[3, 5])
    seen = house.seen(award, PLAYER)
    assert [change.line for change in seen.changes] == ["Favor 9 → 12"]
    assert not any(secret in seen.model_dump_json() for secret in ("Spy", f'"{spy}"'))
    assert house.seen(award, OTHER) is None


@pytest.mark.parametrize("more", [{}, {"amount": "-1"}, {"reason": "intimacy"}])
def test_an_unfinished_award_knows_who_would_see_it(house, more):
    odile, _bryony = maids(house)
    spy, ghost = house.hire(name="Spy", hidden=True), house.hire("npc", "Ghost", hidden=True)

    def audience(*ticked):
        body = {"characters": list(ticked), **more}
        return engine.foresee(house.play(), house.game.action("maid/favor"), body).audience

    assert [audience(odile, spy), audience(ghost, spy)] == ["gm", "gm"]
    assert audience(odile, ghost) == "everyone"  # The form leaves an NPC out.


def start_scene(house, name):
    return house.do("start-scene", name=name).result["scene"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_answer_lands_in_the_scene_where_it_began(house, kind):
    pair, kitchen = maids(house), start_scene(house, "Kitchen")
    _begun, answer = begin(house, kind, *pair)
    start_scene(house, "Garden")
    assert house.do("maid/answer", by=OTHER, dice=[1], **answer).scene == kitchen
    for prompt in house.prompts(OTHER):
        settle = prompt.answers[0]
        assert house.do(settle.action, by=OTHER, **settle.params).scene == kitchen


@pytest.mark.parametrize("preview", [False, True])
@pytest.mark.parametrize("put_off", [False, True])
def test_an_event_stays_in_its_scene_unless_it_is_put_off(house, preview, put_off):
    odile, kitchen = house.hire(of=PLAYER), start_scene(house, "Kitchen")
    event = house.do("maid/event", kind="normal", target=odile, preview=preview, dice=None).seq
    if put_off:
        house.do("maid/resolve-event", entry=event, do="defer")
    garden = start_scene(house, "Garden")
    handed = house.do("maid/resolve-event", entry=event, do="delegate")
    start_scene(house, "Cellar")
    told = house.do("maid/describe-event", by=PLAYER, entry=event, text="Soup everywhere.")
    assert {handed.scene, told.scene} == {garden if put_off else kitchen}


def test_an_event_that_is_to_be_told_in_the_open_is_not_handed_over_in_secret(house):
    house.hire(of=PLAYER)
    event = house.do("maid/event", kind="normal", preview=True, dice=None).seq
    with house.refuses("can't be secret"):
        house.do("maid/resolve-event", entry=event, do="delegate", audience="gm")
