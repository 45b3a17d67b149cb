import re

from playwright.sync_api import expect

from tests.browser.helpers import look, press


def test_the_api_can_be_read_and_tried(demo):
    campaign = demo.campaign("neko").split("/")[2]
    page = demo.visitor()
    page.goto(f"{demo.server.url}/api/v1/docs/")
    expect(page.get_by_role("heading", name="maid actions")).to_be_visible()
    look(page, "api-docs")

    page.get_by_label("Token").fill(demo.gm_api.headers["Authorization"].split()[1])
    page.get_by_label("Find a route").fill("stream")
    page.get_by_text("stream entries").click()
    stream = page.locator(".operation[open]", has_text="stream entries")
    stream.get_by_label("campaign_id").fill(campaign)
    press(stream, "Send")
    expect(stream.get_by_role("status")).to_contain_text("200")

    page.get_by_label("Find a route").fill("actions/roll/")
    page.get_by_text("…/actions/roll/").click()
    roll = page.locator(".operation[open]:visible")
    expect(roll.get_by_label("campaign_id")).to_have_value(campaign)
    roll.get_by_label("Body").fill('{"expression": "2d6", "dice": [3, 4]}')
    press(roll, "Send")
    expect(roll.get_by_label("Reply")).to_have_value(re.compile('"total": 7'))
    expect(stream.get_by_label("Reply")).to_have_value(re.compile('"total": 7'))
    roll.get_by_text("201 application/json").click()
    expect(roll.get_by_text("Rolled", exact=True)).to_be_visible()
    look(page, "api-docs-tried")
