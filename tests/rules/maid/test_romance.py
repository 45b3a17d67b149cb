from fractions import Fraction

import pytest

from rules.errors import Forbidden, Invalid
from tests.rules.maid.house import roller
from tests.rules.table import GM, OTHER, PLAYER


@pytest.fixture
def house(romantic):
    return romantic


@pytest.fixture
def odile(house):
    return house.willing(of=PLAYER, affection=3, skill=1, favor=20, types=["Cool", "Sly"])


@pytest.fixture
def bryony(house):
    return house.willing(name="Bryony", of=OTHER, will=3, skill=4, favor=20)


@pytest.fixture
def master(house):
    return house.willing("master", "Ambrose", will=2)


def seduce(house, seducer, target, /, *dice, **more):
    pair = {"seducer": roller(seducer, "affection"), "target": roller(target, "will")}
    return house.do("maid/seduce", dice=dice, **pair | more)


def award(house, characters, giver, by=GM, dice=(), **body):
    """`by` is both this action's parameter and the table's word for who acts."""
    body |= {"characters": characters, "by": giver, "dice": list(dice)}
    return house.run(house.game.action("maid/favor"), body, by)


def test_it_needs_the_setting_and_each_players_own_consent(house, odile, bryony):
    hana, pet = house.hire(name="Hana", of=OTHER), house.hire("pet")
    with house.refuses("own player", Forbidden):
        house.edit(hana, romance=True)
    with house.refuses("own player", Forbidden):
        house.hire(of=OTHER, romance=True)
    with house.refuses("never involves a pet", Invalid):
        house.edit(pet, romance=True)
    with house.refuses("Hana's player has not opted in"):
        seduce(house, odile, hana)
    house.edit("campaign", settings={"romance": False})
    with house.refuses("Romance is off"):
        seduce(house, odile, bryony)


def test_withdrawing_ends_every_bond_and_every_attempt(house, odile, bryony, master):
    house.bond(odile, bryony)
    house.bond(bryony, odile)
    house.bond(odile, master)
    waiting = seduce(house, bryony, master, 1, target=roller(master)).result["contest"]
    house.edit(bryony, by=OTHER, romance=False)
    assert [house[each].seduced_by for each in (odile, bryony, master)] == [[], [], [odile]]
    assert house.prompts() == []
    with house.refuses("no longer waiting"):
        house.do("maid/answer", dice=[1], contest=waiting, **roller(master, "will"))


def test_the_gm_cannot_undo_a_withdrawal(house, odile):
    withdrawn = house.edit(odile, by=PLAYER, romance=False)
    with house.refuses("own player", Forbidden):
        house.do("undo", entry=withdrawn.seq)


def test_a_new_player_decides_afresh(house, odile):
    house.edit(odile, owner=OTHER.id)
    offered = house.willing(name="Hana", offered=True)
    house.do("claim", by=PLAYER, character=offered)
    assert (house[odile].romance, house[offered].romance) == (False, False)


@pytest.mark.parametrize(
    ("dice", "success", "stress"), [((4, 3), True, 0), ((3, 3), False, 0), ((2, 5), False, 5)]
)
def test_higher_tied_and_lower(house, odile, bryony, dice, success, stress):
    result = seduce(house, odile, bryony, *dice).result
    assert (result["state"], result["success"]) == ("settled", success)
    assert house[bryony].seduced_by == [odile] * success
    assert (house[odile].stress, house[odile].favor, house[bryony].stress) == (stress, 20, 0)


def test_failing_with_the_master_a_second_time(house, odile, master):
    seduce(house, odile, master, 2, 3, 1, 1)  # A tie.
    assert (house[odile].stress, house[odile].favor) == (0, 18)
    assert seduce(house, odile, master, 2, 5, 3, 4).result["powers"] == [3, 10]
    assert (house[odile].stress, house[odile].favor) == (3, 11)


def test_his_favourite_type_keeps_the_higher_of_two(house, odile, master):
    house.edit(master, favorite_type="sly")
    pair = {"seducer": roller(odile, "affection"), "target": roller(master, "will")}
    faces = range(1, 7)
    wins = sum(max(a, b) * 3 > his * 2 for a in faces for b in faces for his in faces)
    assert house.odds("maid/seduce", **pair).chance == Fraction(wins, 216)
    assert seduce(house, odile, master, 1, 5, 6).result["powers"] == [15, 12]
    assert house[odile].favor == 20


def test_the_order_of_typed_dice_with_everyone_involved(house, odile, bryony, master):
    butler = house.willing("butler", "Crake", affection=2, favor=30)
    others = {"backers": [odile], "disruptors": [roller(bryony, "skill")]}
    entry = seduce(house, butler, master, 6, 2, 1, 3, 1, 1, 1, 1, 5, 5, **others)
    assert entry.result["powers"] == [(2 + 1) * 2, 2 + 12]
    assert (house[odile].favor, house[butler].favor, house[butler].stress) == (14, 16, 7)


