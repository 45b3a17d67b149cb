"""Live updates, from a real server."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from tests.clients import following, new_campaign, post
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("streams") / "data").start("--demo")
    yield server
    server.stop()
    assert server.errors.read_text() == ""


@pytest.fixture(scope="module")
def clients(server):
    return server.api("demo-gm"), server.api("demo-player")


@pytest.fixture
def gm(clients):
    return clients[0]


@pytest.fixture
def player(clients):
    return clients[1]


@pytest.fixture
def campaign(gm, player):
    path = new_campaign(gm)
    player.post(f"invites/{gm.post(path + 'invites/', json={}).json()['code']}/accept/")
    return path


def test_a_stream_starts_from_now_and_skips_secrets(gm, player, campaign):
    with following(player, campaign) as players, following(gm, campaign) as gms:
        secret, told = post(gm, campaign, "Psst", audience="gm"), post(gm, campaign, "A\u2028B\nC")
        assert list(islice(gms, 2)) == [secret, told]
        assert next(players) == told


def test_a_stream_resumes_with_nothing_missing_or_doubled(gm, player, campaign):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: post(gm, campaign, f"Old {n}"), range(60)))
        racing = pool.map(lambda n: post(gm, campaign, f"New {n}"), range(40))
        with following(player, campaign, "?after=0", **{"Last-Event-ID": "2"}) as entries:
            assert [entry["seq"] for entry in islice(entries, 100)] == list(range(3, 103))
        assert len(list(racing)) == 40


def test_racing_repeats_of_one_key_roll_once(gm, campaign):
    def roll(_):
        body, key = {"expression": "9d1000"}, {"Idempotency-Key": "once"}
        return gm.post(f"{campaign}actions/roll/", json=body, headers=key).json()

    with ThreadPoolExecutor(8) as pool:
        first, *repeats = pool.map(roll, range(8))
    assert (first["seq"], repeats) == (3, [first] * 7)


def test_removing_a_member_ends_their_stream(gm, player, campaign):
    with following(player, campaign) as entries:
        gm.delete(f"{campaign}members/{player.get('me/').json()['id']}/")
        post(gm, campaign, "Now that they have gone")
        assert list(entries) == []


def test_stalled_uploads_hold_nobody_up_and_huge_ones_are_refused_unread(gm):
    def upload(length):
        connection = socket.create_connection(("127.0.0.1", gm.base_url.port), timeout=20)
        connection.sendall(
            f"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        return connection

    connections = [upload(1000) for _ in range(12)] + [upload(10**9)]
    assert gm.get("me/").status_code == 200
    assert connections[-1].recv(100).startswith(b"HTTP/1.1 413")
    for connection in connections:
        connection.close()


def test_only_someone_with_an_account_may_send_a_huge_import(gm):
    def answer(headers):
        with socket.create_connection(("127.0.0.1", gm.base_url.port), timeout=20) as line:
            start = "POST /api/v1/campaigns/import/ HTTP/1.1\r\nHost: localhost\r\n"
            line.sendall(
                f"{start}{headers}Expect: 100-continue\r\nContent-Length: {10**8}\r\n\r\n".encode()
            )
            return line.recv(12)

    assert answer("") == b"HTTP/1.1 413"
    assert answer(f"Authorization: {gm.headers['Authorization']}\r\n") == b"HTTP/1.1 100"


def test_revoking_a_token_or_signing_out_ends_its_streams(server, gm, campaign):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=10) as browser:

        def submit(url):
            browser.post(url, data={"csrfmiddlewaretoken": browser.cookies["bellpull_csrf"]})

        browser.get(server.link("as a player"))
        submit(server.link("as a player"))
        with (
            following(server.api("demo-player"), campaign) as by_token,
            following(browser, campaign) as in_page,
        ):
            post(gm, campaign, "Both are listening")
            assert (next(by_token)["text"], "listening" in next(in_page)["html"]) == (
                "Both are listening",
                True,
            )
            submit(re.search(r"/account/tokens/\w+/revoke/", browser.get("/account/").text)[0])
            assert list(by_token) == []
            submit("/sign-out/")
            assert list(in_page) == []


def test_a_change_of_role_counts_from_the_next_entry(gm, player, campaign):
    member = f"{campaign}members/{player.get('me/').json()['id']}/"
    with following(player, campaign) as entries:
        for role in ("gm", "player"):
            gm.patch(member, json={"role": role})
            assert next(entries)["action"] == "edit"
            post(gm, campaign, "Secret", audience="gm")
            post(gm, campaign, "Open")
            expected = ["Secret", "Open"] if role == "gm" else ["Open"]
            assert [entry["text"] for entry in islice(entries, len(expected))] == expected
