"""Two servers with nothing in common but PostgreSQL."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice

import httpx
import psycopg
import pytest
from PIL import Image

from tests.clients import following, new_campaign, post
from tests.postgres import database_for
from tests.server import Server

LIMIT = 150


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("several")
    shared = {
        "DATABASE_URL": database_for(folder),
        "BELLPULL_SECRET_KEY": "the-same-on-both-" * 4,
        "BELLPULL_RATE_LIMIT": str(LIMIT),
        "BELLPULL_WEBHOOKS_ALLOW_PRIVATE": "1",
    }
    both = [Server(folder / name, **shared).start() for name in ("one", "other")]
    yield both
    for server in both:
        server.stop()


@pytest.fixture
def clients(servers, request):
    """One account, on each of the servers."""
    name = request.node.name[-50:]
    servers[0].command("adduser", name)
    one = servers[0].api(name)
    return one, httpx.Client(
        base_url=f"{servers[1].url}/api/v1/", headers=one.headers, trust_env=False, timeout=10
    )


def test_rolls_on_both_reach_viewers_on_either_in_order(clients):
    campaign = new_campaign(clients[0])
    with following(clients[1], campaign) as entries, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: post(clients[n % 2], campaign, "Hello"), range(60)))
        assert [entry["seq"] for entry in islice(entries, 60)] == list(range(2, 62))


def test_nothing_is_missed_when_the_listeners_connection_drops(servers, clients):
    one, other = clients
    campaign = new_campaign(one)
    drop = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
              WHERE application_name = %s AND datname = current_database()"""
    with (
        following(other, campaign) as entries,
        psycopg.connect(servers[0].environment["DATABASE_URL"]) as admin,
    ):
        assert len(admin.execute(drop, ["bellpull-listener"]).fetchall()) == 2
        # The client's timeout is under the heartbeat, so only the listener can have brought these.
        for text in ("While it is down", "Once it is back"):
            assert post(one, campaign, text) == next(entries)


def test_a_portrait_uploaded_to_one_is_served_by_the_other(clients):
    one, other = clients
    hero = one.post(f"{new_campaign(one)}characters/", json={"kind": "hero", "name": "A"}).json()[
        "id"
    ]
    picture = BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    one.post(f"characters/{hero}/portrait/", files={"file": picture.getvalue()})
    assert other.get(f"characters/{hero}/portrait/").headers["Content-Type"] == "image/webp"


def test_the_rate_limit_is_shared(clients):
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(
            lambda n: clients[n % 2].post("campaigns/", json={}).status_code, range(LIMIT + 10)
        )
        assert Counter(statuses) == {400: LIMIT, 429: 10}


def test_each_entry_reaches_a_webhook_once(clients, receiver):
    campaign = new_campaign(clients[0])
    webhook = clients[0].post(f"{campaign}webhooks/", json={"url": receiver.url}).json()["id"]
    seqs = [post(clients[n % 2], campaign, "Hello")["seq"] for n in range(12)]
    for _ in range(300):
        if clients[0].get(f"{campaign}webhooks/{webhook}/").json()["sent_seq"] == seqs[-1]:
            break
        time.sleep(0.1)
    assert [body["entry"]["seq"] for body in receiver.bodies] == seqs
