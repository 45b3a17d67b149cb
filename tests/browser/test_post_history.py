from playwright.sync_api import expect

from tests.browser.helpers import live
from tests.clients import post


def test_earlier_texts_are_fetched_when_opened_and_outlast_a_refresh(demo):
    campaign = demo.campaign("neko")
    seq = post(demo.gm_api, campaign, "I **leap**.")["seq"]
    demo.gm_api.post(f"{campaign}actions/edit-post/", json={"entry": seq, "text": "I stroll."})
    page = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    history = page.locator(".feed .history")
    history.scroll_into_view_if_needed()
    post(demo.gm_api, campaign, "The bell rings.")
    expect(page.locator(".feed")).to_contain_text("The bell rings.")
    expect(history.locator("strong")).to_have_count(0)

    history.get_by_text("What it said before").click()
    expect(history.locator("strong")).to_be_visible()
    post(demo.gm_api, campaign, "It rings again.")
    expect(page.locator(".feed")).to_contain_text("It rings again.")
    expect(history.locator("strong")).to_be_visible()
