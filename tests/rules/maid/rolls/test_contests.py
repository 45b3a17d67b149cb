import pytest

from rules.errors import Forbidden, Invalid, Unknown
from tests.rules.maid.house import roller
from tests.rules.table import GM, OTHER, PLAYER, SPECTATOR


def outcome(entry):
    return tuple(entry.result[name] for name in ("state", "powers", "winner"))


def labels(prompt):
    return [answer.label for answer in prompt.answers]


def test_a_contest_answered_hours_apart(house, odile, bryony):
    begun = house.contest(roller(odile, "athletics"), roller(bryony), by=PLAYER, dice=[5])
    contest = begun.result["contest"]
    assert outcome(begun) == ("waiting", None, None)
    assert (begun.rolls, house.seen(begun, OTHER).changes) == ([], [])
    assert house.prompts(PLAYER) == []
    assert labels(*house.prompts(OTHER)) == ["Answer", "Give in"]

    house.wait(hours=9)
    rolled = house.do(
        "maid/answer", by=OTHER, dice=[4], contest=contest, **roller(bryony, "cunning")
    )
    assert outcome(rolled) == ("rolled", [15, 8], 0)
    assert labels(*house.prompts(OTHER)) == ["Bryony takes 7 Stress", "Give in"]

    settled = house.do("maid/settle", by=OTHER, contest=contest, taker=bryony)
    assert (settled.result["stress"], settled.result["state"]) == (7, "settled")
    assert (house[bryony].stress, house.prompts()) == (7, [])
    with house.refuses("no loss to settle"):
        house.do("maid/settle", contest=contest, taker=bryony)


def test_dice_that_were_not_typed_are_rolled(house, odile, bryony):
    contest = house.contest(roller(odile, "skill"), roller(bryony), dice=None).result["contest"]
    rolled = house.do("maid/answer", dice=[4], contest=contest, **roller(bryony, "luck"))
    assert [roll.typed for roll in rolled.rolls] == [False, True]


@pytest.mark.parametrize(("taker", "stress"), [(0, 20), (1, 6)])
def test_one_member_takes_all_of_a_sides_stress(house, odile, bryony, hana, taker, stress):
    side = [roller(bryony, "will"), roller(hana, "luck")]
    rolled = house.contest(roller(odile, "skill"), side, dice=[5, 6, 2])
    assert outcome(rolled) == ("rolled", [20, 6], 0)
    assert "Bryony 20, Hana 6" in house.prompts(OTHER)[0].text
    contest, who = rolled.result["contest"], side[taker]["character"]
    with house.refuses("Only Hana's player", Forbidden):
        house.do("maid/settle", by=OTHER, contest=contest, taker=hana)
    with house.refuses("not on a side"):
        house.do("maid/settle", contest=contest, taker=odile)
    assert house.do("maid/settle", contest=contest, taker=who).result["stress"] == stress
    assert house[bryony].stress + house[hana].stress == stress


def test_a_boosted_attribute_divides_the_stress(house, odile, bryony):
    boosted = roller(bryony, "will", boost_attribute=2)
    contest = house.contest(roller(odile, "skill"), boosted, dice=[5, 1, 2, 1]).result["contest"]
    assert house[bryony].favor == 2
    assert house.do("maid/settle", contest=contest, taker=bryony).result["stress"] == 10


def test_a_tie_is_settled_at_once_but_lower_sides_still_lose(house, odile, bryony, hana):
    tied = roller(odile, "athletics"), roller(bryony, "luck")
    assert outcome(house.contest(*tied, dice=[4, 4])) == ("settled", [12, 12], None)
    rolled = house.contest(*tied, roller(hana, "luck"), dice=[4, 4, 1])
    assert outcome(rolled) == ("rolled", [12, 12, 3], None)
    assert labels(*house.prompts(PLAYER))[0] == "Hana takes 4 Stress"


def test_every_losing_side_settles(house, odile, bryony, hana):
    sides = roller(odile, "skill"), roller(bryony, "luck"), roller(hana, "luck")
    contest = house.contest(*sides, dice=[6, 1, 2]).result["contest"]
    states = [
        house.do("maid/settle", contest=contest, taker=t).result["state"] for t in (hana, bryony)
    ]
    assert states == ["rolled", "settled"]


def test_a_side_gives_in_only_when_all_its_players_agree(house, odile, bryony, hana):
    side = [roller(bryony, "luck"), roller(hana, "luck")]
    contest = house.contest(roller(odile, "skill"), side, dice=[6, 1, 1]).result["contest"]
    give_in = {"contest": contest, "give_in": True}
    assert house.do("maid/settle", by=OTHER, taker=bryony, **give_in).result["state"] == "rolled"
    with house.refuses("already agreed"):
        house.do("maid/settle", by=OTHER, taker=bryony, **give_in)
    assert house.do("maid/settle", by=PLAYER, taker=hana, **give_in).result["state"] == "settled"
    assert (house[bryony].stress, house[hana].stress) == (0, 0)


