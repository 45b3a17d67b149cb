import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.browser.helpers import look


@pytest.mark.parametrize("game", GAMES)
def test_each_demo_is_accessible_and_fits_a_phone(demo, game):
    campaign = demo.ready_made(game)
    gm = demo.sign_in("the GM")
    for route in ("dashboard", "rules", *(f"pages/{each.slug}" for each in GAMES[game].pages)):
        gm.goto(f"{demo.server.url}{campaign}{route}/")
        look(gm, f"{game}-{route.rpartition('/')[2]}")

    player = demo.sign_in("a player", campaign)
    look(player, f"{game}-table")
    player.locator(".person a.name").first.click()
    expect(player.get_by_role("heading", name="History")).to_be_visible()
    look(player, f"{game}-sheet")


def test_the_shared_pages_are_accessible_and_fit_a_phone(demo):
    campaign = demo.ready_made("maid")
    page = demo.sign_in("the GM")
    look(page, "home")
    for route in ("cast", "settings", "odds", "webhooks", "nowhere"):
        page.goto(f"{demo.server.url}{campaign}{route}/")
        look(page, route)


def test_the_api_docs_work_under_the_content_security_policy(demo):
    page = demo.visitor()
    page.goto(f"{demo.server.url}/api/v1/docs/")
    page.get_by_text("maid actions").click()
    page.get_by_text("Make a check").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
