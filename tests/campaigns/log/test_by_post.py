from datetime import timedelta

import pytest
from django.utils.timezone import now

from campaigns.models import Entry, Mention, Record


def texts(entries):
    return [entry["text"] for entry in entries]


def test_filters_and_search(group, odile):
    group.owner.do("post", text="Она идёт to the Straße", character=odile)
    group.owner.do("post", text="Back on Monday", ooc=True)
    rolled = group.owner.do("roll", expression="d6")
    assert texts(group.other.log(show="story")) == ["Она идёт to the Straße"]
    assert texts(group.other.log(show="ooc")) == ["Back on Monday"]
    assert group.other.log(show="dice") == [rolled]
    assert len(group.other.log(q="STRASSE она odile")) == 1
    assert group.other.log(q="Monday 100%") == []
    assert "Back on Monday" not in group.other.page(show="story").text


def test_search_follows_an_edit(group):
    post = group.owner.do("post", text="A teapot")
    group.owner.do("edit-post", entry=post["seq"], text="A kettle")
    assert (group.other.log(q="teapot"), texts(group.other.log(q="kettle"))) == ([], ["A kettle"])


def test_the_read_mark_only_moves_on_and_a_scene_has_its_own(group):
    def mark(**body):
        return group.owner.api.post(f"{group.api}read/", body).json()["unread"]

    assert mark(seq=999) == 0
    scene = group.gm.api.post(f"{group.api}scenes/", {"name": "Tea"}).json()["id"]
    group.gm.do("post", text="In the scene", scene=scene)
    group.gm.do("post", text="A secret", audience="gm")
    group.owner.do("post", text="My own")
    assert [mark(seq=1), mark(seq=999, scene=scene), mark(seq=999)] == [2, 1, 0]


def test_the_table_opens_where_the_reader_left_off(group):
    seqs = [group.gm.do("post", text=f"Line {n}.")["seq"] for n in range(80)]
    group.owner.submit("read/", {"seq": seqs[19]})
    page = group.owner.page().text
    assert page.index("Line 19.") < page.index("New since you left off") < page.index("Line 20.")
    assert ("Later entries" in page, "Line 79." in page) == (True, False)
    assert "Line 79." in group.owner.page(at="end").text
    assert group.owner.page(at="nowhere").status_code == 400


def test_a_preview_rolls_nothing_and_a_long_post_is_refused_with_the_limit(group):
    before = group.gm.log()
    assert (
        "<em>Hi</em> [[d6]]"
        in group.owner.submit("say/", {"text": "*Hi* [[d6]]", "preview": "1"}).text
    )
    refused = group.owner.submit("say/", {"text": "a" * 20_001})
    assert (refused.status_code, "20,000" in refused.text, group.gm.log()) == (422, True, before)


def test_the_gm_sees_who_is_late_and_can_remind_them_or_act_for_them(group, odile, monkeypatch):
    assert group.gm.act("remind", account=group.owner.id).status_code == 409
    ask = {"characters": [odile], "action": "roll", "params": {"expression": "d6"}}
    group.gm.do("request-roll", **ask, due=(now() + timedelta(hours=1)).isoformat())
    assert ">Late<" not in group.gm.page("dashboard/").text
    monkeypatch.setattr("django.utils.timezone.now", lambda: now() + timedelta(hours=2))
    assert ">Late<" in group.gm.page("dashboard/").text
    assert [group[who].pages.get("/waiting/").json()["count"] for who in ("owner", "gm")] == [1, 0]
    reminder = group.gm.do("remind", account=group.owner.id)
    assert (reminder in group.owner.log(), reminder in group.other.log()) == (True, False)
    group.gm.do("roll", character=odile, expression="d6")
    assert group.owner.pending() == []


def test_who_raised_the_pause_card_is_stored_nowhere(group):
    def raise_it():
        key = {"Idempotency-Key": f"{group.spectator.id}-1"}
        return group.spectator.api.post(f"{group.api}actions/pause/", {}, headers=key).json()

    entry = raise_it()
    assert (entry["by"], raise_it()) == (None, entry)
    rows = [
        Entry.objects.filter(seq=entry["seq"]),
        Mention.objects.filter(seq=entry["seq"]),
        Record.objects,
    ]
    stored = str([list(each.values()) for each in rows])
    assert (group.spectator.id in stored, "spectator" in stored) == (False, False)
    assert "The pause card is up" in group.other.page("cast/").text


@pytest.mark.parametrize("where", ["invite", "rules"])
def test_content_limits_are_shown_on_joining_and_with_the_rules(group, client, where):
    group.gm.api.patch(group.api, {"limits": "No *spiders*"})
    url = group.gm.api.post(f"{group.api}invites/", {}).json()["url"]
    assert (
        "No <em>spiders</em>"
        in (client.get(url) if where == "invite" else group.owner.page("rules/")).text
    )


def test_a_pause_card_is_not_taken_for_a_repeat_of_someone_elses(group):
    for person in (group.owner, group.other):
        person.api.post(f"{group.api}actions/pause/", {}, headers={"Idempotency-Key": "1"})
        assert group.gm.get().json()["paused"]
        group.gm.do("unpause")


def test_a_link_past_what_is_unread_marks_nothing_as_read(group):
    first, last = (group.gm.do("post", text=text)["seq"] for text in ("One", "Two"))
    group.owner.submit("read/", {"seq": first - 1})
    marks = [' data-read="' in group.owner.page(at=at).text for at in (first, last, "end")]
    assert marks == [True, False, True]
