"""Each page, full and empty: axe in both themes, no sideways scroll, and a clean console."""

import os
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from rules.games import GAMES
from tests.bellpull.test_access import API, NOBODY, PAGE, ROUTES, C
from tests.browser.helpers import look, make_account
from tests.browser.sheets import open_tab

# Beneath a campaign's address. These look the same in every game.
SHARED = ["scenes/", "sessions/", "tables/", "members/", "settings/", "webhooks/"]
SHARED += ["notebook/", "library/", "waiting/"]
SHARED_ONCE = ["odds/", "log/1/", "tables/new/", "cast/import/", "cast/import-character/"]
SHARED_ONCE += ["search/", "pictures/", "story/save/", "packs/", "library/npc/"]
SHARED_ONCE += ["notebook/new/", "notebook/deleted/", "notebook/import/", "import-thread/"]
NUMBERED = ["log/1/", "library/npc/"]
OWN = ["", "dashboard/", "cast/"]
FRAGMENT_OR_FILE = re.compile(
    r"^waiting/$|(progress|health|options|prompts|copy|stream|export|story|calendar)/$"
    r"|\.(css|js|webmanifest)$|{name}|records/|portrait/|scenes/.|pictures/.|{kind}/.|act/"
    r"|(preview|details|rolls|titles|pins/new|dashboard/last|{page_id}/edit|clip/{seq}|history)/$"
)
LOOKED_AT_BELOW = {
    *(C + route for route in [*SHARED, *SHARED_ONCE, *OWN] if route not in NUMBERED),
    *(C + route for route in ["log/{seq}/", "rules/", "pages/{slug}/", "sessions/{session_id}/"]),
    C + "library/{kind}/",
    *(C + route for route in ["tables/{table_id}/", "tables/{table_id}/edit/"]),
    *(PAGE + route for route in ["", "versions/", "versions/{version}/"]),
    *["", "campaigns/new/", "campaigns/import/", "characters/{character_id}/", "offline/"],
    *["sign-in/", "join/{code}/", "password/{uidb64}/{token}/", "account/", "account/password/"],
    "account/notices/",
}


@pytest.fixture
def console_may_say():
    return ()


def test_no_page_is_left_out():
    readable = {route for route, (reader, _writer) in ROUTES.items() if reader != NOBODY}
    pages = {r for r in readable if not r.startswith(API) and not FRAGMENT_OR_FILE.search(r)}
    assert pages == LOOKED_AT_BELOW


def visit(page, address, prefix):
    assert page.goto(address).ok, address
    found = resolve(urlsplit(address).path)
    look(page, f"{prefix}-{found.kwargs.get('slug', found.url_name)}")


def pages_of(game):
    return [*OWN, *(f"pages/{each.slug}/" for each in GAMES[game].pages)]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_pages_in_mid_play(demo, game):
    campaign = demo.ready_made(game)
    gm, player = demo.sign_in("the GM"), demo.sign_in("a player")
    views = (f"dashboard/?view={each.slug}" for each in GAMES[game].dashboard_views)
    for route in [*pages_of(game), *views, "rules/"]:
        visit(gm, demo.server.url + campaign + route, f"{game}-gm")
    for route in pages_of(game):
        if route in ("", "pages/battle/"):  # The rest differ from the GM's only by lacking buttons.
            visit(player, demo.server.url + campaign + route, f"{game}-player")

    cast = demo.gm_api.get(f"{campaign}characters/").json()["results"]
    for kind, sheet in {each["kind"]: each["id"] for each in cast}.items():
        if GAMES[game].kinds[kind].for_players and "SCREENSHOTS" not in os.environ:
            continue  # The next test has a player's sheet.
        visit(gm, f"{demo.server.url}/characters/{sheet}/", f"{game}-gm-{kind}")


@pytest.mark.parametrize("game", GAMES)
def test_a_players_own_sheet_is_one_tap_away_and_prints_on_one_page(demo, game):
    page = demo.sign_in("a player", demo.ready_made(game))
    page.get_by_role("link", name="Sheet", exact=True).click()
    look(page, f"{game}-player-sheet")
    expect(open_tab(page, "More").get_by_role("button", name="Print")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert re.findall(rb"/Count (\d+)", page.pdf(format=paper)) == [b"1"]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_pages_when_empty(demo, game):
    campaign = demo.campaign(game)
    gm = demo.sign_in("the GM")
    routes = pages_of(game) + (SHARED if game == "neko" else [])
    for route in routes if game == "neko" else routes[1:]:  # An empty table is the same in all.
        visit(gm, demo.server.url + campaign + route, f"{game}-empty")
    blank = {"kind": "npc", "name": "Nobody yet"}
    sheet = demo.gm_api.post(f"{campaign}characters/", json=blank).json()["id"]
    visit(gm, f"{demo.server.url}/characters/{sheet}/", f"{game}-empty")


def test_the_pages_that_every_game_shares(demo):
    campaign = demo.ready_made("maid")
    table, session = (
        demo.gm_api.get(campaign + route).json()["results"][0]["id"]
        for route in ("tables/", "sessions/")
    )
    records = [f"tables/{table}/", f"tables/{table}/edit/", f"sessions/{session}/"]
    pages = demo.gm_api.get(f"{campaign}notebook/").json()["results"]
    page = next(each["id"] for each in pages if each["pins"])
    records += [f"notebook/{page}/{route}" for route in ("", "versions/", "versions/1/")]
    gm = demo.sign_in("the GM")
    look(gm, "shared-home")
    visit(gm, f"{demo.server.url}/account/notices/", "shared")
    for route in SHARED + SHARED_ONCE + records:
        visit(gm, demo.server.url + campaign + route, "shared")


def test_the_pages_that_outsiders_see(demo):
    campaign = demo.ready_made("maid")
    demo.gm_api.post(f"{campaign}public-links/", json={"on": True}).raise_for_status()
    sheet = demo.gm_api.get(f"{campaign}characters/").json()["results"][0]["id"]
    roll = demo.gm_api.get(f"{campaign}log/?show=dice").json()["results"][-1]["seq"]
    page = demo.visitor()
    for what, query in (("sheet", {"character": sheet}), ("roll", {"entry": roll})):
        link = demo.gm_api.get(f"{campaign}copy/", params=query).json()["url"]
        visit(page, link, f"outside-{what}")
    visit(page, demo.gm_api.get(f"{campaign}copy/").json()["overlay"], "outside")
    invite = demo.gm_api.post(f"{campaign}invites/", json={}).json()["url"]
    visit(page, invite, "outside")


def test_the_pages_of_an_account(own_server, visitor):
    own_server.environment["EMAIL_URL"] = "dummymail://"
    server, page = own_server.start("--demo"), visitor()
    for address in (f"{server.url}/sign-in/", f"{server.url}/forgotten/"):
        visit(page, address, "account")
    visit(page, server.link("Make your own account"), "account")
    make_account(page, "host", "Make my account")
    look(page, "account-empty-home")
    own = ["campaigns/new", "campaigns/import", "account", "account/password", "account/email"]
    for route in [*own, "people"]:
        visit(page, f"{server.url}/{route}/", "account")
    visit(page, server.link("demo as the GM"), "account")
    expect(page.get_by_text("This signs you out as host")).to_be_visible()
    link = re.search(r"http\S+", server.command("adduser", "guest").stdout)[0]
    visit(visitor(), link, "account")
