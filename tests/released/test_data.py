"""What each release stored must open whole in this version. Never change those files."""

import csv
import gzip
import json
import os
import re
from zipfile import ZipFile

import httpx
import pytest

from rules.games import GAMES
from tests.bellpull.archive.files import import_zip, send, unzipped
from tests.campaigns.pictures.files import halves
from tests.factories import PASSWORD
from tests.people import Group
from tests.released.promises import RELEASES
from tests.released.sample import every_page

DATABASE = "postgresql" if "TEST_POSTGRES" in os.environ else "sqlite"


def each_file(pattern, unless=()):
    files = [file for release in RELEASES for file in sorted(release.glob(f"data/{pattern}"))]
    files = [file for file in files if not any(word in file.name for word in unless)]
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.parent.name}/{f.name}")


def as_far_as(then, now):
    """Today's answer, less any fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


@each_file(f"{DATABASE}-backup.zip")
def test_a_released_database_opens_whole_and_plays_on(own_server, file):
    if DATABASE == "sqlite":  # As an upgrade finds it: in the data folder.
        with ZipFile(file) as backup:
            backup.extractall(own_server.environment["BELLPULL_DATA"])
    else:
        assert own_server.command("restore", str(file)).returncode == 0
    recorded = gzip.decompress(file.with_name(f"{DATABASE}-answers.json.gz").read_bytes())
    kept = json.loads(recorded.decode().replace("http://testserver", own_server.start().url))

    with httpx.Client(base_url=own_server.url, trust_env=False, timeout=30) as client:
        for reader in reversed(kept["readers"]):  # The GM is last, and plays on.
            client.headers["Authorization"] = f"Bearer {reader['token']}"
            for address, then in reader["answers"].items():
                assert as_far_as(then, every_page(client, f"/api/v1/{address}")) == then, address

        sign_in(client, "demo-gm")
        for campaign in reader["answers"]["campaigns/"]:
            path = f"/campaigns/{campaign['id']}/"
            own = [f"pages/{each.slug}/" for each in GAMES[campaign["game"]].pages]
            for route in ("", "dashboard/", "story/", *own):
                assert client.get(path + route).status_code == 200, path + route
        for campaign, marks in kept["demos"].items():
            if f"campaigns/{campaign}/library/" not in reader["answers"]:  # It had none then.
                check_library(client, f"/api/v1/campaigns/{campaign}/")
            play_on(client, f"/api/v1/campaigns/{campaign}/", **marks)
            use_what_is_new(client, f"/api/v1/campaigns/{campaign}/", marks["sheet"])


def sign_in(client, name):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/sign-in/").text)[1]
    form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert client.post("/sign-in/", data=form).status_code == 302


def check_library(client, campaign, names=()):
    """A campaign from before there were libraries gets the starters."""
    starters = GAMES[client.get(campaign).json()["game"]].starter_library()
    library = every_page(client, f"{campaign}library/")
    assert {each["name"] for each in library} == (set(names) or {each.name for each in starters})


def use_what_is_new(client, campaign, sheet):
    def post(route, **body):
        response = client.post(campaign + route, json=body)
        assert response.status_code == 201, response.json()
        return response.json()

    banner = client.post(f"{campaign}pictures/", files={"file": halves()}).json()["id"]
    room = post("scenes/", name="Crypt", private=True, characters=[sheet], picture=banner)["id"]
    said = post("actions/post/", scene=room, character=sheet, text="Mind the [[Reliquary]].")
    page = post("notebook/", title="Reliquary", text="Locked.\n:::secret\nIt is empty.")["id"]
    assert [each["seq"] for each in every_page(client, f"{campaign}log/?page={page}")] == [
        said["seq"]
    ]
    found = every_page(client, f"{campaign}search/?q=reliquary")
    assert {each["kind"] for each in found} == {"page", "entry"}
    post(
        "actions/add-from-library/",
        character=sheet,
        source=post("library/", kind="item", name="Censer")["id"],
    )
    assert client.get(f"{campaign}story/?format=epub").content.startswith(b"PK")
    if client.get(campaign).json()["game"] == "d20":
        finish_the_round(client, campaign, sheet)


def finish_the_round(client, campaign, sheet):
    """Of the demo's battle, under a new house rule, and with a foe and a spell from the library."""
    [battle] = (
        each for each in every_page(client, f"{campaign}battles/") if "bridge" in each["name"]
    )

    def do(action, **body):
        response = client.post(f"{campaign}actions/{action}/", json=body)
        assert response.status_code == 201, response.json()
        return response.json()

    client.patch(f"{campaign}house-rules/", json={"hit_damage": 2}).raise_for_status()
    ended = do("d20/end-round", battle=battle["id"])
    assert ended["result"]["round"] == battle["round"]
    spark = {
        "kind": "ability",
        "name": "Last spark",
        "ranged": True,
        "effects": [{"do": "change", "field": "hp", "by": "-1"}],
    }
    do(
        "add-from-library",
        character=sheet,
        source=client.post(f"{campaign}library/", json=spark).json()["id"],
    )
    [foe] = do("add-npcs", source="Ditch Robber")["result"]["characters"]
    do("d20/add-combatants", battle=battle["id"], side="Bandits", characters=[foe])
    hp = client.get(f"/api/v1/characters/{foe}/").json()["hp"]
    do(
        "d20/declare",
        battle=battle["id"],
        character=sheet,
        do="ability",
        ability="Last spark",
        targets=[foe],
    )
    do("d20/end-round", battle=battle["id"])
    assert client.get(f"/api/v1/characters/{foe}/").json()["hp"] == hp - 1


