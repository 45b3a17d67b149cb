"""What is particular to PostgreSQL: its neighbours, its encodings and its connections."""

import socket
from zipfile import ZipFile

import psycopg
import pytest
from django.db import connection

from tests.postgres import database_for
from tests.server import Server, eventually


def sql(server, statement):
    with psycopg.connect(server.environment["DATABASE_URL"], autocommit=True) as line:
        done = line.execute(statement)
        return done.fetchall() if done.description else None


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    server = Server(folder / "data")
    server.run("adduser", "host")
    server.run("backup", folder / "backup.zip")
    return folder / "backup.zip"


def test_other_programs_tables_are_neither_dropped_nor_backed_up(own_server, backup, tmp_path):
    theirs = ["auth_tokens", "sessions_log", "django_notes", "campaigns_ads"]
    for table in theirs:
        sql(own_server, f"CREATE TABLE {table} AS SELECT 'theirs' AS owner")
    own_server.run("restore", backup)
    own_server.run("restore", backup, "--overwrite")
    assert [sql(own_server, f"TABLE {table}") for table in theirs] == [[("theirs",)]] * 4

    own_server.run("backup", tmp_path / "again.zip")
    with ZipFile(tmp_path / "again.zip") as archive:
        saved = {name[7:-4] for name in archive.namelist() if name.startswith("tables/")}
    every = sql(own_server, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert {name for [name] in every} - saved == {*theirs}


def test_a_table_with_the_name_of_one_of_ours_stops_a_restore(own_server, backup):
    sql(own_server, "CREATE TABLE auth_group AS SELECT 'theirs' AS owner")
    assert "auth_group" in own_server.refused("restore", backup, "--overwrite")
    assert sql(own_server, "TABLE auth_group") == [("theirs",)]


def test_a_view_on_our_tables_stops_a_restore(own_server, backup):
    own_server.run("adduser", "ada")
    sql(own_server, "CREATE VIEW report AS SELECT username FROM bellpull_user")
    assert "view report" in own_server.refused("restore", backup, "--overwrite")
    assert sql(own_server, "TABLE report") == [("ada",)]


def test_another_django_programs_database_is_left_alone(own_server, backup):
    own_server.run("migrate", "sessions")
    sql(own_server, "INSERT INTO django_migrations VALUES (99, 'shop', '0001_initial', now())")
    for command in (["restore", backup, "--overwrite"], ["adduser", "host"]):
        assert "it has shop" in own_server.refused(*command)


def test_going_back_a_version_removes_the_later_versions_tables(own_server, backup):
    own_server.run("adduser", "ada")
    sql(
        own_server,
        """INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_future', now());
           INSERT INTO django_content_type VALUES (999, 'campaigns', 'future');
           CREATE TABLE campaigns_future (campaign_id varchar REFERENCES campaigns_campaign)""",
    )
    kept = own_server.run("restore", backup, "--overwrite").stdout.split("kept as ")[1]
    assert sql(own_server, "SELECT to_regclass('campaigns_future')") == [(None,)]
    with ZipFile(kept.splitlines()[0]) as archive:
        assert "tables/campaigns_future.csv" in archive.namelist()


def test_restore_sees_a_server_on_another_machine_even_after_it_reconnects(
    own_server, backup, tmp_path
):
    own_server.start()
    afar = Server(tmp_path / "afar", DATABASE_URL=own_server.environment["DATABASE_URL"])
    others = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    sql(own_server, f"SELECT pg_terminate_backend(pid, 30000) FROM {others}")
    eventually(lambda: sql(own_server, f"SELECT 1 FROM {others} AND query LIKE 'LISTEN%'"))
    assert "Stop it first" in afar.refused("restore", backup, "--overwrite")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_is_refused(tmp_path, backup, encoding):
    database_for(tmp_path / "data", encoding)
    server = Server(tmp_path / "data")
    for command in (["serve", "--port", 0], ["restore", backup]):
        assert f"encoding is {encoding}" in server.refused(*command)


def test_a_database_that_never_answers_is_given_up_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://bellpull@127.0.0.1:{silent.getsockname()[1]}/bellpull"
        assert "timeout" in Server(tmp_path / "data", DATABASE_URL=url).refused("adduser", "host")


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has it.")
def test_the_system_is_told_to_end_a_connection_that_goes_silent(db):
    connection.ensure_connection()
    with socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line:
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 5
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 15_000
