"""Only what was on the screen counts as read."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import live, look, press


def post_lines(demo, campaign, count):
    for n in range(count):
        demo.gm_api.post(f"{campaign}actions/post/", json={"text": f"Line {n}"})


def unread(demo, campaign):
    return demo.player_api.get(f"{campaign}read/").json()["unread"]


@pytest.mark.parametrize("count", [30, 71])  # all on one page of the log, and not
def test_posting_shows_the_post_and_leaves_the_rest_unread(demo, count):
    campaign = demo.campaign("neko")
    post_lines(demo, campaign, count)
    page = demo.sign_in("a player", phone=True)
    with page.expect_response("**/read/"):
        page.goto(demo.server.url + campaign)
    before = unread(demo, campaign)
    page.get_by_label("Your post").fill("I am back!")
    press(page, "Post")
    expect(page.locator(".posted").get_by_text("I am back!")).to_be_in_viewport()
    assert page.locator("#log").evaluate("log => log.scrollTop") < 200
    assert unread(demo, campaign) == before > count - 10
    if count == 71:
        look(page, "posted-while-behind")


def test_catching_up_stops_at_the_first_entry_that_was_missed(demo):
    campaign = demo.campaign("neko")
    page = live(demo.sign_in("a player", campaign, phone=True))
    page.route("**/stream/*", lambda route: route.abort())
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("Offline")).to_be_visible()
    post_lines(demo, campaign, 30)
    page.unroute("**/stream/*")
    expect(page.locator("#log .prose")).to_have_count(30)
    expect(page.locator("#log").get_by_text("Line 0")).to_be_in_viewport()
    expect(page.get_by_role("button", name="New entries")).to_be_visible()
