"""The commands, in processes of their own, on whichever database the suite is using."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.bellpull.archive.files import unzipped, zipped
from tests.characters.test_portraits import picture
from tests.clients import new_campaign, post, whole_log


def test_a_backup_and_an_export_taken_during_play_restore_elsewhere(
    own_server, elsewhere, tmp_path
):
    file = tmp_path / "backup.zip"
    own_server.run("adduser", "host")
    with own_server.start().api("host") as api, ThreadPoolExecutor(1) as pool:
        campaign = new_campaign(api)
        hero = api.post(f"{campaign}characters/", json={"kind": "hero", "name": "Mina"}).json()
        sheet = f"characters/{hero['id']}/"
        api.post(f"{sheet}portrait/", files={"file": picture()})
        portrait = api.get(f"{sheet}portrait/").content
        copying = pool.submit(
            lambda: (own_server.run("backup", file), api.get(f"{campaign}export/"))
        )
        for number in count():
            api.patch(sheet, json={"notes": f"Edit {number}"}).raise_for_status()
            if copying.done():
                break
        export = copying.result()[1].content
        own_server.stop()
        assert file.stat().st_mode & 0o077 == 0

        elsewhere.run("restore", file)
        api.base_url = f"{elsewhere.start().url}/api/v1/"  # The old token still works.
        assert api.get(f"{sheet}portrait/").content == portrait
        imported = api.post("campaigns/import/", files={"file": export}).json()
        for each in (campaign, f"campaigns/{imported['id']}/"):
            log, [mina] = whole_log(api, each), api.get(f"{each}characters/").json()["results"]
            assert mina["notes"] == log[-1]["changes"][0]["to"]
            assert post(api, each, "Onward")["seq"] == len(log) + 1
    keys = [(tmp_path / name / "secret-key").read_text() for name in ("data", "elsewhere")]
    assert keys[0] == keys[1]


def test_restore_overwrites_only_when_told_to_and_keeps_a_copy(own_server, tmp_path):
    file, other = tmp_path / "empty.zip", tmp_path / "other.zip"
    own_server.run("backup", file)
    own_server.run("adduser", "host")
    assert "--overwrite" in own_server.refused("restore", file)

    files = unzipped(file.read_bytes())
    files["backup.json"]["migrations"].append(["campaigns", "9999_future"])
    for content, cause in ((zipped(files), "Upgrade"), (file.read_bytes()[:-40], "not a whole")):
        other.write_bytes(content)
        assert cause in own_server.refused("restore", other, "--overwrite")
    assert "is no backup" in own_server.refused("backup", other)

    kept = own_server.run("restore", file, "--overwrite").stdout.split("kept as ")[1].split("\n")[0]
    assert "No account" in own_server.refused("token", "host")
    own_server.run("restore", kept)
    own_server.run("token", "host")


def test_a_backup_comes_before_any_migration_and_restores_to_a_later_version(own_server, elsewhere):
    own_server.run("adduser", "host")
    assert "before-upgrade" in own_server.run("migrate", "sessions", "zero").stderr
    kept = own_server.run("token", "host").stderr.split("kept as ")[1].strip()
    elsewhere.run("restore", kept)
    assert (
        elsewhere.command("migrate", "--check").returncode,
        elsewhere.run("token", "host").stderr,
    ) == (0, "")


@pytest.mark.skipif("TEST_POSTGRES" in os.environ, reason="It damages SQLite's file.")
def test_a_damaged_database_can_be_replaced(own_server, tmp_path):
    own_server.run("backup", tmp_path / "backup.zip")
    (tmp_path / "data" / "bellpull.sqlite3").write_bytes(b"Not a database. " * 99)
    assert ".damaged-" in own_server.run("restore", tmp_path / "backup.zip", "--overwrite").stdout
    own_server.run("adduser", "host")
