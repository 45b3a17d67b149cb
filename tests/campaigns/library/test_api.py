import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.people import Group

POISONED = {
    "kind": "affliction",
    "name": "Poisoned",
    "text": "Café noir, but green.",
    "each_round": [{"do": "change", "field": "hp", "by": "-1"}],
}


@pytest.fixture
def group(db):
    return Group("d20")


def post(person, route, body=None, **more):
    return person.api.post(person.group.api + route, body or {}, **more)


def names(person, **query):
    return [each["name"] for each in person.get("library/", limit=200, **query).json()["results"]]


def test_an_entry_is_made_read_back_sent_back_and_deleted(group):
    made = post(group.gm, "library/", POISONED).json()
    at = f"{group.api}library/{made['id']}/"
    assert made["sentences"][0] == "Each round: the afflicted loses 1 Hp."
    assert group.gm.api.patch(at, made | {"rounds": 2}).json()["rounds"] == 2
    assert group.gm.api.patch(at, made | {"rounds": 3}).status_code == 412
    assert post(group.gm, "library/", made | {"name": "Blighted"}).status_code == 201
    assert group.gm.api.delete(at).status_code == 204
    assert "Poisoned" not in names(group.gm, kind="affliction")
    assert group.gm.get("library/", kind="spoon").status_code == 400


def test_a_players_entry_waits(group):
    asked = post(group.owner, "library/", POISONED)
    assert (asked.status_code, asked.json()["result"]["state"]) == (202, "waiting")
    group.gm.do("approve", entry=asked.json()["seq"], yes=True)
    assert "Poisoned" in names(group.other)


def test_a_preview_saves_nothing(group):
    trial = post(group.owner, "library/preview/", POISONED).json()
    assert "−1 Hp" in trial["tried"][-1]
    assert "Poisoned" not in names(group.gm)


def test_search_finds_what_the_reader_may_see(group):
    def found(person):
        return [each["title"] for each in person.get("search/", q="granary").json()["results"]]

    assert (found(group.gm), found(group.owner)) == (["Granary Rat"], [])


def test_house_rules_are_one_record_with_a_history(group):
    at = f"{group.api}house-rules/"
    read = group.owner.get("house-rules/").json()
    assert (read["default_dc"], read["hit_damage"]) == (14, 1)
    read = group.gm.get("house-rules/").json()
    assert group.gm.api.patch(at, read | {"default_dc": 12, "note": "Kinder"}).status_code == 200
    assert group.gm.api.patch(at, read | {"default_dc": 11}).status_code == 412
    assert group.gm.api.patch(at, {"default_dc": "x"}).json()["fields"].keys() == {"default_dc"}

    [change] = group.owner.get("house-rules/changes/").json()["results"]
    assert (change["note"], change["changes"][0]["now"]) == ("Kinder", "12")
    page = group.owner.page("rules/").text
    assert "12 <small>(the book has 14)</small>" in page
    assert "Kinder" in page
    assert "{{" not in page

    group.gm.do("undo", entry=change["seq"])
    assert group.owner.get("house-rules/changes/").json()["results"] == []
    assert "<mark" not in group.owner.page("rules/").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_goes_to_another_campaign_as_a_file(group, encoding):
    post(group.gm, "library/", POISONED)
    text = post(group.gm, "packs/export/").getvalue().decode().replace("\n", "\r\n")
    other = Group("d20", suffix="2")

    def send(route):
        file = SimpleUploadedFile("a.pack.json", text.encode(encoding))
        return post(other.gm, route, {"file": file}, format="multipart")

    parts = send("packs/preview/").json()["parts"]
    assert [each["key"] for each in parts if each["fate"] != "same"] == ["affliction:poisoned"]
    assert send("packs/import/").status_code == 201
    assert json.loads(post(other.gm, "packs/export/").getvalue()) == json.loads(text)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"format": "bellpull-pack/1",', "Line 1"),
        (b"[]", "not a pack"),
        (b"[" * 100_000, "not a pack"),
        (b'{"format": "bellpull-pack/2"}', "upgrading"),
        (b'{"format": "bellpull-pack/1", "spells": []}', "spells"),
        (b" " * (2**21 + 1), "2 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_its_fault(group, content, words):
    file = SimpleUploadedFile("a.json", content)
    answer = post(group.gm, "packs/import/", {"file": file}, format="multipart")
    assert words in answer.json()["detail"]


def test_a_gm_copies_only_from_a_campaign_that_they_run(group):
    post(group.gm, "library/", POISONED)
    mine = group.gm.api.post("/api/v1/campaigns/", {"name": "B", "game": "d20"}).json()["id"]
    theirs = group.owner.api.post("/api/v1/campaigns/", {"name": "C", "game": "d20"}).json()["id"]
    for person, campaign, status in ((group.gm, mine, 201), (group.owner, theirs, 403)):
        at = f"/api/v1/campaigns/{campaign}/packs/import/"
        assert person.api.post(at, {"campaign": group.id}).status_code == status
    assert post(group.gm, "packs/import/", {"campaign": theirs}).status_code == 404


def test_the_library_and_the_house_rules_survive_an_export(group):
    post(group.gm, "library/", POISONED)
    group.gm.api.patch(f"{group.api}house-rules/", {"hit_damage": 2})
    file = SimpleUploadedFile("a.zip", group.gm.get("export/").getvalue())
    copy = group.gm.api.post("/api/v1/campaigns/import/", {"file": file}, format="multipart").json()
    at = f"/api/v1/campaigns/{copy['id']}/"
    packs = (group.gm.api.post(f"{each}packs/export/", {}).getvalue() for each in (group.api, at))
    assert len(set(packs)) == 1
    assert group.gm.api.post(f"{at}library/", POISONED).status_code == 400
