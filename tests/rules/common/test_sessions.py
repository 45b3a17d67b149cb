import pytest

from rules.clock import TICKS_A_MINUTE, Clock
from rules.errors import Forbidden, Refusal
from rules.games import GAMES
from tests.rules.table import GM, OTHER, PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


def minutes_after_one_more(table):
    table.wait(minutes=1)
    return table.play().one(Clock).read(table.now) // TICKS_A_MINUTE


def changed(table, session, by):
    recap = table[session].recap(table.play(by))
    return {each.name: [change.text for change in each.changes] for each in recap.changed}


def test_the_clock_stops_for_a_break_and_between_sessions(table):
    readings = [minutes_after_one_more(table)]
    for step in ("start", "break", "resume", "break", "end", "start"):
        table.do(f"{step}-session")
        readings.append(minutes_after_one_more(table))
    assert readings == [1, 2, 2, 3, 3, 3, 4]


@pytest.mark.parametrize("ending", [{"status": "ended"}, {"ended_at": "2030-01-01T00:00:00Z"}])
def test_a_session_is_started_and_ended_by_hand_too(table, ending):
    session = table.create("session")
    entry = table.edit(session, **ending)
    ended = table[session]
    assert (ended.name, ended.status, ended.last_seq) == ("Session 1", "ended", entry.seq)
    assert minutes_after_one_more(table) == 0
    with pytest.raises(Refusal, match="has ended"):
        table.edit(session, status="running")
    assert table.do("start-session").text == "Session 2 begins."


@pytest.mark.parametrize(
    ("before", "step", "message"),
    [
        ([], "break", "No session"),
        (["start", "end"], "end", "No session"),
        (["start"], "start", "Session 1 is still going"),
        (["start"], "resume", "not on a break"),
        (["start", "break"], "break", "already on a break"),
    ],
)
def test_steps_out_of_order_are_refused(table, before, step, message):
    for each in before:
        table.do(f"{each}-session")
    with pytest.raises(Refusal, match=message):
        table.do(f"{step}-session")


def test_sessions_are_the_gms(table):
    with pytest.raises(Forbidden):
        table.do("start-session", by=PLAYER)


def test_deleting_a_session_on_a_break_frees_the_clock(table):
    session = table.create("session")
    table.do("break-session")
    table.delete(session)
    assert minutes_after_one_more(table) == 1


def test_an_ending_can_be_undone(table):
    session = table.create("session")
    table.do("undo", entry=table.do("end-session").seq)
    assert (table[session].status, table[session].last_seq) == ("running", None)
    assert minutes_after_one_more(table) == 1


def test_the_recap_nets_out_what_changed_between_start_and_end(table):
    odile = table.character("maid", by=PLAYER, attributes={"will": 2}, favor=3)
    table.edit(odile, stress=1)
    session = table.create("session")
    table.do("start-scene", name="The pantry")
    table.edit(odile, favor=5, stress=4)
    table.edit(odile, favor=7, stress=1)
    table.do("undo", entry=table.edit(odile, weapon="A mop").seq)
    table.delete(table.character("npc", "A passing bishop"))
    table.do("roll", by=PLAYER, character=odile, expression="1d6", dice=[3])
    fall = table.edit(odile, status="out")
    table.do("end-session")
    table.edit(odile, favor=50)

    recap = table[session].recap(table.play(OTHER))
    assert changed(table, session, OTHER) == {"Odile": ["Favor 3 → 7", "Status Active → Out"]}
    assert (recap.rolls, recap.cast, recap.scenes) == (1, ["Odile"], ["The pantry"])
    assert [point.seq for point in recap.turning_points] == [fall.seq]


def test_the_recap_holds_only_what_its_reader_may_see(table):
    cook = table.character("npc", "Cook", attributes={"will": 1})
    session = table.create("session")
    table.character("npc", "The spy", hidden=True)
    table.edit(cook, stress=2)
    table.do("roll", expression="1d6", dice=[3], audience="gm")
    assert changed(table, session, GM) == {"The spy": ["added"], "Cook": ["Stress 0 → 2"]}
    assert changed(table, session, PLAYER) == {}
    assert table[session].recap(table.play(PLAYER)).rolls == 0


def test_the_recap_counts_the_time_that_passed_in_the_session_and_no_more(table):
    table.character("maid", attributes={"will": 1}, stress=11)
    table.wait(minutes=2)
    session = table.create("session")
    table.wait(minutes=30)
    table.do("end-session")
    [lines] = changed(table, session, PLAYER).values()
    assert sorted(lines) == ["Status Exploding → Active", "Stress 9 → 0"]
    assert table[session].recap(table.play(PLAYER)).turning_points == []


def test_the_recap_names_a_character_whom_the_clock_changed_last(table):
    odile = table.character("maid", "Odile", attributes={"will": 1})
    session = table.create("session")
    table.edit(odile, stress=11)
    table.wait(minutes=2)
    table.do("end-session")
    assert list(changed(table, session, PLAYER)) == ["Odile"]


def test_the_recap_nets_out_a_list(table):
    odile = table.character("maid", by=PLAYER, items=[{"name": "Rope", "uses": 3}])
    session = table.do("start-session").result["session"]
    rope, finds = {"name": "Rope", "uses": 1}, [{"name": n} for n in ("Gloves", "Duster", "Bomb")]
    table.edit(odile, items=[rope, *finds], qualities=["Tall"])
    table.edit(odile, items=[rope, *finds[:2]])
    table.do("undo", entry=table.edit(odile, items=[rope, *finds[:2], {"name": "Mop"}]).seq)
    assert changed(table, session, OTHER) == {
        "Odile": ["Items + Gloves + Duster · Rope (Uses left 3 → 1)", "Special qualities + Tall"]
    }


def test_the_recap_starts_and_ends_at_the_true_numbers_whatever_was_secret(table):
    odile = table.character("maid", by=PLAYER, favor=9)
    session = table.do("start-session").result["session"]
    for audience in ("gm", "everyone", "gm"):
        table.do("maid/favor", characters=[odile], amount="2", audience=audience)
    assert changed(table, session, PLAYER) == {"Odile": ["Favor 9 → 15"]}
