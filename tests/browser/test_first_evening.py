import re

from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, make_account, press
from tests.browser.sheets import open_tab
from tests.commands import from_cold


def test_from_an_empty_folder_to_a_roll_on_the_dashboard(own_server, visitor):
    own_server.launch = from_cold
    server = own_server.start()
    gm, player = visitor(), visitor(phone=True)

    gm.goto(server.link("Make your own account"))
    make_account(gm, "host", "Make my account")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Marrowgate")
    gm.get_by_text("Playing by post, or with real dice").click()
    gm.get_by_label("Players may roll real dice").check()
    press(gm, "Start the campaign")
    press(gm, "Invite your players")
    expect(gm.get_by_alt_text("QR code")).to_be_visible()
    look(gm, "members")
    invite = gm.get_by_role("textbox", name="Invite link").input_value()
    gm.get_by_role("link", name="Dashboard").click()
    live(gm).evaluate("window.neverReloaded = true")

    player.goto(invite)
    make_account(player, "guest", "Make my account and join")
    press(player, "Fill in a sheet myself")
    dialog(player).get_by_label("Name").fill("Odile")
    dialog(player).get_by_label("Skill").fill("3")
    dialog(player).get_by_label("Will").fill("2")
    look(player, "new-maid")
    press(player, "Create")
    open_tab(player, "Story").get_by_label("Weapon").fill("A feather duster")
    player.get_by_label("Weapon").press("Enter")
    open_tab(player, "Service").get_by_label("Headdress").select_option("Off")

    expect(gm.locator(".person", has_text="Odile")).to_contain_text("Uniform −2")
    expect(gm.locator(".feed")).to_contain_text("Odile: Headdress Worn → Off")

    press(player, "Roll Skill")
    dialog(player).get_by_label("Target").fill("8")
    expect(dialog(player).locator(".chance")).to_contain_text("33.3%")
    look(player, "check")
    dialog(player).get_by_text("More options").click()
    dialog(player).get_by_label("Real dice").fill("5")
    press(dialog(player), "Roll")

    working = "Odile, Skill: (5 − 2 headdress) × 3 = 9 beats 8"
    expect(dialog(player)).to_contain_text(working)
    look(player, "check-outcome")
    expect(gm.locator(".feed")).to_contain_text(working)
    assert gm.evaluate("window.neverReloaded")

    player.goto(f"{server.url}/account/")
    player.get_by_label("What it is for").fill("A bot")
    press(player, "Make a token")
    token = player.get_by_label("Your new token").input_value()
    look(player, "account")
    sheet = gm.get_by_role("link", name="Odile").get_attribute("href")
    state = (
        visitor()
        .request.get(f"{server.url}/api/v1{sheet}", headers={"Authorization": f"Bearer {token}"})
        .json()
    )
    assert (state["name"], state["spirit"], state["weapon"]) == ("Odile", 20, "A feather duster")
    assert (state["uniform"]["headdress"], state["uniform_penalty"]) == ("off", -2)
    assert not re.search("Traceback|Warning", server.errors.read_text())


def test_a_friends_first_roll_takes_nine_taps_in_all(own_server, visitor):
    """Typing a name or a password, and opening a link, are not counted."""
    server, taps = own_server.start(), []
    gm, friend = visitor(), visitor(phone=True)
    for page in (gm, friend):
        page.expose_function("tapped", lambda page=page: taps.append(page))
        page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")

    gm.goto(server.link("Make your own account"))
    make_account(gm, "host", "Make my account")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Marrowgate")
    press(gm, "Start the campaign")
    press(gm, "Invite your players")

    friend.goto(gm.get_by_role("textbox", name="Invite link").input_value())
    make_account(friend, "guest", "Make my account and join")
    look(friend, "newcomer")
    expect(friend.get_by_role("link", name="New page")).to_be_hidden()
    press(friend, "Roll a maid")
    dialog(friend).get_by_role("link", name="Open the sheet").click()
    press(friend, "Roll Skill")
    press(dialog(friend), "Roll")
    expect(dialog(friend)).to_contain_text(", Skill: ")
    assert (taps.count(gm), taps.count(friend)) == (4, 5)
