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
from tests.factories import PASSWORD
from tests.people import Group
from tests.released.promises import RELEASES
from tests.released.sample import every_page

DATABASE = "postgresql" if "TEST_POSTGRES" in os.environ else "sqlite"


def each_file(pattern, unless=None):
    files = [file for release in RELEASES for file in sorted(release.glob(f"data/{pattern}"))]
    files = [file for file in files if not (unless and unless in file.name)]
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
            play_on(client, f"/api/v1/campaigns/{campaign}/", **marks)


def sign_in(client, name):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/sign-in/").text)[1]
    form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert client.post("/sign-in/", data=form).status_code == 302


def check_starters(client, campaign):
    starters = GAMES[client.get(campaign).json()["game"]].starter_library()
    library = every_page(client, f"{campaign}library/")
    assert {each["name"] for each in library} == {each.name for each in starters}


def play_on(client, campaign, sheet, undoable, links):
    for link in links:
        assert client.get(link, follow_redirects=True).status_code == 200
    assert client.get(f"/characters/{sheet}/").status_code == 200
    assert client.get(f"/api/v1/characters/{sheet}/portrait/").content[8:12] == b"WEBP"
    assert client.get(f"{campaign}log/?q=lanterns").json()["results"]
    assert client.post(f"{campaign}actions/undo/", json={"entry": undoable}).status_code == 201
    assert client.get(f"/api/v1/characters/{sheet}/").json()["notes"] == ""
    check_starters(client, campaign)
    waiting = client.get(f"{campaign}pending/").json()["results"]
    ready = (each for prompt in waiting for each in prompt["answers"] if each["complete"])
    answer = next(ready, {"action": "post", "params": {"text": "Onward"}})
    done = client.post(f"{campaign}actions/{answer['action']}/", json=answer["params"])
    assert done.status_code == 201, done.json()


@each_file(f"{DATABASE}-backup.zip")
def test_a_released_backup_restores(own_server, file):
    assert own_server.command("restore", str(file)).returncode == 0
    assert own_server.command("token", "demo-player").returncode == 0


@each_file("*.zip", unless="backup")
def test_a_released_export_imports_whole(group, file):
    imported, then = import_zip(group.gm, file.read_bytes()), unzipped(file.read_bytes())
    assert imported.status_code == 201, imported.json()
    campaign = f"/api/v1/campaigns/{imported.json()['id']}/"
    log = every_page(group.gm.api, f"{campaign}log/")
    assert [each["text"] for each in log] == [each["text"] for each in then["log.jsonl"]]
    cast = [each["name"] for each in every_page(group.gm.api, f"{campaign}characters/")]
    standing = [each["data"] for each in then["characters.jsonl"] if not each["deleted_at"]]
    assert sorted(cast) == sorted(each["name"] for each in standing)
    check_starters(group.gm.api, campaign)
    if "random" not in file.name:
        assert group.gm.api.get(f"{campaign}pending/").json()["results"]


@each_file("*-character.json")
def test_a_released_character_imports(db, file):
    then = json.loads(file.read_text(encoding="utf-8"))
    group = Group(then["game"])
    made = group.gm.api.post(f"{group.api}characters/", then).json()
    now = json.loads(group.gm.api.get(f"/api/v1/characters/{made['id']}/export/").getvalue())
    for drawn_afresh in ("format", "portrait_image"):
        assert now[drawn_afresh]
        del then[drawn_afresh]
    assert as_far_as(then, now) == then


@each_file("*-cast.csv")
def test_a_released_cast_imports(db, file):
    group = Group(file.name.partition("-")[0])
    assert send(group.gm, f"{group.api}characters/import/", file.read_bytes()).status_code == 201
    rows = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines(keepends=True))
    cast = every_page(group.gm.api, f"{group.api}characters/")
    assert sorted(each["name"] for each in cast) == sorted(row["name"] for row in rows)