@pytest.mark.parametrize(("kind", "count"), [("maid", 2), ("master", 4), ("npc", 0), ("butler", 0)])
def test_a_butler_pays_even_for_a_success(house, kind, count):
    butler = house.willing("butler", affection=1, favor=20)
    assert seduce(house, butler, house.willing(kind), 1, 1, *[3] * count).result["success"]
    assert house[butler].favor == 20 - 3 * count


def test_a_players_attempt_waits_for_everyone_and_the_gm(house, odile, bryony, master):
    begun = seduce(house, odile, master, 3, by=PLAYER, target=roller(master), backers=[bryony])
    contest = begun.result["contest"]
    assert [prompt.kind for prompt in house.prompts()] == ["approval", "contest", "contest"]
    with house.refuses("must roll"):
        house.do("maid/answer", contest=contest, character=master, give_in=True)
    house.do("maid/answer", by=OTHER, dice=[4], contest=contest, character=bryony)
    answered = house.do("maid/answer", dice=[5], contest=contest, **roller(master, "will"))
    assert answered.text.endswith("Waiting for the GM's yes.")
    result = house.do("approve", entry=begun.seq, yes=True).result
    assert (result["success"], result["powers"], house[bryony].favor) == (True, [12, 10], 16)


def test_the_gms_no_ends_it_with_no_failure_counted(house, odile, bryony):
    begun = seduce(house, odile, bryony, 3, by=PLAYER, target=roller(bryony))
    with house.refuses("already trying"):
        seduce(house, odile, bryony)
    assert house.do("approve", entry=begun.seq, yes=False).result["state"] == "cancelled"
    assert seduce(house, odile, bryony, 3, 1).result["powers"] == [9, 3]


def test_a_rival_steps_in_and_untyped_losses_are_rolled(house, odile, bryony, master):
    contest = seduce(house, odile, master, 3, target=roller(master)).result["contest"]
    assert [prompt.optional for prompt in house.prompts(OTHER)] == [True]
    house.do("maid/disrupt", by=OTHER, dice=[2], contest=contest, **roller(bryony, "skill"))
    rolled = house.do("maid/answer", dice=[1], contest=contest, **roller(master, "will"))
    assert rolled.result["powers"] == [9, 10]
    assert (rolled.rolls[-1].typed, house[odile].favor) == (False, 20 - rolled.rolls[-1].total)


def test_what_a_seducer_may_not_do(house, odile, bryony):
    waits = {"by": PLAYER, "target": roller(bryony)}
    with house.refuses("Affection or Cunning"):
        seduce(house, odile, bryony, seducer=roller(odile, "skill"), **waits)
    with house.refuses("can't be boosted"):
        seduce(house, odile, bryony, seducer=roller(odile, "affection", boost_die=1), **waits)
    backer = house.willing()
    with house.refuses("only an attempt on the Master"):
        seduce(house, odile, bryony, backers=[backer])
    with house.refuses("takes two", Invalid):
        seduce(house, odile, odile)


def test_the_gm_may_pick_another_attribute_and_the_target_may_boost(house, odile, bryony):
    pair = {"seducer": roller(odile, "skill"), "target": roller(bryony, "will", boost_die=1)}
    assert house.do("maid/seduce", dice=[6, 2, 1], **pair).result["powers"] == [6, 6]
    assert house[bryony].favor == 18


def test_the_seduced_loses_contests_unless_it_is_mutual_or_over(house, odile, bryony):
    def winner():
        sides = roller(odile, "skill"), roller(bryony, "skill")
        return house.contest(*sides, dice=[1, 6]).result["winner"]

    house.bond(odile, bryony)
    assert winner() == 0
    house.bond(bryony, odile)
    assert winner() == 1
    house.do("maid/end-bond", by=PLAYER, seducer=bryony, target=odile)
    assert winner() == 0
    house.edit("campaign", settings={"romance": False})
    assert winner() == 1


def test_she_who_seduced_the_master_may_oppose_him_openly(house, odile, master):
    house.bond(odile, master)
    assert house.contest(roller(odile), roller(master), by=PLAYER).result["state"] == "waiting"


def test_conflicting_orders_fall_on_the_seduced(house, odile, bryony, master):
    sides = roller(odile, "affection"), roller(bryony, "skill")
    house.bond(odile, master)
    with house.refuses("each side has seduced"):
        house.contest(*sides, stress_to=master)
    house.bond(bryony, master)
    contest = house.contest(*sides, dice=[6, 1], stress_to=master).result["contest"]
    house.do("maid/settle", by=OTHER, contest=contest, taker=bryony)
    assert (house[master].stress, house[bryony].stress) == (4, 0)


