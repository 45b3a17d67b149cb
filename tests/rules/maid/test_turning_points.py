from rules.common.recap import recap_of
from tests.rules.maid.house import roller
from tests.rules.table import PLAYER


def test_a_recap_has_the_big_moments_and_not_the_everyday(house):
    odile, cook = house.hire(of=PLAYER, skill=3, favor=20), house.hire("npc", "Cook", skill=1)
    master = house.hire("master", "Ambrose", power_sources=["Money"])
    house.do("maid/check", dice=[4], target=6, **roller(odile, "skill"))
    house.do("maid/favor", characters=[odile], amount=2)
    contest = house.contest(roller(cook, "skill"), roller(odile), dice=[1]).result["contest"]
    played, dropped, secret = (
        house.do("maid/event", kind="normal", dice=None, **how).seq
        for how in ({"preview": True}, {}, {"audience": "gm"})
    )
    house.do("maid/resolve-event", entry=dropped, do="drop")
    house.do("maid/resolve-event", entry=secret, do="play")
    search = house.do("maid/find-item", by=PLAYER, character=odile, dice=None)
    big = [
        house.do("maid/answer", dice=[6], **roller(odile, "skill", contest=contest)),
        house.do("maid/resolve-event", entry=played, do="play"),
        house.do("maid/session-order", character=master, source="Money", text="Tea."),
        house.do("approve", entry=search.seq, yes=True, dice=[1, 1, 1]),
        house.do("maid/raise", character=odile, attribute="luck"),
        house.do("maid/favor", characters=[odile], amount=13, dock=True),
    ]
    house.do("maid/settle", contest=contest, taker=cook)
    points = recap_of(house.play(PLAYER), 0, None).turning_points
    assert [point.seq for point in points] == [entry.seq for entry in big]
