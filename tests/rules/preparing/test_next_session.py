from datetime import timedelta

import pytest

from rules.errors import Problem
from rules.games import GAMES
from rules.preparing.next_session import upcoming
from tests.rules.table import PLAYER, SPECTATOR, Table

FRIDAY, SATURDAY = "2030-01-04T19:00:00+01:00", "2030-01-05T18:00:00Z"


@pytest.fixture
def table():
    return Table(GAMES["neko"])


def test_answers_last_until_the_time_changes(table):
    planned = table.do("plan-session", at=FRIDAY)
    assert planned.text == "The next session is on 2030-01-04 18:00 UTC."
    table.do("attend", by=PLAYER, coming="yes")
    assert table.do("attend", by=PLAYER, coming="yes") is None
    table.do("attend", by=SPECTATOR, coming="maybe")
    table.do("plan-session", at=FRIDAY, where="Ada's kitchen")
    answers = {"player": "yes", "spectator": "maybe"}
    assert upcoming(table.play()).coming == answers

    moved = table.do("plan-session", at=SATURDAY)
    assert moved.result["session"] == planned.result["session"]
    assert upcoming(table.play()).coming == {}
    table.do("undo", entry=moved.seq)
    called_off = table.do("cancel-session")
    assert upcoming(table.play()) is None
    table.do("undo", entry=called_off.seq)
    assert (upcoming(table.play()).at.day, upcoming(table.play()).coming) == (4, answers)


def test_it_is_the_next_until_it_is_over(table):
    table.do("plan-session", at=FRIDAY, minutes=60)
    table.now += timedelta(days=3, hours=18, minutes=59)
    table.do("attend", by=PLAYER, coming="no")
    table.now += timedelta(minutes=1)
    with pytest.raises(Problem, match="No session is planned"):
        table.do("attend", by=PLAYER, coming="yes")
    table.do("plan-session", at=SATURDAY)
    assert len(table.store.load_all("next-session")) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"at": "2029-12-31T23:00:00Z"}, "That time has passed"),
        ({"at": "9999-12-31T23:00:00Z"}, "The year must be"),
        ({"at": "2030-01-04T19:00:00"}, "zone"),
        ({"at": FRIDAY, "audience": "gm"}, "Everyone sees"),
    ],
)
def test_a_bad_plan_is_refused(table, body, cause):
    with pytest.raises(Problem, match=cause):
        table.do("plan-session", **body)
