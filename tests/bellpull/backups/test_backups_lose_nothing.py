"""A slip in running `backup` or `restore` must not cost the data or its backup."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bellpull.backups.drafts import scratch_folder
from tests.released.promises import RELEASES
from tests.released.test_data import DATABASE
from tests.server import ROOT

NOBODY = 65534
only_sqlite = pytest.mark.skipif(DATABASE != "sqlite", reason="It is about SQLite's file.")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups/backup.zip"


def released(database):
    return RELEASES[0] / f"data/{database}-backup.zip"


def test_another_installations_backup_is_replaced_only_when_told_to(own_server, elsewhere, file):
    own_server.run("adduser", "host")
    own_server.run("backup", file)
    own_server.run("backup", file)
    good = file.read_bytes()
    assert "another installation" in elsewhere.refused("backup", file)
    elsewhere.run("adduser", "host")
    assert "--overwrite" in elsewhere.refused("backup", file)
    assert file.read_bytes() == good
    elsewhere.run("backup", file, "--overwrite")
    assert file.read_bytes() != good


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_first_release_backup_is_replaced_only_by_its_own_data(own_server, file, database):
    shutil.copy(released(database), file)
    assert "another installation" in own_server.refused("backup", file)
    own_server.run("restore", released(DATABASE))
    assert own_server.command("backup", file).returncode == (database != DATABASE)
    assert (file.read_bytes() == released(database).read_bytes()) == (database != DATABASE)


def test_accounts_are_not_replaced_with_none(own_server, file):
    empty = file.with_name("empty.zip")
    assert "no accounts" in own_server.run("backup", empty).stderr
    own_server.run("adduser", "host")
    own_server.run("backup", file)
    own_server.run("restore", empty, "--overwrite")
    assert "has none" in own_server.refused("backup", file)


def test_even_when_told_to_only_a_backup_is_replaced(own_server, file):
    file.write_text("A novel")
    assert "is no backup" in own_server.refused("backup", file, "--overwrite")
    assert file.read_text() == "A novel"


def test_restore_is_refused_until_the_server_is_gone(own_server):
    own_server.start()
    assert "Stop it first" in own_server.refused("restore", released(DATABASE), "--overwrite")
    own_server.process.kill()
    own_server.process.wait()
    own_server.run("restore", released(DATABASE))


@only_sqlite
def test_another_programs_sqlite_file_is_not_restored_over(own_server, tmp_path):
    own_server.environment["DATABASE_URL"] = f"sqlite:///{tmp_path}/shop.db"
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.execute("CREATE TABLE orders AS SELECT 1")
        assert "(orders)" in own_server.refused("restore", released("sqlite"), "--overwrite")
        assert shop.execute("SELECT * FROM orders").fetchall() == [(1,)]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away.")
def test_what_root_makes_belongs_to_the_folders_owner(own_server, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    os.chown(data, NOBODY, NOBODY)
    (data / "notes.txt").write_text("Root's own")
    own_server.run("adduser", "host")
    own_server.run("restore", released(DATABASE), "--overwrite")
    assert [each.name for each in data.iterdir() if each.stat().st_uid != NOBODY] == ["notes.txt"]
    assert (data / "secret-key").stat().st_mode & 0o777 == 0o600


def test_a_killed_backup_keeps_to_its_own_disk_and_the_next_clears_up(own_server, file, tmp_path):
    own_server.run("backup", file)
    good = file.read_bytes()
    dying = (
        "import os, zipfile; from bellpull.cli import main;"
        "zipfile.ZipFile.__exit__ = lambda zip, *_: zip.mode == 'w' and os.kill(os.getpid(), 9);"
        "main()"
    )
    line = [sys.executable, "-c", dying, "backup", file.with_name("killed.zip")]
    assert subprocess.call(line, env=own_server.environment, cwd=ROOT) == -signal.SIGKILL
    assert (len([*file.parent.iterdir()]), file.read_bytes()) == (2, good)
    assert not any(each.is_dir() for each in (tmp_path / "data").iterdir())
    own_server.run("backup", file)
    assert [*file.parent.iterdir()] == [file]


def test_a_draft_in_use_is_not_cleared_away(tmp_path):
    with scratch_folder(tmp_path) as first:
        (first / "draft").touch()
        with scratch_folder(tmp_path):
            assert (first / "draft").exists()
    assert [*tmp_path.iterdir()] == []


def can_mount():
    probe = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
    return shutil.which("unshare") and subprocess.run(probe, capture_output=True).returncode == 0


def test_with_the_data_disk_full_a_backup_goes_to_another(own_server, elsewhere, file):
    if not can_mount():
        pytest.skip("It mounts a small disk of its own, which needs Linux's namespaces.")
    data = Path(own_server.environment["BELLPULL_DATA"])
    data.mkdir()
    script = """
        mount -t tmpfs -o size=4m tmpfs "$BELLPULL_DATA"
        "$0" manage.py adduser host
        cat /dev/zero > "$BELLPULL_DATA/filler" || "$0" manage.py backup "$1"
        "$0" manage.py backup "$BELLPULL_DATA/here.zip"
    """
    line = ["unshare", "--map-root-user", "--mount", "sh", "-ec", script, sys.executable, file]
    done = subprocess.run(
        line, env=own_server.environment, cwd=ROOT, capture_output=True, text=True
    )
    assert f"Can't back up to {data}/here.zip" in done.stderr
    elsewhere.run("restore", file)
    elsewhere.run("token", "host")
