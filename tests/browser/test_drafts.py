"""A draft is the whole form, and nothing in it is ever changed for its writer."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm import find
from tests.browser.helpers import dialog, live, look, press

GONE = "is no longer available"


@pytest.fixture
def campaign(demo):
    return demo.campaign()


@pytest.fixture
def player(demo):
    return demo.player_api.get("me/").json()


def posts(demo, campaign):
    log = demo.gm_api.get(f"{campaign}log/").json()["results"]
    return [entry for entry in log if entry["action"] == "post"]


def start_scene(demo, campaign, name):
    made = demo.gm_api.post(f"{campaign}actions/start-scene/", json={"name": name})
    return made.json()["result"]["scene"]


def lose_the_answer(page, address):
    """The server gets the next post to this address, and the page never hears back."""

    def drop(route):
        if "form-preview" in route.request.post_data:
            return route.continue_()
        route.fetch()
        route.abort()
        return page.unroute(address)

    page.route(address, drop)


def narrate_a_whisper(demo, campaign, player):
    page = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    press(page, "Narrate")
    dialog(page).get_by_label("Text").fill("The butler did it.")
    dialog(page).get_by_text("More options").click()
    dialog(page).get_by_label(player["username"]).check()
    return page


def test_a_dialogs_whisper_comes_back_as_a_whisper(demo, campaign, player):
    page = narrate_a_whisper(demo, campaign, player)
    for leave in (lambda: press(page, "Close"), page.reload):
        leave()
        press(page, "Narrate")
        expect(dialog(page).get_by_label("Text")).to_have_value("The butler did it.")
        expect(dialog(page).get_by_role("checkbox", name=player["username"])).to_be_checked()
    press(dialog(page), "Post")
    expect(dialog(page)).to_have_count(0)
    assert [each["to"] for each in posts(demo, campaign)] == [[player["id"]]]
    press(page, "Narrate")
    expect(dialog(page).get_by_label("Text")).to_have_value("")


def test_a_dialog_whose_addressee_has_left_cannot_be_sent(demo, campaign, player):
    page = narrate_a_whisper(demo, campaign, player)
    demo.player_api.delete(f"{campaign}members/{player['id']}/")
    page.reload()
    press(page, "Narrate")
    expect(dialog(page).get_by_text(GONE)).to_be_visible()
    dialog(page).get_by_label("Text").fill("The cook did it.")
    press(dialog(page), "Post")
    expect(dialog(page).get_by_text(GONE)).to_be_in_viewport()
    look(page, "addressee-gone-in-a-dialog")
    assert posts(demo, campaign) == []
    press(page, "Start afresh")
    expect(dialog(page).get_by_label("Text")).to_have_value("")


def test_a_draft_never_overrules_the_button_that_opens_its_form(demo, campaign):
    page = demo.sign_in("the GM", f"{campaign}dashboard/")
    find(page, "Secret roll")
    dialog(page).get_by_label("Dice", exact=True).fill("3d6")
    dialog(page).locator("[name=audience]").select_option("everyone")
    press(page, "Close")
    find(page, "Secret roll")
    expect(dialog(page).get_by_label("Dice", exact=True)).to_have_value("3d6")
    expect(dialog(page).locator("[name=audience]")).to_have_value("gm")
    page.goto(demo.server.url + campaign)
    press(page, "Roll dice")
    expect(dialog(page).get_by_label("Dice", exact=True)).to_have_value("")


def test_an_audience_that_a_redraw_stops_offering_is_kept(demo, campaign):
    def without_blind(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace('value="blind"', 'value="other"'))

    page = demo.sign_in("a player", campaign)
    press(page, "Roll dice")
    audience = dialog(page).locator("[name=audience]")
    expect(audience).to_be_visible()
    page.route("**/act/roll/", without_blind)
    audience.select_option("blind")
    expect(dialog(page).get_by_text(GONE)).to_be_visible()
    page.unroute("**/act/roll/")
    dialog(page).get_by_label("Dice", exact=True).fill("d6")
    expect(dialog(page).get_by_text(GONE)).to_have_count(0)
    expect(audience).to_have_value("blind")


def test_a_dialogs_added_rows_come_back(demo, campaign):
    made = demo.gm_api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"})
    page = demo.sign_in("the GM", f"/characters/{made.json()['id']}/#open-tab-items")
    press(page, "Edit Items")
    press(dialog(page), "Add Items")
    dialog(page).get_by_label("Name").fill("Mop")
    dialog(page).get_by_label("Kind").select_option("equipment")
    page.reload()
    press(page, "Edit Items")
    expect(dialog(page).get_by_role("textbox", name="Name")).to_have_value("Mop")
    expect(dialog(page).get_by_label("Kind")).to_have_value("equipment")


@pytest.mark.parametrize("how", ["leaves", "becomes a GM"])
def test_a_whisper_waits_for_a_new_audience(demo, campaign, player, how):
    page = live(demo.sign_in("the GM", campaign, phone=True))
    page.get_by_label("Your post").fill("Trust nobody.")
    page.locator("#say-audience").select_option(f"to:{player['id']}")
    page.locator("#say-audience").focus()
    member = f"{campaign}members/{player['id']}/"
    if how == "leaves":
        demo.player_api.delete(member)
    else:
        demo.gm_api.patch(member, json={"role": "gm"})
    expect(page.get_by_text(GONE)).to_be_visible()
    page.reload()
    press(page, "Post")
    expect(page.get_by_text(GONE)).to_be_in_viewport()
    expect(page.locator("#say-audience")).to_be_focused()
    if how == "leaves":
        look(page, "addressee-gone")
    page.locator("#say-audience").select_option("gm")
    expect(page.get_by_text(GONE)).to_have_count(0)
    press(page, "Post")
    expect(page.get_by_label("Your post")).to_have_value("")
    assert [each["audience"] for each in posts(demo, campaign)] == ["gm"]


def test_a_hidden_speaker_who_is_revealed_must_be_chosen_again(demo, campaign):
    ghost = {"kind": "maid", "name": "Ghost", "hidden": True}
    ghost = demo.gm_api.post(f"{campaign}characters/", json=ghost).json()["id"]
    page = live(demo.sign_in("the GM", campaign))
    page.locator("#say-character").select_option(ghost)
    demo.gm_api.patch(f"characters/{ghost}/", json={"hidden": False})
    expect(page.get_by_text(GONE)).to_be_visible()
    page.locator("#say-character").select_option(label="Ghost")
    expect(page.get_by_text(GONE)).to_have_count(0)
    demo.gm_api.delete(f"characters/{ghost}/")
    expect(page.get_by_text(f"“Ghost” {GONE}")).to_be_visible()


def test_a_post_stays_in_the_scene_where_it_was_begun(demo, campaign):
    tea = start_scene(demo, campaign, "Tea")
    page = live(demo.sign_in("a player", campaign))
    page.get_by_label("Your post").fill("More sugar?")
    expect(page.locator("#say-scene")).to_be_hidden()
    ball = start_scene(demo, campaign, "The ball")
    expect(page.locator("#say-scene")).to_be_visible()
    page.reload()
    press(page, "Post")
    expect(page.locator("#say-scene")).to_have_value(ball)
    assert [each["scene"] for each in posts(demo, campaign)] == [tea]


def test_a_draft_outlives_its_scene(demo, campaign):
    tea, ball = (start_scene(demo, campaign, name) for name in ("Tea", "The ball"))
    page = live(demo.sign_in("a player", f"{campaign}?scene={tea}"))
    page.get_by_label("Your post").fill("More sugar?")
    demo.gm_api.delete(f"{campaign}scenes/{tea}/")
    expect(page.get_by_text(GONE)).to_be_visible()
    page.reload()
    expect(page.get_by_text(GONE)).to_be_visible()
    page.locator("#say-scene").select_option(ball)
    press(page, "Post")
    expect(page.locator(".posted")).to_contain_text("More sugar?")
    assert [each["scene"] for each in posts(demo, campaign)] == [ball]


def test_a_post_that_arrived_unanswered_is_not_offered_again(demo, campaign):
    page = demo.sign_in("a player", campaign)
    page.get_by_label("Your post").fill("I leap: [[2d6]]")
    lose_the_answer(page, "**/say/")
    press(page, "Post")
    expect(page.locator("#toast")).to_contain_text("could not be reached")
    page.reload()
    expect(page.locator("#toast")).to_contain_text("did arrive")
    expect(page.get_by_label("Your post")).to_have_value("")
    assert len(posts(demo, campaign)) == 1


def test_a_post_that_arrived_and_was_then_changed_asks_before_it_doubles(demo, campaign):
    page = demo.sign_in("a player", campaign)
    page.get_by_label("Your post").fill("I lep: [[2d6]]")
    lose_the_answer(page, "**/say/")
    press(page, "Post")
    expect(page.locator("#toast")).to_contain_text("could not be reached")
    page.get_by_label("Your post").fill("I leap: [[2d6]]")
    page.reload()
    press(page, "Post")
    expect(page.locator("#composer .fault")).to_contain_text("did arrive the first time")
    assert len(posts(demo, campaign)) == 1


def test_a_dialog_that_arrived_unanswered_opens_blank(demo, campaign, player):
    page = narrate_a_whisper(demo, campaign, player)
    lose_the_answer(page, "**/act/post/")
    press(dialog(page), "Post")
    expect(page.locator("#dialog-fault")).to_contain_text("could not be reached")
    expect(page.locator("#dialog-fault")).to_be_in_viewport()
    page.reload()
    press(page, "Narrate")
    expect(page.locator("#toast")).to_contain_text("did arrive")
    expect(dialog(page).get_by_label("Text")).to_have_value("")
    assert len(posts(demo, campaign)) == 1