def test_the_gm_gives_in_for_a_whole_side(house, odile, bryony, hana):
    side = [roller(bryony, "luck"), roller(hana, "luck")]
    contest = house.contest(roller(odile, "skill"), side, dice=[6, 1, 1]).result["contest"]
    result = house.do("maid/settle", contest=contest, taker=hana, give_in=True).result
    assert (result["state"], result["stress"]) == ("settled", 0)


def test_an_emptied_side_concedes_and_nothing_is_paid(house, odile, bryony):
    begun = house.contest(roller(odile, "skill", boost_die=1), roller(bryony), dice=[6, 6])
    left = house.do("maid/answer", contest=begun.result["contest"], character=bryony, give_in=True)
    assert outcome(left) == ("settled", None, 0)
    assert (left.rolls, house[odile].favor) == ([], 5)


def test_the_rest_of_a_side_goes_on_when_one_withdraws(house, odile, bryony, hana):
    begun = house.contest(
        roller(odile, "skill"), [roller(bryony), roller(hana, "luck")], dice=[1, 2]
    )
    left = house.do("maid/answer", contest=begun.result["contest"], character=bryony, give_in=True)
    assert outcome(left) == ("rolled", [4, 6], 1)


def test_only_the_gm_calls_it_off(house, odile, bryony):
    contest = house.contest(roller(odile), roller(bryony)).result["contest"]
    with house.refuses("Only the GM", Forbidden):
        house.do("maid/cancel", by=PLAYER, contest=contest)
    assert house.do("maid/cancel", contest=contest).result["state"] == "cancelled"
    assert house.prompts() == []
    with house.refuses("no longer waiting"):
        house.do("maid/answer", contest=contest, **roller(odile, "skill"))
    with house.refuses("no such contest", Unknown):
        house.do("maid/cancel", contest=odile)


def test_what_a_player_may_not_start(house, odile, bryony):
    npc, mine = house.hire("npc", "Cook"), roller(odile, "skill")
    for sides, more, words, kind in [
        ((mine, roller(bryony, "luck")), {"dice": [1, 1]}, "Only Bryony's player", Forbidden),
        ((roller(npc), roller(bryony)), {}, "of your own", Forbidden),
        ((mine, roller(bryony)), {"ordered": True}, "Only the GM", Forbidden),
        ((mine, roller(bryony)), {"stress_to": npc}, "Only the GM", Forbidden),
        ((mine, roller(bryony, boost_die=1)), {}, "Pick an attribute", Invalid),
        ((mine, mine), {}, "only once", Invalid),
        ((mine,), {}, "at least 2", Invalid),
        ((mine, []), {}, "at least 1", Invalid),
        ((mine, roller(bryony)), {"dice": [1, 1]}, "Too many dice", Invalid),
    ]:
        with house.refuses(words, kind):
            house.contest(*sides, by=PLAYER, **more)


def test_an_answer_is_given_once_and_by_those_in_it(house, odile, bryony, hana):
    contest = house.contest(roller(odile, "skill"), roller(bryony), dice=[1]).result["contest"]
    with house.refuses("already answered"):
        house.do("maid/answer", contest=contest, **roller(odile, "luck"))
    with house.refuses("no part"):
        house.do("maid/answer", contest=contest, **roller(hana, "luck"))
    with house.refuses("Pick an attribute", Invalid):
        house.do("maid/answer", contest=contest, character=bryony)


@pytest.mark.parametrize(
    ("opponent", "ordered", "winner"),
    [
        ("maid", False, 1),
        ("master", False, 1),
        ("maid", True, 0),
        ("npc", False, 0),
        ("butler", False, 0),
    ],
)
def test_a_butler_defers_to_maids_and_the_master(house, opponent, ordered, winner):
    butler, other = house.hire("butler", "Crake", skill=2), house.hire(opponent, skill=1)
    sides = roller(butler, "skill"), roller(other, "skill")
    rolled = house.contest(*sides, dice=[6, 5], ordered=ordered)
    assert outcome(rolled) == ("rolled", [12, 5], winner)
    if winner:
        assert house.odds("maid/contest", sides=[[side] for side in sides]).chance == 0
        settled = house.do("maid/settle", contest=rolled.result["contest"], taker=butler)
        assert settled.result["stress"] == 2


def test_the_dice_decide_for_mixed_sides_and_for_three(house, odile, bryony, hana):
    butler = roller(house.hire("butler", "Crake", skill=9), "skill")
    maids = [roller(each, "luck") for each in (odile, bryony, hana)]
    assert house.contest([butler, maids[0]], maids[1], dice=[6, 1, 1]).result["winner"] == 0
    assert house.contest(butler, *maids[1:], dice=[6, 1, 1]).result["winner"] == 0


