from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import Demo, dialog, live, look, press
from tests.browser.sheets import open_tab


@pytest.fixture
def campaign(demo):
    return demo.campaign()


@pytest.fixture
def sheet(demo, campaign):
    made = demo.player_api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"})
    return f"/characters/{made.json()['id']}/"


def post(demo, campaign, text):
    demo.gm_api.post(f"{campaign}actions/post/", json={"text": text}).raise_for_status()


def test_a_live_update_leaves_typing_alone_and_a_reload_keeps_it(demo, sheet):
    page = live(demo.sign_in("a player", sheet))
    weapon = open_tab(page, "Story").get_by_label("Weapon", exact=True)
    weapon.press_sequentially("A feather ")
    demo.gm_api.patch(sheet, json={"roots": "A circus"})
    expect(page.get_by_label("Roots", exact=True)).to_have_value("A circus")
    page.keyboard.type("duster")
    expect(weapon).to_have_value("A feather duster")

    page.reload()
    expect(weapon).to_have_value("A feather duster")
    weapon.press("Enter")
    expect(page.locator(".feed")).to_contain_text("→ A feather duster")


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "A broom"), ("Take theirs", "A mop")])
def test_two_people_edit_one_field(demo, sheet, choice, kept):
    player, gm = live(demo.sign_in("a player", sheet)), demo.sign_in("the GM", sheet)
    pages = [open_tab(page, "Story") for page in (player, gm)]
    mine, theirs = (page.get_by_label("Weapon", exact=True) for page in pages)
    mine.fill("A broom")
    theirs.fill("A mop")
    theirs.press("Enter")
    expect(player.locator(".feed")).to_contain_text("A mop")
    mine.press("Enter")
    expect(player.locator(".slot q")).to_have_text("A mop")
    expect(mine).to_have_value("A broom")
    press(player, choice)
    for field in (mine, theirs):
        expect(field).to_have_value(kept)


def test_a_bad_value_stays_beside_its_cause(demo, sheet):
    page = demo.sign_in("a player", sheet)
    age = open_tab(page, "Story").get_by_label("Age", exact=True)
    age.fill("12")
    age.press("Enter")
    expect(page.locator(".field", has=age).locator(".slot")).to_contain_text("18")
    expect(age).to_have_value("12")


def test_a_post_survives_a_failed_request_a_reload_and_a_sign_out(demo, campaign):
    page = demo.sign_in("a player", campaign, phone=True)
    box = page.get_by_label("Your post")
    box.fill("A long and *careful* speech")
    page.locator("#say-audience").select_option("gm")
    page.route("**/say/", lambda route: route.abort(), times=1)
    press(page, "Post")
    expect(page.locator("#toast")).to_contain_text("could not be reached")
    page.reload()
    expect(page.locator("#say-audience")).to_have_value("gm")

    cookies = page.context.cookies()
    page.context.clear_cookies(name="bellpull_session")
    press(page, "Post")
    expect(page.locator("#toast")).to_contain_text("signed out")
    page.context.add_cookies(cookies)
    press(page, "Post")
    expect(page.locator("#log em")).to_have_text("careful")
    expect(box).to_have_value("")


def test_a_double_click_is_one_roll(demo, campaign, sheet):
    ask = {"characters": [sheet.split("/")[2]], "action": "roll", "params": {"expression": "d6"}}
    demo.gm_api.post(f"{campaign}actions/request-roll/", json=ask)
    page = demo.sign_in("a player", campaign)
    page.locator("#waiting + button").dblclick()
    expect(dialog(page).locator(".die")).to_have_count(1)
    press(page, "Done")
    expect(page.locator(".prompt")).to_have_count(0)
    expect(page.locator("#log .die")).to_have_count(1)


def test_the_log_pages_back_holds_still_and_shows_an_undo(demo, campaign):
    for n in range(60):
        post(demo, campaign, f"Line {n}")
    gm = live(demo.sign_in("the GM", f"{campaign}?at=end"))
    press(gm, "Earlier entries")
    expect(gm.locator("#log .entry")).to_have_count(62)
    place = gm.locator("#log").evaluate("log => log.scrollTop")
    post(demo, campaign, "One more")
    expect(gm.get_by_role("button", name="New entries")).to_be_visible()
    assert gm.locator("#log").evaluate("log => log.scrollTop") == place > 0
    press(gm, "Options for entry 63")
    press(dialog(gm), "Undo")
    expect(gm.locator("#log [data-entry='63']")).to_contain_text("Undone")


def test_a_page_catches_up_after_the_server_restarts(own_server, visitor):
    server = own_server.start("--demo")
    demo = Demo(server, {name: server.api(f"demo-{name}") for name in ("gm", "player")}, visitor)
    campaign = demo.campaign("neko")
    page = live(demo.sign_in("a player", campaign))
    post(demo, campaign, "Before")
    expect(page.locator("#log .prose")).to_have_text(["Before"])
    page.route("**/stream/*", lambda route: route.abort())
    server.stop()
    expect(page.get_by_text("Offline")).to_be_visible()
    server.start()
    post(demo, campaign, "While away")
    page.unroute("**/stream/*")
    post(demo, campaign, "After")
    expect(page.locator("#log .prose")).to_have_text(["Before", "While away", "After"])
    expect(page.get_by_text("Offline")).to_be_hidden()


def test_uploading_a_portrait(demo, sheet):
    page, picture = demo.sign_in("a player", sheet, phone=True), BytesIO()
    file = {"name": "me.png", "mimeType": "image/png"}
    press(page, "Change the portrait")
    page.get_by_label("Choose a picture").set_input_files(file | {"buffer": b"not a picture"})
    expect(dialog(page)).to_contain_text("Use JPEG, PNG, WebP, GIF, AVIF or HEIC")
    Image.linear_gradient("L").crop((0, 0, 128, 256)).save(picture, "PNG")
    page.get_by_label("Choose a picture").set_input_files(file | {"buffer": picture.getvalue()})
    press(page, "Save the crop")
    whole = page.locator(".sheet-head img")
    expect(whole).to_have_js_property("naturalWidth", 128)
    expect(whole).to_have_js_property("naturalHeight", 256)
    look(page, "portrait")


def test_the_odds_page_follows_what_is_typed(demo, campaign):
    page = demo.sign_in("a player", f"{campaign}odds/")
    page.get_by_label("Dice").fill("3d6>=5")
    expect(page.get_by_role("row").nth(1)).to_contain_text("8/27")
    expect(page.locator(".bars rect")).to_have_count(4)
    page.get_by_label("Dice").fill("3d")
    expect(page.locator("#answer")).to_contain_text("number of sides")


def test_deleting_a_campaign_takes_the_gm_home_and_tells_the_players(demo, campaign):
    player = live(demo.sign_in("a player", campaign))
    gm = live(demo.sign_in("the GM", f"{campaign}settings/"))
    press(gm, "Delete the campaign")
    expect(gm.get_by_role("heading", name="Your campaigns")).to_be_visible()
    expect(player.get_by_text("There is no such campaign")).to_be_visible()
