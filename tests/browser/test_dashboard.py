"""The dashboard is calm until something is selected or looked for."""

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.browser.gm import open_prompts
from tests.browser.helpers import LAPTOP, dialog, live, look, press

MOST_BUTTONS = 7
PHONE = {"width": 390, "height": 844}


def buttons(page):
    return page.locator("main :is(button, summary, .button):visible").all_inner_texts()


@pytest.mark.parametrize("game", GAMES)
def test_characters_come_first_and_buttons_are_few(demo, game):
    gm = live(demo.sign_in("the GM", f"{demo.ready_made(game)}dashboard/"))
    expect(gm.locator(".gathered")).to_be_visible()
    for size in (LAPTOP, PHONE):
        gm.set_viewport_size(size)
        assert len(buttons(gm)) <= MOST_BUTTONS, buttons(gm)
        for card in gm.locator(".person").all()[:3]:
            expect(card).to_be_in_viewport(ratio=1)

    open_prompts(gm)
    gm.get_by_label("All players").check()
    expect(gm.get_by_role("button", name="Ask to roll")).to_be_in_viewport(ratio=1)
    look(gm, f"{game}-selected")
    press(gm, "More")
    expect(dialog(gm).get_by_role("button", name="End the session")).to_be_attached()
    look(gm, f"{game}-finder")

    gm.goto(f"{demo.server.url}{demo.campaign(game)}dashboard/")
    assert len(buttons(gm)) <= MOST_BUTTONS, buttons(gm)


def test_the_finder_takes_the_selection_along_by_keyboard(demo):
    campaign = demo.campaign()
    for name in ("Hana", "Odile"):
        demo.player_api.post(f"{campaign}characters/", json={"kind": "maid", "name": name})
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    held = []
    gm.route("**/?part=every-action", lambda route: held.append(route), times=1)
    gm.keyboard.type("2.")
    expect(dialog(gm)).to_contain_text("Selected: Odile")
    gm.keyboard.type("FAVOR hóld\n")  # All before the list has come.
    held[0].continue_()
    expect(dialog(gm).get_by_role("heading")).to_contain_text("Hold Favor")
    dialog(gm).locator(".end > .primary").click()
    expect(gm.locator(".person", has_text="Favor held")).to_contain_text("Odile")
    expect(gm.get_by_label("Select Odile")).not_to_be_checked()

    gm.keyboard.type(".juggle")
    expect(dialog(gm)).to_contain_text("No action has that name.")
    dialog(gm).get_by_role("searchbox").fill("session")
    gm.keyboard.press("ArrowDown")
    expect(dialog(gm).get_by_role("button", name="Start a session")).to_be_focused()
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("button", name="Find an action")).to_be_focused()
