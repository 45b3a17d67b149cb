"""The table reads like a book."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import LAPTOP, live, look, waiting

FIRST_VISIT_BYTES = 150_000
PICTURE = re.compile(r"/campaigns/\w+/pictures/")


def do(demo, campaign, action, /, **body):
    return demo.gm_api.post(f"{campaign}actions/{action}/", json=body).raise_for_status().json()


def test_the_story_has_most_of_the_screen_while_prompts_wait(demo):
    page = demo.sign_in("a player")
    page.get_by_role("link", name="Thistledown Hall", exact=True).click()
    expect(live(page).get_by_role("heading", name="The pantry")).to_be_visible()
    assert page.locator("#waiting .prompt").count() >= 2
    for screen, share, places in ((LAPTOP, 0.7, 7), ({"width": 390, "height": 844}, 0.65, 5)):
        page.set_viewport_size(screen)
        assert page.locator("#log").bounding_box()["height"] >= share * screen["height"]
        assert page.locator(".places > :visible").count() == places
        for control in ("#say-character", "#say-audience", "#composer .primary", ".places"):
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
    assert page.locator(".places").bounding_box()["y"] > 750
    expect(waiting(page).locator(".prompt").first).to_be_in_viewport()
    look(page, "table-waiting")


def test_a_run_of_bookkeeping_folds_into_one_line(demo):
    campaign = demo.campaign()
    maid = {"kind": "maid", "name": "Odile", "attributes": {"will": 3}}
    odile = demo.player_api.post(f"{campaign}characters/", json=maid)
    do(demo, campaign, "post", text="The bell rings.")
    page = live(demo.sign_in("a player", campaign, phone=True))
    edits = [{"stress": 1}, {"stress": 2}, {"stress": 3}]
    for edit in edits:
        demo.gm_api.patch(f"characters/{odile.json()['id']}/", json=edit).raise_for_status()
    line, shown = page.locator(".fold").last, page.locator("#log .bookkeeping:visible")
    expect(line).to_contain_text("3 notes")
    expect(line).to_contain_text("Stress 2 → 3")
    expect(shown).to_have_count(0)
    line.click()
    expect(shown).to_have_count(3)

    second = shown.nth(1).get_attribute("data-entry")
    page.goto(f"{demo.server.url}{campaign}?at={second}")
    expect(page.locator(f'[data-entry="{second}"]')).to_be_in_viewport()
    assert demo.player_api.get(f"{campaign}read/").json()["unread"] == 0


def test_a_first_visit_is_light(demo):
    page = demo.visitor(phone=True)
    page.request.get(demo.server.link("demo as a player"))
    page.goto(demo.server.url + demo.ready_made("maid"))
    sizes = live(page).evaluate("performance.getEntries().map(e => [e.name, e.encodedBodySize])")
    but_pictures = (size or 0 for address, size in sizes if not PICTURE.search(address))
    assert 50_000 < sum(but_pictures) < FIRST_VISIT_BYTES
