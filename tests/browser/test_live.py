"""Open pages stay right, and ask the server for nothing."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from difflib import unified_diff
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.benchmarks.open_page import OpenPage
from tests.browser.helpers import Demo, live, make_account
from tests.postgres import cluster
from tests.server import Server, eventually

MOVES = 25  # that are allowed
LONGER_THAN_ANY_DEBOUNCE = 1.5  # seconds
OUTLINE = Path(__file__).with_name("outline.js").read_text()


def requests_of(page):
    """Collects them from now on."""
    made = []
    page.on("request", lambda request: made.append(request.url.split("/", 3)[3]))
    return made


def do(client, campaign, action, /, **body):
    return client.post(f"{campaign}actions/{action}/", json=body).raise_for_status().json()


def test_play_sets_off_no_request_and_the_benchmark_does_what_chromium_does(demo):
    campaign = demo.campaign()
    maid = {"kind": "maid", "name": "Odile"}
    odile = demo.player_api.post(f"{campaign}characters/", json=maid).json()["id"]
    paths = [campaign, f"/characters/{odile}/", f"{campaign}dashboard/", f"{campaign}tables/"]
    pages = [
        live(demo.sign_in(who, path))
        for who, path in zip(["a player"] * 2 + ["the GM"] * 2, paths, strict=True)
    ]
    cookies = [
        {"Cookie": "; ".join(f"{c['name']}={c['value']}" for c in p.context.cookies())}
        for p in pages
    ]
    pages[0].wait_for_timeout(LONGER_THAN_ANY_DEBOUNCE * 1000)
    by_chromium = [requests_of(page) for page in pages]

    def play():
        said = do(demo.player_api, campaign, "post", character=odile, text="brb")["seq"]
        do(demo.player_api, campaign, "maid/check", character=odile, attribute="skill")
        do(demo.player_api, campaign, "edit-post", entry=said, text="Back again")
        do(demo.gm_api, campaign, "maid/favor", characters=[odile], amount="7")
        table = {"name": "Moods", "rows": [{"text": "Calm"}, {"text": "Cross"}]}
        demo.gm_api.post(f"{campaign}tables/", json=table).raise_for_status()
        time.sleep(LONGER_THAN_ANY_DEBOUNCE)

    async def replay():
        opened = [
            await OpenPage(demo.server.port, *each).open()
            for each in zip(paths, cookies, strict=True)
        ]
        await asyncio.to_thread(play)
        for each in opened:
            each.close()
        return [[path.removeprefix("/") for path in each.requests] for each in opened]

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        by_the_benchmark = pool.submit(asyncio.run, replay()).result()
    for page in pages[:3]:
        expect(page.locator("main")).to_contain_text("Back again")
    expect(pages[3].locator("main")).to_contain_text("Moods")
    assert by_chromium == by_the_benchmark
    assert by_chromium == [[], [], [], [f"{campaign[1:]}tables/?part=everything"]]


def test_what_arrives_is_marked_as_read_when_the_reader_leaves(demo):
    campaign = demo.campaign()
    pages = [
        live(demo.sign_in("a player", campaign)),
        live(demo.sign_in("the GM", f"{campaign}dashboard/")),
    ]
    do(demo.gm_api, campaign, "post", text="The bell rings")
    do(demo.player_api, campaign, "post", text="Coming")
    for page, client in zip(pages, (demo.player_api, demo.gm_api), strict=True):
        expect(page.locator("main")).to_contain_text("Coming")
        page.goto("about:blank")
        eventually(lambda c=client: c.get(f"{campaign}read/").json()["unread"] == 0)


@pytest.fixture
def servers(request, browser, tmp_path):
    with ExitStack() as stack:
        shared = {"BELLPULL_SECRET_KEY": "the-same-on-both-" * 4}
        if request.param > 1:
            shared["DATABASE_URL"] = f"{stack.enter_context(cluster())}/postgres"
        found = [Server(tmp_path / f"data-{n}", **shared) for n in range(request.param)]
        for server in found:
            stack.callback(server.stop)
            server.start("--demo")
        yield found


@pytest.mark.parametrize(("game", "servers"), [("maid", 1), ("d20", 2)], indirect=["servers"])
def test_a_live_page_equals_a_fresh_one_after_random_play(visitor, game, servers):
    clients = {name: servers[0].api(f"demo-{name}") for name in ("gm", "player")}
    demo = Demo(servers[0], clients, visitor)
    campaign = demo.ready_made(game)
    demo.gm_api.patch(campaign, json={"settings": {"minute_seconds": None}}).raise_for_status()
    me = demo.player_api.get("me/").json()["id"]
    own = next(
        c["id"]
        for c in demo.player_api.get(f"{campaign}characters/").json()["results"]
        if c["owner"] == me
    )
    place = {"maid": "pages/mansion/", "d20": "pages/battle/"}[game]
    pages = [
        *(demo.sign_in("the GM", campaign + route) for route in ("?at=end", "dashboard/", place)),
        *(demo.sign_in("a player", campaign + route) for route in ("?at=end", place)),
        demo.sign_in("a player", f"/characters/{own}/"),
        spectator(demo, campaign),
    ]
    for number, page in enumerate(pages):
        page.goto(page.url.replace(servers[0].url, servers[number % len(servers)].url))
        live(page)

    given = [each.url for each in servers], campaign.split("/")[2], 0, MOVES
    script = f"from tests.browser.random_player import play; play{given!r}"
    assert int(servers[0].run("shell", "-c", script).stdout.split()[-1]) == MOVES
    last = do(demo.gm_api, campaign, "post", text="That is all.")["seq"]
    for page in pages:
        expect(page.locator("[data-stream]")).to_have_attribute("data-seq", str(last))
    updated = [page.evaluate(OUTLINE) for page in pages]

    addresses = [page.url for page in pages]
    for page in pages:
        page.goto("about:blank")
    for server in servers:  # So that nothing is kept.
        assert "Traceback" not in server.errors.read_text()
        server.stop()
        server.start()
    for page, address, before in zip(pages, addresses, updated, strict=True):
        page.goto(address)
        fresh = live(page).evaluate(OUTLINE)
        check_same(before["page"], fresh["page"], address)
        for had, has in zip(before["log"][-len(fresh["log"]) :], fresh["log"], strict=True):
            check_same(had, has, address)


def check_same(updated, fresh, address):
    differences = list(unified_diff(updated, fresh, f"{address}, updated", "fresh", n=6))
    assert not differences, "\n".join(differences)


def spectator(demo, campaign):
    invite = demo.gm_api.post(f"{campaign}invites/", json={"role": "spectator"}).json()
    page = demo.visitor()
    page.goto(f"{demo.server.url}/join/{invite['code']}/")
    make_account(page, "onlooker", "Make my account and join")
    page.wait_for_url(f"**{campaign}**")
    page.goto(f"{demo.server.url}{campaign}?at=end")
    return page
