"""The sheet's first screen and its tabs, and a character's rolls over the story."""

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.browser.helpers import dialog, live, look, press
from tests.browser.sheets import open_tab

TALL_PHONE = {"width": 390, "height": 844}


@pytest.fixture
def campaign(demo):
    return demo.campaign()


@pytest.fixture
def sheet(demo, campaign):
    made = demo.player_api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"})
    return f"/characters/{made.json()['id']}/"


def expect_open(page, name):
    expect(page.get_by_role("tab", selected=True)).to_have_text(name)
    expect(page.get_by_role("tabpanel")).to_have_accessible_name(name)


@pytest.mark.parametrize("game", GAMES)
def test_a_phones_first_screen_has_who_i_am_and_all_that_i_roll(demo, game):
    me = demo.player_api.get("me/").json()["id"]
    cast = demo.player_api.get(f"{demo.ready_made(game)}characters/").json()["results"]
    own = next(each for each in cast if each["owner"] == me)
    page = demo.sign_in("a player", f"/characters/{own['id']}/", phone=True)
    page.set_viewport_size(TALL_PHONE)
    expect(page.get_by_label("Name", exact=True)).to_have_value(own["name"])
    assert page.locator("button.tile").count() >= 4
    for each in page.locator(".sheet-front :is(button:visible, textarea, .meter)").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    front = page.locator(".sheet-front").bounding_box()
    assert front["y"] + front["height"] < TALL_PHONE["height"] - 70  # clear of the bar

    names = page.get_by_role("tab").all_inner_texts()
    assert 3 <= len(names) <= 5
    for name in names[1:]:  # test_every_page.py looks at the first.
        expect_open(open_tab(page, name), name)
        look(page, f"{game}-sheet-{name.lower()}")


def test_tabs_work_by_keyboard_and_outlast_an_update_and_a_reload(demo, sheet):
    page = live(demo.sign_in("a player", sheet))
    page.get_by_role("tab", name="Service").focus()
    for key, name in [
        ("ArrowLeft", "More"),
        ("ArrowRight", "Service"),
        ("End", "More"),
        ("Home", "Service"),
        ("ArrowRight", "Story"),
    ]:
        page.keyboard.press(key)
        expect_open(page, name)
    demo.gm_api.patch(sheet, json={"roots": "A circus"})
    expect(page.get_by_label("Roots", exact=True)).to_have_value("A circus")
    expect_open(page, "Story")
    page.keyboard.press("Tab")
    expect(page.get_by_role("tabpanel")).to_be_focused()
    page.reload()
    expect_open(page, "Story")

    page.emulate_media(media="print")
    for label in ("Roots", "Apron", "Notes"):
        expect(page.get_by_label(label, exact=True)).to_be_visible()
    expect(page.get_by_text("Nothing but pocket lint.")).to_be_visible()


def test_a_tab_opens_for_a_link_a_draft_and_a_refusal(demo, sheet):
    page = demo.sign_in("a player", f"{sheet}#{sheet.split('/')[2]}-age", phone=True)
    age = page.get_by_label("Age", exact=True)
    expect(age).to_be_in_viewport()

    age.fill("12")
    page.route("**/field/", lambda route: route.abort())
    page.goto("about:blank")
    page.unroute("**/field/")
    page.goto(demo.server.url + sheet)
    expect_open(page, "Story")
    expect(age).to_have_value("12")

    age.fill("13")
    open_tab(page, "Items")  # Leaving the field sends it.
    expect(page.locator(".slot .fault")).to_be_in_viewport()
    expect(age).to_be_focused()


def test_a_tap_on_the_figure_is_a_tap_on_that_piece(demo, sheet):
    page = live(demo.sign_in("a player", sheet))
    figure = page.locator(".uniform > svg")
    figure.scroll_into_view_if_needed()
    at_its_middle = """piece => {
        const { left, top, width, height } = piece.getBoundingClientRect();
        return document.elementFromPoint(left + width / 2, top + height / 2).labels[0].textContent;
    }"""
    pieces = [each.evaluate(at_its_middle) for each in figure.locator(".worn").all()]
    assert pieces == ["Stockings", "Petticoat", "Skirt", "Blouse", "Apron", "Headdress"]
    page.get_by_label("Apron").select_option("dirty")
    expect(figure.locator(".stain")).to_be_visible()
    expect(page.locator(".at-hand")).to_contain_text("counts −1 to the die")


def test_rolls_open_over_the_story_and_keep_its_scene_and_secret(demo, campaign, sheet):
    start = f"{campaign}actions/start-scene/"
    attic = demo.gm_api.post(start, json={"name": "Attic"}).json()["scene"]
    demo.gm_api.post(start, json={"name": "Cellar"})
    page = live(demo.sign_in("a player", f"{campaign}?scene={attic}", phone=True))
    story = page.url
    page.locator("#say-audience").select_option("gm")
    press(page, "My rolls")
    expect(dialog(page).locator(".meter")).to_contain_text("Stress")
    expect(dialog(page).get_by_text("The whole sheet")).to_have_attribute("href", sheet)
    look(page, "rolls")
    press(dialog(page), "Roll Luck")
    press(dialog(page), "Roll")
    press(dialog(page), "Done")
    expect(page.locator("#log")).to_contain_text("Odile, Luck")
    assert page.url == story
    rolled = demo.gm_api.get(f"{campaign}log/").json()["results"][-1]
    assert (rolled["action"], rolled["scene"], rolled["audience"]) == ("maid/check", attic, "gm")
