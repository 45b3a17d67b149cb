from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.bellpull.archive.test_round_trip import move

WHERE = "Zoë's, upstairs; <b>knock</b>"


@pytest.fixture
def planned(group):
    group.gm.do("plan-session", at="2999-03-01T19:30:00+01:00", minutes=90, where=WHERE)


def event_in(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    [event] = Calendar.from_ical(response.content).walk("VEVENT")
    return event


def test_the_calendar_file_holds_the_plan_and_follows_a_change(group, planned):
    event = event_in(group.owner.page("next-session/calendar/"))
    assert (event["summary"], event["location"]) == ("Thistledown", WHERE)
    assert event.start == datetime(2999, 3, 1, 18, 30, tzinfo=UTC)
    assert event.end == datetime(2999, 3, 1, 20, tzinfo=UTC)
    group.gm.do("plan-session", at="2999-03-02T19:30:00Z")
    moved = event_in(group.spectator.get("next-session/calendar/"))
    assert (moved["uid"], moved.start.day) == (event["uid"], 2)
    assert moved["sequence"] > event["sequence"]
    group.gm.do("cancel-session")
    assert group.owner.get("next-session/calendar/").status_code == 404


def test_members_answer_on_the_page(group, planned):
    group.owner.submit("act-at-once/attend/", coming="yes")
    shown = group.other.page("sessions/").text
    assert "<dt>Coming</dt><dd><bdi>owner</bdi></dd>" in shown
    assert "<dt>Yet to say</dt><dd><bdi>gm</bdi>, <bdi>other</bdi>" in shown
    assert ("&lt;b&gt;knock" in shown, "Call it off" in shown) == (True, False)
    assert group.other.get("planned-sessions/").json()["results"][0]["coming"] == {"owner": "yes"}


def test_the_plan_travels_in_an_export(group, planned):
    group.owner.do("attend", coming="no")
    move(group)
    [plan] = group.gm.get("planned-sessions/").json()["results"]
    assert (plan["where"], plan["coming"]) == (WHERE, {"owner": "no"})
