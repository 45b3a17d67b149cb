"""Play with no mouse: Tab and Enter for a player, and shortcuts for the GM."""

from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look

MOST_TABS = 80


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def enter(page, role, name, within=None):
    tab_to(page, (within or page).get_by_role(role, name=name, exact=True))
    page.keyboard.press("Enter")


def write(page, control, text):
    tab_to(page, control)
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def test_a_player_and_a_gm_play_by_keyboard_alone(demo):
    campaign = demo.campaign()
    player = live(demo.sign_in("a player", campaign))
    enter(player, "link", "Make one")
    enter(player, "button", "New maid")
    write(player, dialog(player).get_by_label("Name"), "Odile")
    write(player, dialog(player).get_by_label("Will"), "3")
    player.keyboard.press("Enter")
    tab_to(player, player.get_by_role("tab", name="Service"))
    player.keyboard.press("ArrowRight")
    write(player, player.get_by_label("Weapon"), "A mop")
    player.keyboard.press("Enter")
    expect(player.locator(".feed")).to_contain_text("Weapon → A mop")
    expect(player.get_by_label("Weapon")).to_be_focused()

    enter(player, "button", "Roll Will")
    enter(player, "button", "Roll", dialog(player))
    expect(dialog(player).get_by_role("button", name="Done")).to_be_focused()
    player.keyboard.press("Enter")
    expect(player.get_by_role("button", name="Roll Will")).to_be_focused()

    gm = live(demo.sign_in("the GM", campaign))
    gm.keyboard.press("d")
    expect(gm.get_by_role("heading", name="Dashboard")).to_be_visible()
    held = []
    gm.route("**/act/post/?*", lambda route: held.append(route))
    live(gm).keyboard.type("nA bell rings, and dust falls.")  # All before the form has come.
    held[0].continue_()
    expect(dialog(gm).get_by_label("Text")).to_have_value("A bell rings, and dust falls.")
    gm.keyboard.press("Control+Enter")
    expect(gm.locator(".feed")).to_contain_text("A bell rings, and dust falls.")

    gm.keyboard.press("1")
    expect(gm.locator(".toolbar")).to_contain_text("Odile")
    expect(gm.get_by_role("button", name="Award")).to_be_visible()
    gm.keyboard.press("r")
    tab_to(gm, dialog(gm).get_by_role("radio", name="Athletics"))
    gm.keyboard.press("ArrowRight")
    write(gm, dialog(gm).get_by_label("What for?"), "To soothe the cook")
    gm.keyboard.press("Enter")
    expect(player.locator(".prompt")).to_contain_text("Roll Affection “To soothe the cook”")
    expect(gm.get_by_label("Select Odile")).not_to_be_checked()

    enter(player, "button", "Roll", player.locator(".prompt"))
    expect(dialog(player)).to_contain_text("Odile, Affection")
    player.keyboard.press("Escape")
    expect(player.locator(".prompt")).to_have_count(0)
    expect(player.locator("main :focus")).to_have_count(1)

    # The outcome needs no dismissing, and undo passes over what the player did since.
    gm.keyboard.press("w")
    expect(gm.locator("#toast")).to_contain_text("eather")
    enter(player, "link", "Table")
    write(player, player.get_by_label("Your post"), "Odile shuts the window.")
    player.keyboard.press("Control+Enter")
    expect(gm.locator(".feed")).to_contain_text("Odile shuts the window.")
    gm.keyboard.press("u")
    expect(dialog(gm)).to_contain_text("eather")
    enter(gm, "button", "Undo", dialog(gm))
    expect(gm.locator(".entry.undone")).to_contain_text("eather")


def test_the_shortcuts_are_listed_and_can_be_switched_off(demo):
    gm = live(demo.sign_in("the GM", f"{demo.ready_made('d20')}dashboard/"))
    gm.keyboard.press("?")
    expect(dialog(gm).locator(".shortcuts > div", has_text="Battle").first).to_have_text("BBattle")
    look(gm, "shortcuts")
    dialog(gm).get_by_label("Use shortcuts").uncheck()
    gm.reload()
    live(gm).keyboard.press("1")
    expect(gm.locator("#selection :checked")).to_have_count(0)


def test_a_gm_prepares_by_keyboard_alone(demo):
    campaign = demo.campaign("custom")
    gm = live(demo.sign_in("the GM", campaign))
    enter(gm, "link", "Scenes")
    enter(gm, "button", "Start a scene")
    write(gm, dialog(gm).get_by_label("Name"), "The lock")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("heading", name="The lock")).to_be_visible()

    enter(gm, "link", "Notebook")
    enter(gm, "link", "New page")
    write(gm, gm.get_by_label("Title"), "Herons")
    write(gm, gm.locator("textarea[name=text]"), "They take the toll.")
    gm.keyboard.press("Control+Enter")
    expect(gm.get_by_role("heading", name="Herons")).to_be_visible()

    live(gm).keyboard.press("/")
    gm.keyboard.type("toll")
    tab_to(gm, gm.get_by_role("link", name="Herons").last)

    gm.goto(f"{demo.server.url}{campaign}pages/builder/")
    enter(gm, "button", "Add a field")
    write(gm, dialog(gm).get_by_label("Name", exact=True), "Nerve")
    gm.keyboard.press("Enter")
    expect(gm.locator(".sample")).to_contain_text("Nerve")

    gm.goto(f"{demo.server.url}{campaign}library/")
    enter(gm, "button", "New item")
    write(gm, gm.get_by_label("Name", exact=True), "Boathook")
    enter(gm, "button", "Save")
    expect(gm.locator("main")).to_contain_text("Boathook")
    assert demo.gm_api.get(f"{campaign}library/").json()["results"][0]["name"] == "Boathook"