def test_the_seduced_cannot_give_in_for_the_loser(house, odile, master):
    rival = house.willing("npc", "Rival")
    for seducer in (master, rival):
        house.bond(seducer, odile)
    sides = roller(master, "affection"), roller(rival, "luck")
    contest = house.contest(*sides, dice=[6, 1], stress_to=odile).result["contest"]
    with house.refuses("losing side", Forbidden):
        house.do("maid/settle", by=PLAYER, contest=contest, taker=odile, give_in=True)


def test_orders_need_a_bond_and_cost_a_butler(house, odile, bryony):
    butler, order = house.willing("butler", favor=5), {"target": bryony, "text": "Sit down."}
    with house.refuses("has not seduced"):
        house.do("maid/order", character=odile, **order)
    for seducer, dice in [(odile, []), (butler, [4])]:
        house.bond(seducer, bryony)
        house.do("maid/order", dice=dice, character=seducer, **order)
    assert (house[odile].favor, house[butler].favor) == (20, 1)


def test_a_seducer_awards_by_the_table_with_the_gms_yes(house, odile, bryony):
    with house.refuses("has not seduced"):
        award(house, [bryony], odile, PLAYER, reason="service")
    house.bond(odile, bryony)
    for body, words in [
        ({"reason": "service", "dock": True}, "never docks"),
        ({"amount": 5}, "usual reasons"),
        ({"reason": "goal", "amount": "4d6"}, "awards 2d6 or 3d6"),
    ]:
        with house.refuses(words):
            award(house, [bryony], odile, PLAYER, **body)
    asked = award(house, [bryony], odile, PLAYER, [1, 2, 3], reason="goal", amount="3D6")
    assert (asked.result["state"], house[bryony].favor) == ("waiting", 20)
    house.do("approve", dice=None, entry=asked.seq, yes=True)
    assert (house[bryony].favor, house[odile].favor) == (26, 20)


def test_intimacy_with_the_master_is_worth_most_the_first_time(house, odile, master):
    for dice in ([3, 4], [5]):
        house.do("maid/favor", dice=dice, characters=[odile], reason="intimacy")
    assert house[odile].favor == 32
    house.edit(master, romance=False)
    with house.refuses("The Master has not"):
        house.do("maid/favor", characters=[odile], reason="intimacy")


@pytest.fixture
def moment(house, odile, bryony):
    house.bond(odile, bryony)
    house.edit(odile, stress=50)

    def moment(name, count=0, **more):
        pair = {"character": odile, "partner": bryony}
        return house.do("maid/moment", dice=[2] * count, moment=name, **pair | more)

    return moment


@pytest.mark.parametrize(
    ("name", "size", "first", "later", "sign"),
    [
        ("loving-words", None, 1, 1, -1),
        ("kiss", None, 3, 1, -1),
        ("intimacy", None, 3, 1, -1),
        *(("devotion", size, size, size, -1) for size in (1, 2, 3, 4)),
        ("insult", None, 1, 1, 1),
        ("betrayal", None, 3, 2, 1),
        ("quarrel", None, 3, 2, 1),
        *(("jealousy", size, size, size, 1) for size in (1, 2, 3, 4)),
    ],
)
def test_each_moment(house, odile, bryony, moment, name, size, first, later, sign):
    moment(name, first, size=size)
    house.do("start-scene", name="Later")
    moment(name, later, size=size)
    assert (house[odile].stress, house[bryony].stress) == (50 + sign * 2 * (first + later), 0)


def test_moments_that_do_not_repeat(house, odile, bryony, master, moment):
    house.do("start-scene", name="The terrace")
    assert moment("conquest", 3).result["amount"] == -6
    moment("kiss", 3)
    moment("kiss", 3, character=bryony, partner=odile)
    moment("loving-words", 1, words="You missed a bit.")
    for name, more, words in [
        ("conquest", {}, "only once"),
        ("conquest", {"character": bryony, "partner": odile}, "has not seduced"),
        ("kiss", {}, "once a scene"),
        ("loving-words", {"words": "you missed a bit."}, "said before"),
        ("kiss", {"partner": master}, "share no bond"),
    ]:
        with house.refuses(words):
            moment(name, **more)


def test_with_no_scene_the_gm_judges_how_often_a_kiss_counts(moment):
    assert [moment("kiss", count).result["amount"] for count in (3, 1)] == [-6, -2]


def test_a_moment_sheds_only_the_stress_that_was_there(house, odile, moment):
    house.edit(odile, stress=0)
    kissed = moment("kiss", 3)
    assert kissed.text.endswith("Odile has no Stress to shed.")
    assert kissed.result["amount"] == 0
