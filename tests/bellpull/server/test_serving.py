"""What clients and the machine may do to a real server."""

import json
import os
import socket

import httpx
import pytest
from django.db import connection

from tests.clients import new_campaign

only_sqlite = pytest.mark.skipif("TEST_POSTGRES" in os.environ, reason="It is about SQLite.")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_a_request_that_offers_http2_keeps_its_body(own_server):
    own_server.run("adduser", "host")
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAMAAABkAAQCAAAAAAIAAAAA",
        "Content-Type": "application/json",
    }
    with own_server.start().api("host") as api:
        campaign = new_campaign(api)
        for name, frame in (("Whole", bytes), ("In chunks", lambda body: iter([body]))):
            body = frame(json.dumps({"name": name}).encode())
            assert api.patch(campaign, content=body, headers=offer).json()["name"] == name
    assert own_server.errors.read_text() == ""


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6.")
def test_every_address_means_both_kinds(own_server):
    own_server.start("--host", "::")
    for host in ("127.0.0.1", "[::1]"):
        health = httpx.get(f"http://{host}:{own_server.port}/health/", trust_env=False, timeout=30)
        assert health.status_code == 200


@only_sqlite
def test_a_second_server_on_one_sqlite_file_is_refused(own_server):
    assert "in use by another server" in own_server.start().refused("serve", "--port", 0)


@only_sqlite
def test_sqlite_waits_for_the_disk_itself_even_on_macos(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
