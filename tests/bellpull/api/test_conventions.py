"""What a client can count on at every route."""

import pytest

from campaigns.models import Campaign
from rules.games import GAMES
from tests.people import Group, api_client

KEY = {"Idempotency-Key": "k"}


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_key_that_comes_with_another_request_is_refused(group, odile):
    api, wren = group.gm.api, group.gm.character(name="Wren")
    url = f"/api/v1/characters/{odile}/"
    first = api.patch(url, {"notes": "A", "stress": 1}, headers=KEY).json()
    assert api.patch(url, {"stress": 1, "notes": "A"}, headers=KEY).json() == first

    before = group.gm.log()
    others = [
        api.patch(url, {"notes": "B", "stress": 1}, headers=KEY),
        api.patch(f"/api/v1/characters/{wren}/", {"notes": "A", "stress": 1}, headers=KEY),
        api.post(f"{group.api}actions/post/", {"text": "A"}, headers=KEY),
    ]
    assert {refusal(each) for each in others} == {(409, "key_reused")}
    assert group.gm.log() == before


def test_a_campaign_is_started_once_for_each_key(group):
    def start(person, name="Marrowgate"):
        return person.api.post("/api/v1/campaigns/", {"name": name, "game": "neko"}, headers=KEY)

    first, again = start(group.gm), start(group.gm)
    assert (again.status_code, again.json()) == (201, first.json())
    assert refusal(start(group.gm, "Elsewhere")) == (409, "key_reused")
    assert start(group.owner).json()["id"] != first.json()["id"]
    assert Campaign.objects.filter(game="neko").count() == 2


def test_a_read_only_token_reads_no_credentials(group, receiver):
    hook = group.gm.api.post(f"{group.api}webhooks/", {"url": receiver.url}).json()["id"]
    watcher = api_client(group.gm.account, read_only=True)
    for route in ("invites/", "webhooks/", f"webhooks/{hook}/"):
        assert refusal(watcher.get(group.api + route)) == (403, "forbidden")
    assert watcher.get(f"{group.api}members/").status_code == 200


def test_me_says_what_the_token_may_do(group):
    held = api_client(group.gm.account, read_only=True, campaign_id=group.id)
    tokens = [each.get("/api/v1/me/").json()["token"] for each in (held, group.gm.api)]
    assert tokens == [
        {"label": "test", "read_only": True, "campaign": group.id},
        {"label": "test", "read_only": False, "campaign": None},
    ]


def test_a_record_sent_back_is_stale_only_if_it_was_changed(group, odile):
    api = group.gm.api
    edits = {
        f"/api/v1/characters/{odile}/": {"stress": 1},
        f"{group.api}members/{group.other.id}/": {"role": "spectator"},
        f"{group.api}mansion/": {"name": "The Lodge"},
        group.api: {"name": "Marrowgate"},
    }
    for url, edit in edits.items():
        read = api.get(url)
        group.owner.do("pause")
        assert api.patch(url, read.json() | edit).json().items() >= edit.items()
        assert refusal(api.patch(url, read.json())) == (412, "stale")
        old_tag = {"If-Match": read["ETag"]}
        assert refusal(api.patch(url, edit, headers=old_tag)) == (412, "stale")


@pytest.mark.parametrize("game", GAMES)
def test_a_record_posted_as_it_was_read_is_copied(db, game):
    group = Group(game)
    api = group.gm.api
    for kind in GAMES[game].kinds:
        group.gm.character(kind, notes="Kept")
    group.gm.do("start-scene", name="Tea")
    group.gm.do("start-session")
    group.gm.do("end-session")
    api.post(f"{group.api}tables/", {"name": "Moods", "rows": ["calm", "cross"]})
    routes = [group.api + route for route in ("characters/", "scenes/", "sessions/", "tables/")]
    for url in (*routes, "/api/v1/campaigns/"):
        for record in api.get(url).json()["results"][-5:]:
            copy = api.post(url, record)
            assert copy.status_code == 201, copy.json()
            assert copy.json()["id"] != record["id"]
            for field in ("name", "kind", "notes", "rows", "settings"):
                assert copy.json().get(field) == record.get(field)


def test_a_missing_slash_keeps_the_verb_and_the_body(group):
    moved = group.gm.api.post(f"{group.api}actions/maid/check?a=1")
    assert (moved.status_code, moved["Location"]) == (308, f"{group.api}actions/maid/check/?a=1")
    assert refusal(group.gm.api.post("/api/v1/nowhere")) == (404, "not_found")


def test_a_near_miss_names_the_right_way(group, odile):
    api = group.gm.api
    misses = {
        "Use PATCH": api.put(f"/api/v1/characters/{odile}/", {}),
        "takes only POST": api.get(f"{group.api}actions/roll/"),
        "is characters/{id}/": api.get(f"{group.api}characters/{odile}/"),
        "invites/": api.post(f"{group.api}members/", {"role": "player"}),
    }
    assert [
        hint for hint, response in misses.items() if hint not in response.json()["detail"]
    ] == []


@pytest.mark.parametrize("route", ["", "stream/", "log/", "characters/", "scenes/", "export/"])
def test_an_unknown_parameter_is_refused(group, route):
    response = group.gm.get(route, since=3)
    assert (response.status_code, list(response.json()["fields"])) == (400, ["since"])


def test_a_filter_takes_only_what_the_campaign_has(group, odile):
    group.other.character(name="Wren")
    owned = group.gm.get("characters/", owner=group.owner.id).json()["results"]
    assert [each["id"] for each in owned] == [odile]
    assert group.gm.get("characters/", owner=group.outsider.id).status_code == 404
    assert group.gm.get("log/", scene="zzz").status_code == 404

    started = group.gm.do("start-scene", name="Tea")
    group.gm.api.delete(f"{group.api}scenes/{started['scene']}/")
    assert group.gm.log(scene=started["scene"])[0] == started


@pytest.mark.parametrize("route", ["", "characters/", "pending/", "log/"])
def test_a_poll_gets_304_until_something_changes(group, odile, route):
    known = {"If-None-Match": group.owner.get(route)["ETag"]}
    unchanged = group.owner.api.get(group.api + route, headers=known)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    group.gm.patch(odile, stress=1)
    group.gm.do("request-roll", characters=[odile], action="roll")
    assert group.owner.api.get(group.api + route, headers=known).status_code == 200


def test_any_member_can_read_whether_the_pause_card_is_up(group):
    group.owner.do("pause")
    assert group.spectator.get().json()["paused"] is True
    group.gm.do("unpause")
    assert group.spectator.get().json()["paused"] is False


def test_an_incomplete_answer_says_what_it_needs(group, odile):
    group.gm.do("request-roll", characters=[odile], action="roll")
    sides = [[{"character": odile}], [{"character": group.other.character()}]]
    group.gm.do("maid/contest", sides=sides)
    needs = [prompt["answers"][0]["needs"] for prompt in group.owner.pending()]
    assert needs == [["expression"], ["attribute"]]


def test_a_changes_path_keeps_a_key_with_a_dot_whole(db):
    gm = Group("neko").gm
    gm.patch(gm.character("hero"), skills={"Dr. Who lore": 2})
    [change] = gm.log()[-1]["changes"]
    assert (change["path"], change["from"], change["to"]) == (["skills", "Dr. Who lore"], None, 2)