def play_on(client, campaign, sheet, undoable, links):
    for link in links:
        assert client.get(link, follow_redirects=True).status_code == 200
    assert client.get(f"/characters/{sheet}/").status_code == 200
    assert client.get(f"/api/v1/characters/{sheet}/portrait/").content[8:12] == b"WEBP"
    assert client.get(f"{campaign}log/?q=lanterns").json()["results"]
    assert client.post(f"{campaign}actions/undo/", json={"entry": undoable}).status_code == 201
    assert client.get(f"/api/v1/characters/{sheet}/").json()["notes"] == ""
    waiting = client.get(f"{campaign}pending/").json()["results"]
    ready = (each for prompt in waiting for each in prompt["answers"] if each["complete"])
    answer = next(ready, {"action": "post", "params": {"text": "Onward"}})
    done = client.post(f"{campaign}actions/{answer['action']}/", json=answer["params"])
    assert done.status_code == 201, done.json()


@each_file(f"{DATABASE}-backup.zip")
def test_a_released_backup_restores(own_server, file):
    assert own_server.command("restore", str(file)).returncode == 0
    assert own_server.command("token", "demo-player").returncode == 0


def with_no_ids(text):
    return re.sub(r"\(picture:\w+\)", "(a picture)", text)


@each_file("*.zip", unless=("backup", "vault"))
def test_a_released_export_imports_whole(group, file):
    imported, then = import_zip(group.gm, file.read_bytes()), unzipped(file.read_bytes())
    assert imported.status_code == 201, imported.json()
    campaign = f"/api/v1/campaigns/{imported.json()['id']}/"
    log = every_page(group.gm.api, f"{campaign}log/")
    for now, was in zip(log, then["log.jsonl"], strict=True):
        assert with_no_ids(now["open_text"] or now["text"]) == with_no_ids(was["text"])
        assert all(each["text"] in now["text"] for each in was.get("secrets", ()))
    cast = [each["name"] for each in every_page(group.gm.api, f"{campaign}characters/")]
    standing = [each["data"] for each in then["characters.jsonl"] if not each["deleted_at"]]
    assert sorted(cast) == sorted(each["name"] for each in standing)
    kept = [each for each in then["records.jsonl"] if not each["deleted_at"]]
    names = {
        kind: [e["data"]["name"] for e in kept if e["stored_as"] == kind]
        for kind in ("library", "page")
    }
    check_library(group.gm.api, campaign, names["library"])
    pages = every_page(group.gm.api, f"{campaign}notebook/")
    assert sorted(each["title"] for each in pages) == sorted(names["page"])
    pictures = [name for name in then if name.startswith("pictures/")]
    assert len(every_page(group.gm.api, f"{campaign}pictures/")) == len(pictures)
    if "random" not in file.name:
        assert group.gm.api.get(f"{campaign}pending/").json()["results"]


def a_campaign_for(file):
    """Of the file's game. One of someone's own gets its sheet from that release's pack."""
    group = Group(game := file.name.partition("-")[0])
    if game == "custom":
        load_pack(group, file.with_name("custom-pack.json"))
    return group


def load_pack(group, file):
    pack = json.loads(file.read_text(encoding="utf-8"))
    assert group.gm.api.post(f"{group.api}packs/import/", {"pack": pack}).status_code == 201
    return pack


@each_file("*-pack.json")
def test_a_released_pack_loads_whole(db, file):
    group = Group(file.name.partition("-")[0])
    then = load_pack(group, file)
    now = json.loads(group.gm.api.post(f"{group.api}packs/export/", {}).getvalue())
    for pack in (then, now):
        del pack["name"]
        for shelf in ("library", "tables"):
            pack[shelf] = {(each.get("kind"), each["name"]): each for each in pack[shelf]}
    assert as_far_as(then, now) == then


@each_file("*-vault.zip")
def test_a_released_vault_imports(group, file):
    imported = send(group.gm, f"{group.api}notebook/import/", file.read_bytes())
    assert imported.status_code == 201, imported.json()
    with ZipFile(file) as vault:
        notes = [name for name in vault.namelist() if name.endswith(".md")]
    pages = every_page(group.gm.api, f"{group.api}notebook/")
    assert len(pages) == len(notes)
    assert ":::secret\nBent." in next(each["text"] for each in pages if each["title"] == "The key")


@each_file("*-character.json")
def test_a_released_character_imports(db, file):
    then = json.loads(file.read_text(encoding="utf-8"))
    group = a_campaign_for(file)
    made = group.gm.api.post(f"{group.api}characters/", then).json()
    now = json.loads(group.gm.api.get(f"/api/v1/characters/{made['id']}/export/").getvalue())
    for drawn_afresh in {"format", "portrait_image", "portrait_whole"} & then.keys():
        assert now[drawn_afresh]
        del then[drawn_afresh]
    for face in then.get("face_images", ()):
        del face["image"]
    assert as_far_as(then, now) == then


@each_file("*-cast.csv")
def test_a_released_cast_imports(db, file):
    group = a_campaign_for(file)
    assert send(group.gm, f"{group.api}characters/import/", file.read_bytes()).status_code == 201
    rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines(keepends=True))
    cast = every_page(group.gm.api, f"{group.api}characters/")
    assert sorted(each["name"] for each in cast) == sorted(row["name"] for row in rows)
