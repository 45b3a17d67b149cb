"""A real server, killed, raced, starved of disk and stalled."""

import os
import resource
import signal
import socket
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count, islice

import httpx
import pytest

from tests.clients import following, new_campaign, post, whole_log
from tests.commands import from_cold


@pytest.fixture
def api(own_server):
    own_server.command("adduser", "host")
    with own_server.start().api("host") as client:
        yield client


@pytest.fixture
def campaign(api):
    return new_campaign(api, "maid")


def maid(api, campaign, **values):
    return api.post(
        f"{campaign}characters/", json={"kind": "maid", "name": "Odile", **values}
    ).json()["id"]


def open_stream(api, campaign, buffer=None):
    line = socket.socket()
    if buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.settimeout(60)
    line.connect(("127.0.0.1", api.base_url.port))
    request = f"GET /api/v1/{campaign}stream/ HTTP/1.1\r\nHost: localhost\r\n"
    line.sendall(f"{request}Authorization: {api.headers['Authorization']}\r\n\r\n".encode())
    return line


def test_sigkill_in_the_middle_of_writes_loses_nothing_acknowledged(own_server, api, campaign):
    odile, acknowledged, under_way = maid(api, campaign), [], threading.Event()

    def award():
        with suppress(httpx.TransportError):
            while True:
                body = {"characters": [odile], "amount": "1d6"}
                acknowledged.append(api.post(f"{campaign}actions/maid/favor/", json=body).json())
                if len(acknowledged) > 30:
                    under_way.set()

    with ThreadPoolExecutor(6) as pool:
        writers = [pool.submit(award) for _ in range(6)]
        under_way.wait(60)
        own_server.process.kill()
        own_server.process.wait()
    assert [writer.result() for writer in writers] == [None] * 6

    own_server.start()
    log = whole_log(api, campaign)
    assert [entry["seq"] for entry in log] == list(range(1, len(log) + 1))
    assert len(acknowledged) > 30
    assert all(entry == log[entry["seq"] - 1] for entry in acknowledged)
    awarded = sum(roll["total"] for entry in log for roll in entry["rolls"])
    assert api.get(f"characters/{odile}/").json()["favor"] == awarded


def test_fifty_racing_spends_never_overdraw(api, campaign):
    odile = maid(api, campaign, favor=20, stress=60, spirit=100)

    def spend(_):
        body = {"character": odile, "points": 1}
        return api.post(f"{campaign}actions/maid/calm/", json=body).status_code

    with ThreadPoolExecutor(50) as pool:
        assert Counter(pool.map(spend, range(50))) == {201: 20, 409: 30}
    sheet = api.get(f"characters/{odile}/").json()
    assert (sheet["favor"], sheet["stress"]) == (0, 40)


@pytest.mark.skipif(
    "TEST_POSTGRES" in os.environ or not hasattr(resource, "prlimit"),
    reason="It caps the size of the server's own files, which needs SQLite and Linux.",
)
def test_a_full_disk_gives_a_clear_error_and_corrupts_nothing(own_server, api, campaign, tmp_path):
    def allow(size):
        resource.prlimit(
            own_server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
        )

    allow(max(file.stat().st_size for file in (tmp_path / "data").iterdir()) + 300_000)
    answers = (api.post(f"{campaign}actions/post/", json={"text": "a" * 19_000}) for _ in range(99))
    saved, refusal = next((n, each) for n, each in zip(count(), answers) if each.status_code != 201)
    assert (refusal.status_code, "disk is full" in refusal.json()["detail"]) == (507, True)
    assert len(whole_log(api, campaign)) == 1 + saved

    allow(resource.RLIM_INFINITY)
    assert post(api, campaign, "Room again")["seq"] == 2 + saved
    with closing(sqlite3.connect(tmp_path / "data/bellpull.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_readers_who_stop_reading_hold_nobody_up(api, campaign):
    with ExitStack() as stack:
        for _ in range(8):
            stack.enter_context(open_stream(api, campaign, buffer=1024)).recv(1)
        entries = stack.enter_context(following(api, campaign))
        posted = [post(api, campaign, "🎲" * 19_000)["seq"] for _ in range(12)]
        assert [entry["seq"] for entry in islice(entries, 12)] == posted


def test_ctrl_c_with_a_thousand_streams_open(own_server, api, campaign):
    own_server.stop()
    own_server.launch = from_cold  # An interpreter has more to do on its way out than a fork has.
    own_server.start()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2000)), hard))
    with ExitStack() as stack:
        streams = [stack.enter_context(open_stream(api, campaign)) for _ in range(1000)]
        assert {line.recv(12) for line in streams} == {b"HTTP/1.1 200"}
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.wait(timeout=30) == 0  # `make bench` times it.
        # A last chunk shows that the server ended a stream, rather than gave up waiting for it.
        assert any(line.makefile("rb").read().endswith(b"0\r\n\r\n") for line in streams)
