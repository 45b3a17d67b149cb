from playwright.sync_api import expect

from tests.browser.helpers import dialog, look, press


def write(demo, campaign, **page):
    demo.gm_api.post(f"{campaign}notebook/", json=page).raise_for_status()


def post(demo, campaign, text):
    return demo.gm_api.post(f"{campaign}actions/post/", json={"text": text}).json()["seq"]


def test_a_player_searches_from_a_phone_and_lands_on_the_very_place(demo):
    campaign = demo.campaign()
    seq = post(demo, campaign, "Renée d’Arc left her *parasol* by the well, and ||a ransom note||.")
    for number in range(30):
        post(demo, campaign, f"The clock ticks on, for the {number}th time.")
    text = "Dust lies on everything.\n\n" * 60 + "Here Renée d’Arc keeps her bees."
    write(demo, campaign, title="The orchard", folder="Places/Grounds", text=text)
    write(demo, campaign, title="Renée’s plot", hidden=True)
    sheet = {"kind": "npc", "name": "Renée d’Arc", "description": "A beekeeper, lately widowed."}
    demo.gm_api.post(f"{campaign}characters/", json=sheet).raise_for_status()

    phone = demo.sign_in("a player", f"{campaign}cast/", phone=True)
    assert phone.locator(".masthead-top").bounding_box()["height"] < 40
    phone.get_by_role("button", name="Search", exact=True).tap()
    phone.keyboard.type("renee d'arc")
    found = dialog(phone)
    expect(found.get_by_role("heading")).to_have_text(["Characters", "Notebook", "In the story"])
    expect(found).to_contain_text("left her parasol by the well, and ▒▒▒.")
    expect(found).not_to_contain_text("plot")
    look(phone, "search-box")
    found.get_by_role("link", name="The orchard").tap()
    expect(phone.get_by_text("keeps her bees")).to_be_in_viewport()

    press(phone, "Search")
    phone.keyboard.type("parasol")
    found.get_by_role("link", name="left her parasol").tap()
    expect(phone.locator(f'#log [data-entry="{seq}"]')).to_be_in_viewport()


def test_the_keyboard_opens_it_and_walks_what_it_finds(demo):
    campaign = demo.ready_made("maid")
    page = demo.sign_in("the GM", f"{campaign}dashboard/")
    look(page, "search-closed")
    page.keyboard.type("/tea")
    expect(page.get_by_role("searchbox")).to_have_value("tea")
    expect(dialog(page).locator("mark").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(dialog(page).get_by_role("link").first).to_be_focused()
    look(page, "search-demo")
    page.keyboard.press("Escape")
    expect(dialog(page)).to_have_count(0)

    page.keyboard.type("/the")
    dialog(page).get_by_role("link", name="More of the story").click()
    expect(page.get_by_role("heading", level=2)).to_have_text(["In the story"])
    look(page, "search-page")
    page.get_by_role("searchbox").fill("zeppelin/")
    expect(page.locator("main")).to_contain_text("Nothing has “zeppelin/” in it.")