def test_a_maid_opposes_the_master_only_in_secret(house, odile):
    sides = roller(odile), roller(house.hire("master", "Ambrose"))
    with house.refuses("openly oppose"):
        house.contest(*sides, by=PLAYER)
    assert house.contest(*sides, by=PLAYER, in_secret=True).result["state"] == "waiting"
    assert house.contest(*sides, by=GM).result["state"] == "waiting"


def test_an_answer_that_no_longer_holds_is_asked_for_again(house, odile, bryony):
    begun = house.contest(roller(odile, "skill", boost_die=1), roller(bryony), dice=[1, 1])
    contest = begun.result["contest"]
    house.edit(odile, favor=0)
    late = house.do("maid/answer", dice=[2], contest=contest, **roller(bryony, "luck"))
    assert "Odile must answer afresh" in late.text
    again = house.do("maid/answer", dice=[3], contest=contest, **roller(odile, "skill"))
    assert outcome(again) == ("rolled", [12, 6], 0)


def test_a_deleted_roller_holds_nobody_up(house, odile, bryony, hana):
    contest = house.contest(roller(odile), [roller(bryony), roller(hana)]).result["contest"]
    house.delete(hana)
    house.do("maid/answer", dice=[1], contest=contest, **roller(odile, "skill"))
    rolled = house.do("maid/answer", dice=[1], contest=contest, **roller(bryony, "luck"))
    assert outcome(rolled) == ("rolled", [4, 3], 0)
    house.delete(bryony)
    assert labels(*house.prompts()) == ["Carry on", "Call it off"]
    assert outcome(house.do("maid/carry-on", contest=contest)) == ("settled", None, 0)
    assert house.prompts() == []


def test_the_gm_carries_on_without_the_last_roller_awaited(house, odile, bryony, hana):
    sides = roller(odile, "skill"), [roller(bryony, "luck"), roller(hana)]
    contest = house.contest(*sides, dice=[2, 1], audience="gm").result["contest"]
    with house.refuses("still waits for Hana"):
        house.do("maid/carry-on", contest=contest)
    house.delete(hana)
    with house.refuses("GM", Forbidden):
        house.do("maid/carry-on", by=PLAYER, contest=contest)
    rolled = house.do("maid/carry-on", contest=contest)
    assert outcome(rolled) == ("rolled", [8, 3], 0)
    assert house.seen(rolled, SPECTATOR) is None
    with house.refuses("still has a loss"):
        house.do("maid/carry-on", contest=contest)


def test_a_side_that_was_deleted_concedes(house, odile, bryony):
    contest = house.contest(roller(odile, "skill"), roller(bryony), dice=[2]).result["contest"]
    house.delete(bryony)
    assert outcome(house.do("maid/carry-on", contest=contest)) == ("settled", None, 0)
    with house.refuses("already over"):
        house.do("maid/carry-on", contest=contest)


def test_a_check_carries_on_without_its_helper(house, odile, bryony):
    check = roller(odile, "skill", helpers=[roller(bryony)], target=7)
    contest = house.do("maid/check", by=PLAYER, dice=[2], **check).result["contest"]
    house.delete(bryony)
    result = house.do("maid/carry-on", contest=contest).result
    assert (result["power"], result["success"]) == (8, True)


def test_a_side_can_give_in_once_its_holdout_is_deleted(house, odile, bryony, hana):
    sides = roller(odile, "skill"), [roller(bryony, "luck"), roller(hana, "luck")]
    contest = house.contest(*sides, dice=[6, 1, 1]).result["contest"]
    house.do("maid/settle", by=OTHER, contest=contest, taker=bryony, give_in=True)
    house.delete(hana)
    [prompt] = house.prompts(OTHER)
    assert labels(prompt) == ["Bryony takes 8 Stress", "Give in"]
    given_in = house.do("maid/settle", by=OTHER, **prompt.answers[1].params)
    assert given_in.result["state"] == "settled"


def test_a_hidden_opponent_is_never_named(house, odile):
    ghost = house.hire("npc", "Grey Gentleman", hidden=True, luck=1, spirit=0)
    begun = house.contest(roller(ghost, "luck"), roller(odile), dice=[1])
    contest = begun.result["contest"]
    assert house.seen(begun, PLAYER) is None
    [prompt] = house.prompts(PLAYER)
    answer = roller(odile, "skill", contest=contest)
    odds = house.odds("maid/answer", by=PLAYER, **answer)
    rolled = house.seen(house.do("maid/answer", by=PLAYER, dice=[6], **answer), PLAYER)
    assert (odds.chance, rolled.result["winner"]) == (None, 1)
    for shown in (prompt, odds, rolled):
        assert "Grey" not in shown.model_dump_json()
        assert f'"{ghost}"' not in shown.model_dump_json()


