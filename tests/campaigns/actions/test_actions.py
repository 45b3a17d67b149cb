from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.cache import Cache
from tests.people import Group
from tests.properties.world import rolling_from


def test_a_check_leaves_one_entry_with_its_working(group, odile):
    group.owner.patch(odile, uniform={"headdress": "off"})
    entry = group.gm.do("maid/check", character=odile, attribute="skill", target=8, dice=[5])
    assert entry["text"] == "Odile, Skill: (5 − 2 headdress) × 3 = 9 beats 8"
    assert (entry["result"]["power"], entry["result"]["success"]) == (9, True)
    [roll] = entry["rolls"]
    assert (roll["expression"], roll["total"], roll["typed"]) == ("1d6", 5, True)
    assert roll["dice"] == [{"sides": 6, "value": 5, "kept": True}]
    assert (entry["by"], entry["audience"], entry["changes"]) == (group.gm.id, "everyone", [])
    assert group.other.get(f"log/{entry['seq']}/").json() == entry
    assert group.other.get().json()["seq"] == entry["seq"]


@pytest.mark.parametrize(
    ("who", "status"),
    [("gm", 201), ("owner", 201), ("other", 403), ("spectator", 403), ("outsider", 404)],
)
def test_who_may_roll_for_a_character(group, odile, who, status):
    body = {"character": odile, "attribute": "skill", "target": 8}
    assert group[who].act("maid/check", **body).status_code == status
    odds = group[who].api.post(f"{group.api}odds/maid/check/", body)
    assert odds.json().get("chance", odds.status_code) == ("2/3" if status == 201 else status)


def test_another_campaigns_ids_and_another_games_actions_are_not_found(group):
    theirs = Group(suffix="2").gm.character()
    assert group.gm.act("maid/check", character=theirs, attribute="luck").status_code == 404
    assert group.gm.act("neko/roll").status_code == 404


def test_players_type_dice_only_when_the_campaign_allows(group):
    assert group.owner.act("roll", expression="d6", dice=[6]).status_code == 403
    group.set(typed_dice=True)
    assert group.owner.do("roll", expression="d6", dice=[6])["result"]["total"] == 6


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "expression"),
        ({"expression": "2d"}, "expression"),
        ({"expression": "1/0"}, "expression"),
        ({"expression": "d6", "dice": [7]}, "dice"),
        ({"expression": "d6", "dice": []}, "dice"),
        ({"expression": "d6", "audience": "nobody"}, "audience"),
        ({"expression": "d6", "colour": "red"}, "colour"),
    ],
)
def test_a_refused_action_names_the_field_and_leaves_no_entry(group, body, field):
    before = group.gm.log()
    response = group.gm.act("roll", **body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]
    assert group.gm.log() == before


def test_a_repeated_key_returns_the_first_entry(group):
    def send(person, name="roll"):
        body = {"expression": "20d1000"} if name == "roll" else {"text": "Hello"}
        return person.api.post(
            f"{group.api}actions/{name}/", body, headers={"Idempotency-Key": "k"}
        )

    first = send(group.owner).json()
    assert send(group.owner).json() == first
    assert send(group.other).json()["seq"] == first["seq"] + 1
    assert send(group.owner, "post").status_code == 409


@pytest.mark.parametrize(
    ("audience", "owner", "other"),
    [("everyone", "all", "all"), ("gm", "all", "none"), ("blind", "stub", "none")],
)
def test_audiences(group, audience, owner, other):
    answered = group.owner.do("roll", expression="987654+d1", audience=audience)

    def sees(person):
        response = person.get(f"log/{answered['seq']}/")
        routes = [response, person.get("log/"), person.get("stream/", after=0), person.page()]
        told = {"987655" in each.text for each in routes} | {bool(person.log(q="987655"))}
        assert len(told) == 1
        return "all" if told.pop() else "stub" if response.status_code == 200 else "none"

    assert [sees(group.gm), sees(group.owner), sees(group.other)] == ["all", owner, other]
    assert bool(answered["rolls"]) is (owner == "all")


