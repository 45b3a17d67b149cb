"""Each error page says what to do next."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.helpers import live, look


def test_a_wrong_address_and_a_locked_door(demo):
    page = demo.sign_in("a player", f"{demo.ready_made('maid')}nowhere/")
    expect(page.get_by_text("ask its GM for an invite")).to_be_visible()
    look(page, "error-404")
    assert page.goto(f"{demo.server.url}{demo.ready_made('maid')}dashboard/").status == 403
    expect(page.get_by_text("The dashboard is the GM's.")).to_be_visible()
    look(page, "error-403")
    page.get_by_role("link", name="Go to your campaigns").click()
    expect(page.get_by_role("heading", name="Your campaigns")).to_be_visible()


def test_a_server_that_stops_and_one_that_fails(own_server, visitor):
    server, page = own_server.start("--demo"), visitor()
    page.goto(server.link("demo as a player"))
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.get_by_role("link", name="Thistledown Hall", exact=True).click()
    live(page).get_by_label("Your post").fill("Half a thought")

    server.stop()
    expect(page.get_by_text("Offline. This page will catch up")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Bellpull can't be reached")).to_be_visible()
    expect(page.locator("main")).to_have_css("text-align", "center")
    look(page, "error-offline")
    server.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_label("Your post")).to_have_value("Half a thought")

    database = f"{server.environment['BELLPULL_DATA']}/bellpull.sqlite3"
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE campaigns_campaign SET game = 'damaged'")
    assert page.reload().status == 500
    expect(page.get_by_text("tell its host if it goes on")).to_be_visible()
    look(page, "error-500")