def test_players_see_the_outcome_when_a_hidden_roller_answers_last(house, odile):
    ghost = house.hire("npc", "Grey Gentleman", hidden=True, luck=1, spirit=0)
    contest = house.contest(roller(odile, "skill"), roller(ghost), dice=[6]).result["contest"]
    rolled = house.do("maid/answer", dice=[1], **roller(ghost, "luck", contest=contest))
    settled = house.do("maid/settle", contest=contest, taker=ghost)
    assert house.seen(rolled, PLAYER).result["winner"] == 0
    for entry in (rolled, settled):
        shown = house.seen(entry, PLAYER).model_dump_json()
        assert "Someone unseen" in shown
        assert "Grey" not in shown
        assert f'"{ghost}"' not in shown


def test_a_hidden_rollers_answer_is_secret_if_no_player_is_in_it(house):
    ghost, cook = house.hire("npc", "Ghost", hidden=True), house.hire("npc", "Cook")
    contest = house.contest(roller(cook, "skill"), roller(ghost), dice=[6]).result["contest"]
    rolled = house.do("maid/answer", dice=[1], **roller(ghost, "luck", contest=contest))
    assert house.seen(rolled, PLAYER) is None


def test_an_opening_and_its_prompts_name_everyone_once(house, odile, bryony, hana):
    def words(*sides, **more):
        begun = house.contest(*sides, dice=None, **more)
        return [begun.text, *(each.text for each in house.prompts() if each.entry == begun.seq)]

    assert words(roller(bryony, "luck", boost_die=1), roller(odile), in_secret=True) == [
        "Bryony (Luck, boosted) challenges Odile, in secret. Waiting for an answer.",
        "Bryony challenges Odile, in secret. Pick an attribute.",
    ]
    assert words([roller(odile), roller(hana, "luck")], roller(bryony)) == [
        "Odile and Hana (Luck) challenge Bryony. Waiting for 2 answers.",
        "Odile faces Bryony, with help from Hana. Pick an attribute.",
        "Bryony faces Odile and Hana. Pick an attribute.",
    ]
    assert words(roller(odile, "skill"), roller(hana, "luck"), roller(bryony))[0] == (
        "A contest: Odile (Skill) against Hana (Luck) against Bryony. Waiting for an answer."
    )
    helped = house.do(
        "maid/check", dice=[1], target=8, **roller(odile, "skill", helpers=[roller(hana)])
    )
    assert [helped.text, house.prompts()[-1].text] == [
        "A check by Odile (Skill) and Hana, to beat 8. Waiting for an answer.",
        "Odile asks Hana for help with a check, to beat 8. Pick an attribute.",
    ]


def test_a_secret_contest_stays_among_those_in_it(house, odile, bryony):
    begun = house.contest(
        roller(odile, "skill"), roller(bryony), by=PLAYER, dice=[1], audience="gm"
    )
    answer = roller(bryony, "luck", contest=begun.result["contest"])
    for entry in (begun, house.do("maid/answer", by=OTHER, dice=[1], **answer)):
        assert [bool(house.seen(entry, by)) for by in (PLAYER, OTHER, SPECTATOR)] == [1, 1, 0]


def test_the_gms_secret_rolls_stay_secret_from_the_characters_players(house, odile, bryony):
    check = house.do("maid/check", dice=[1], audience="gm", **roller(odile, "skill"))
    sides = roller(odile, "skill"), roller(bryony, "luck")
    contest = house.contest(*sides, dice=[6, 1], audience="gm")
    assert [house.seen(entry, by) for entry in (check, contest) for by in (PLAYER, OTHER)] == [
        None
    ] * 4
    assert (house.prompts(OTHER), len(house.prompts())) == ([], 1)


def test_a_prompt_says_what_it_is_about_and_the_roll_is_in_everyones_history(house, odile, bryony):
    begun = house.contest(roller(odile, "skill"), roller(bryony), dice=[1], note="Best scone")
    assert (
        house.prompts(OTHER)[0].text == "Odile challenges Bryony. Pick an attribute. “Best scone”"
    )
    answer = roller(bryony, "luck", contest=begun.result["contest"])
    assert f"character:{odile}" in house.do("maid/answer", dice=[1], **answer).about


def test_undoing_the_last_answer_makes_it_wait_again(house, odile, bryony):
    contest = house.contest(roller(odile, "skill"), roller(bryony), dice=[1]).result["contest"]
    boosted = roller(bryony, "luck", boost_die=1)
    house.do("undo", entry=house.do("maid/answer", dice=[6, 1], contest=contest, **boosted).seq)
    assert house[bryony].favor == 5
    assert labels(*house.prompts(OTHER)) == ["Answer", "Give in"]