def test_a_post_rolls_its_dice_once_and_a_whisper_reaches_only_its_readers(group):
    entry = group.gm.do(
        "post", text="Take [[2d6+1[fire]]] damage", dice=[3, 4], to=[group.owner.id]
    )
    assert (entry["text"], entry["to"]) == ("Take [2d6+1[fire] = 8] damage", [group.owner.id])
    assert group.owner.log()[-1] == entry
    assert entry not in group.other.log()
    assert group.gm.act("post", text="Hi", to=[group.outsider.id]).status_code == 404


def test_the_log_pages_both_ways_and_filters(group, odile):
    scene = group.gm.api.post(f"{group.api}scenes/", {"name": "Tea"}).json()["id"]
    seqs = [
        group.owner.do("post", text=f"Cup {n}", scene=scene, character=odile)["seq"]
        for n in range(5)
    ]
    group.gm.do("post", text="Elsewhere")

    def walk(**query):
        page = group.other.get("log/", limit=2, scene=scene, **query).json()
        while page:
            yield [entry["seq"] for entry in page["results"]]
            page = page["next"] and group.other.api.get(page["next"]).json()

    assert list(walk()) == [seqs[:2], seqs[2:4], seqs[4:]]
    assert list(walk(before=999)) == [seqs[3:], seqs[1:3], seqs[:1]]
    assert [entry["seq"] for entry in group.other.log(character=odile, after=seqs[3])] == seqs[4:]
    assert [entry["seq"] for entry in group.other.log(q="cup 1")] == [seqs[1]]
    assert group.other.get("log/", after="x").status_code == 400


def test_entries_belong_to_the_current_scene(group):
    scene = group.gm.do("start-scene", name="Tea")["result"]["scene"]
    assert group.owner.do("post", text="More?")["scene"] == scene
    assert group.gm.api.delete(f"{group.api}scenes/{scene}/").status_code == 204
    assert group.owner.do("post", text="Oh.")["scene"] is None


def test_pending_holds_a_request_until_it_is_rolled(group, odile):
    due = "2031-01-01T12:00:00+02:00"
    group.gm.do(
        "request-roll", characters=[odile], action="roll", params={"expression": "d6"}, due=due
    )
    [prompt] = group.owner.pending()
    assert (prompt["due"], len(group.gm.pending()), group.other.pending()) == (
        "2031-01-01T10:00:00Z",
        1,
        [],
    )
    group.owner.do(prompt["answers"][0]["action"], **prompt["answers"][0]["params"])
    assert group.gm.pending() == []


def test_undo_is_saved_with_the_entry_that_it_marks(group, odile):
    group.owner.patch(odile, stress=4)
    seq = group.gm.log()[-1]["seq"]
    group.gm.do("undo", entry=seq)
    assert (
        group.owner.read(odile).json()["stress"],
        group.owner.get(f"log/{seq}/").json()["undone"],
    ) == (0, True)


def test_the_odds_of_an_expression(group):
    odds = group.outsider.api.get("/api/v1/odds/", {"expression": "3d6>=5"}).json()
    assert [(o["value"], o["chance"]) for o in odds["outcomes"]] == [
        (0, "8/27"),
        (1, "4/9"),
        (2, "2/9"),
        (3, "1/27"),
    ]
    assert group.outsider.api.get("/api/v1/odds/", {"expression": "200d1000"}).status_code == 400


def test_query_counts_do_not_grow_with_the_cast_or_the_log(group, odile):
    def queries():
        Cache.clear_all()  # or the sheet would be drawn for only one of the two counts
        # The sheet tries its buttons, and what a random event reads depends on its dice.
        with rolling_from(Random(0)), CaptureQueriesContext(connection) as captured:
            for route in ("characters/", "log/", "pending/", "stream/?after=0"):
                group.owner.api.get(group.api + route)
            group.owner.read(odile)
            group.owner.do("maid/check", character=odile, attribute="skill")
            group.owner.pages.get(f"/characters/{odile}/")
        return len(captured)

    queries()
    few = queries()
    for _ in range(8):
        group.other.do("post", character=group.other.character(), text="Hello")
    assert queries() == few
