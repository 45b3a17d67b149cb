"""A refusal is seen, on a phone, and there is always a way on from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press
from tests.browser.sheets import open_tab

UNCOVERED = """element => {
    const { left, top, bottom } = element.getBoundingClientRect();
    const shows = y => element.contains(document.elementFromPoint(left + 9, y));
    return shows(top + 2) && shows(bottom - 2);
}"""


def in_plain_sight(reason):
    expect(reason).to_be_in_viewport(ratio=0.99)
    assert reason.evaluate(UNCOVERED)


@pytest.fixture
def sheet(demo):
    maid = {"kind": "maid", "name": "Odile", "items": [{"name": "Mop"}, {"name": "Bucket"}]}
    made = demo.player_api.post(f"{demo.campaign()}characters/", json=maid)
    return f"/characters/{made.json()['id']}/"


def test_a_refusal_with_no_field_takes_the_focus_itself(demo):
    page = demo.sign_in("a player", f"{demo.campaign('neko')}cast/", phone=True)
    press(page, "New hero", exact=False)
    dialog(page).get_by_role("textbox", name="Name").fill("Noor")
    for share in dialog(page).locator(".neko-share").all():
        share.get_by_label("5").check()
    press(dialog(page), "Create")
    reason = dialog(page).locator(".fault[role=alert]").first
    expect(reason).to_be_focused()
    in_plain_sight(reason)
    look(page, "refused-builder")


def test_a_refusal_among_chips_is_brought_into_view(demo):
    campaign = demo.campaign("d20")
    for n in range(8):
        demo.gm_api.post(f"{campaign}characters/", json={"kind": "npc", "name": f"Goblin {n}"})
    page = demo.sign_in("the GM", f"{campaign}pages/battle/", phone=True)
    press(page, "Start a battle")
    dialog(page).locator(".end > .primary").click()
    in_plain_sight(dialog(page).locator(".fault[role=alert]").first)
    expect(dialog(page).locator(".control:has(.fault) :focus, .fault:focus")).to_have_count(1)


def test_a_refusal_in_a_folded_row_opens_it(demo, sheet):
    page = demo.sign_in("a player", sheet, phone=True)
    press(open_tab(page, "Items"), "Edit Items")
    bucket = dialog(page).locator("details.row").last
    bucket.get_by_text("Bucket").click()
    bucket.get_by_label("Uses left").fill("-1")
    bucket.get_by_text("Bucket").click()
    press(dialog(page), "Save")
    expect(bucket.get_by_label("Uses left")).to_be_focused()
    in_plain_sight(bucket.locator(".fault"))


def test_a_plain_forms_refusal_is_brought_into_view(demo):
    page = demo.sign_in("the GM", f"{demo.campaign()}webhooks/", phone=True)
    page.set_viewport_size({"width": 390, "height": 300})
    press(page, "Add a webhook")
    in_plain_sight(page.locator(".errorlist"))
    expect(page.locator("[aria-invalid]")).to_be_focused()


def test_a_refused_number_never_hides_the_true_one(demo, sheet):
    demo.gm_api.patch(sheet, json={"age": 31})
    page = demo.sign_in("a player", sheet, phone=True)
    age = open_tab(page, "Story").get_by_label("Age", exact=True)
    slot = page.locator(".field", has=age).locator(".slot")
    age.fill("0")
    age.press("Tab")
    expect(slot.locator(".fault")).to_contain_text("18")
    expect(age).to_be_focused()
    page.reload()
    expect(slot.locator(".fault")).to_contain_text("18")
    expect(slot.locator("q")).to_have_text("31")
    live(page)
    demo.gm_api.patch(sheet, json={"age": 32})
    expect(slot.locator("q")).to_have_text("32")
    look(page, "refused-number")
    press(slot, "Discard my change")
    expect(age).to_have_value("32")
    page.reload()
    expect(age).to_have_value("32")
    expect(page.locator("[data-in-place]:not([autocomplete=off])")).to_have_count(0)


def test_a_clash_in_a_list_shows_both_sides_and_keeps_what_was_given(demo, sheet):
    page = demo.sign_in("a player", sheet, phone=True)
    press(open_tab(page, "Items"), "Edit Items")
    mop = dialog(page).locator("details.row").first
    mop.get_by_text("Mop").click()
    mop.get_by_label("Uses left").fill("5")
    given = [{"name": "Mop", "uses": 2}, {"name": "Bucket"}, {"name": "Key"}]
    demo.gm_api.patch(sheet, json={"items": given})
    press(dialog(page), "Save")
    expect(dialog(page).locator(".clashes dd")).to_have_text(["2", "5"])
    expect(dialog(page).locator(".clashes")).to_be_focused()
    look(page, "clash")
    press(dialog(page), "Save")
    expect(dialog(page)).to_have_count(0)
    items = [(each["name"], each["uses"]) for each in demo.gm_api.get(sheet).json()["items"]]
    assert items == [("Mop", 5), ("Bucket", None), ("Key", None)]
