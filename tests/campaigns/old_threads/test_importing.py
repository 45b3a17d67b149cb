import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.log.unread import unread
from campaigns.play.access import Seat
from campaigns.scenes.turns import your_turn
from tests.old_threads import discord, message, when, xenforo

PRIVATE = '<div class="bbCodeBlock bbCodeBlock--private">Arsenic</div>'
PAGE = xenforo((1, "Odile", "Tea? [[1d6]] @owner"), (2, "Bram", "Cake."), (3, "Bram", PRIVATE))


def send(person, route="import", text=PAGE, headers=None, **more):
    body = {"file": SimpleUploadedFile("page.html", text.encode()), **more}
    address = f"{person.group.api}threads/{route}/"
    return person.api.post(address, body, format="multipart", headers=headers)


def posts(person):
    return [each for each in person.log() if each["imported"]]


def test_the_preview_suggests_characters_and_saves_nothing(group, odile):
    before = group.gm.log()
    seen = send(group.gm, "preview").json()
    assert (seen["name"], seen["posts"], group.gm.log()) == ("The Long Weekend", 3, before)
    assert seen["authors"] == [
        {"name": "Bram", "posts": 2, "character": None},
        {"name": "Odile", "posts": 1, "character": odile},
    ]


def test_it_becomes_a_scene_with_its_dates_and_rolls_and_tells_nothing(group, odile):
    cook = group.gm.character("npc", "Cook")
    group.owner.page("")
    made = send(group.gm, authors=json.dumps({"Bram": cook})).json()
    assert [(p["by_name"], p["character"], p["scene"], p["rolls"]) for p in posts(group.owner)] == [
        ("Odile", odile, made["scene"], []),
        ("Bram", cook, made["scene"], []),
    ]
    assert posts(group.owner)[0]["at"] == f"{when(1):%Y-%m-%dT%H:%M:%SZ}"
    assert "Arsenic" in posts(group.gm)[2]["text"]
    seat = Seat.of(group.campaign.memberships.get(account=group.owner.id))
    assert not unread(seat).filter(seq__gte=made["entry"]).exists()
    assert your_turn(seat) == []
    shown = group.owner.page("", scene=made["scene"]).text
    assert ("Tea? [[1d6]]" in shown, "Imported" in shown, "Arsenic" in shown) == (True, True, False)
    assert [each["text"] for each in group.other.get("log/?q=cake").json()["results"]] == ["Cake."]
    assert group.owner.do("post", text="More.", scene=made["scene"])["seq"] == made["entry"] + 4


def test_one_undo_takes_it_all_back_and_can_itself_be_undone(group):
    made = send(group.gm).json()
    before = posts(group.owner), posts(group.gm)
    undo = group.gm.do("undo", entry=made["entry"])
    assert (posts(group.owner), group.gm.get(f"scenes/{made['scene']}/").status_code) == ([], 404)
    assert "Cake" not in group.gm.page("", scene="all").text
    assert b"Cake" not in group.gm.get("story/?format=html").getvalue()
    group.gm.do("undo", entry=undo["seq"])
    assert (posts(group.owner), posts(group.gm)) == before


def test_a_hidden_thread_leaves_no_trace_until_its_past_is_opened(group):
    before = group.owner.log()
    made = send(group.gm, hidden=True).json()
    assert (group.owner.log(), group.owner.get("scenes/").json()["results"]) == (before, [])
    group.gm.do("open-scene", scene=made["scene"])
    group.gm.do("open-past", scene=made["scene"])
    assert [each["by_name"] for each in posts(group.owner)] == ["Odile", "Bram"]


def test_a_reply_quotes_what_it_answers(group):
    reply = message(2, "B", "Yes", type="Reply", reference={"messageId": str(10**17 + 1)})
    send(group.gm, text=discord((1, "A", "Tea?"), reply))
    assert posts(group.owner)[1]["quote"] == {"name": "A", "text": "Tea?"}


def test_a_request_that_is_sent_twice_imports_once(group):
    answers = [send(group.gm, headers={"Idempotency-Key": "once"}).json() for _ in range(2)]
    assert (answers[0], len(posts(group.gm))) == (answers[1], 3)


@pytest.mark.parametrize(
    ("authors", "cause"),
    [
        ({"Nobody": None}, "Nobody named"),
        ({"Bram": "x"}, "no such character"),
        ({"Bram": "@"}, "is hidden"),
    ],
)
def test_a_bad_choice_imports_nothing(group, authors, cause):
    ghost = group.gm.character("npc", "Ghost", hidden=True)
    before = group.gm.log()
    refused = send(group.gm, authors=json.dumps(authors).replace("@", ghost)).json()
    assert (cause in refused["detail"], group.gm.log()) == (True, before)


@pytest.mark.parametrize("route", ["preview", "import"])
def test_only_the_gm_may(group, route):
    assert [send(group[who], route).status_code for who in ("owner", "outsider")] == [403, 404]


@pytest.mark.parametrize("undone", [False, True])
def test_it_survives_the_campaigns_export(group, undone):
    made = send(group.gm).json()
    if undone:
        group.gm.do("undo", entry=made["entry"])
    file = SimpleUploadedFile("c.zip", group.gm.get("export/").getvalue())
    copy = group.gm.api.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()
    log = group.gm.api.get(f"/api/v1/campaigns/{copy['id']}/log/").json()["results"]
    assert [(e["at"], e["text"]) for e in log] == [(e["at"], e["text"]) for e in group.gm.log()]


def test_the_page_offers_the_cast_that_players_know_of(group, odile):
    group.gm.character("npc", "Ghost", hidden=True)
    file = SimpleUploadedFile("page.html", PAGE.encode())
    shown = group.gm.submit("import-thread/", {"file": file}).text
    assert (f'<option value="{odile}" selected>' in shown, "Ghost" in shown) == (True, False)
