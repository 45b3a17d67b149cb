from playwright.sync_api import expect

from tests.browser.helpers import dialog, go_to, live, look, press, waiting


def save(gm):
    press(dialog(gm), "Save")
    expect(dialog(gm)).to_be_hidden()


def add_field(gm, name, kind):
    press(gm, "Add a field")
    dialog(gm).get_by_label("Name", exact=True).fill(name)
    dialog(gm).get_by_label("What it is").select_option(label=kind)
    return dialog(gm)


def build_the_sheet(gm):
    form = add_field(gm, "Nerve", "Number")
    form.get_by_label("Starts at").fill("1")
    form.get_by_label("Least").fill("-1")
    form.get_by_label("Most").fill("3")
    save(gm)
    form = add_field(gm, "Heat", "Meter")
    form.get_by_label("Amount").fill("4")
    form.get_by_label("Plus", exact=True).select_option(label="Nerve")
    expect(form.locator(".own-preview")).to_contain_text("A meter from 0 to 4 + Nerve")
    look(gm, "builder-field")
    save(gm)
    expect(gm.locator(".sample")).to_contain_text("0 / 5")


def build_the_move(gm):
    press(gm, "Add a move")
    form = dialog(gm)
    form.get_by_label("Name", exact=True).fill("Haggle")
    form.get_by_role("group", name="Dice").get_by_label("Plus", exact=True).select_option(
        label="Nerve"
    )
    form.get_by_label("Amount", exact=True).fill("10")
    press(form, "Add an outcome")
    middle, last = (form.locator(".own-outcome").nth(n) for n in (1, 2))
    expect(last).to_be_visible()
    middle.get_by_label("Outcome").fill("At a price")
    middle.get_by_label("If", exact=True).select_option(label="The roll")
    middle.get_by_label("Amount").fill("7")
    press(last, "Add Effects")
    last.get_by_role("radio", name="Change a number").check()
    last.get_by_label("Which").select_option(label="Heat")
    last.get_by_label("Amount").fill("2")
    expect(form.locator(".curve tbody tr").nth(1)).to_have_text(
        "0 16.7% 41.7% 41.7%", use_inner_text=True
    )
    expect(form.locator(".own-preview")).to_contain_text("The roller gains 2 Heat.")
    look(gm, "builder-move")
    save(gm)


def test_a_game_is_built_from_nothing_played_renamed_and_taken_elsewhere(demo):
    path = demo.campaign("custom", typed_dice=True)
    gm = demo.sign_in("the GM", path)
    go_to(gm, "Your game")
    build_the_sheet(live(gm))
    build_the_move(gm)
    expect(gm.locator(".builder .curve")).to_be_visible()
    look(gm, "builder")

    ann = demo.player_api.post(f"{path}characters/", json={"kind": "character", "name": "Ann"})
    phone = live(demo.sign_in("a player", f"/characters/{ann.json()['id']}/", phone=True))
    phone.get_by_label("Nerve").fill("2")
    phone.get_by_label("Nerve").press("Enter")
    expect(phone.locator(".gauge")).to_contain_text("/ 6")
    press(phone, "Haggle")
    expect(dialog(phone).locator(".odds")).to_contain_text("2d6 + 2 Nerve")
    dialog(phone).get_by_text("More options").click()
    dialog(phone).get_by_label("Real dice").fill("1 2")
    look(phone, "own-move")
    press(dialog(phone), "Roll")
    expect(dialog(phone)).to_contain_text("Ann: +2 Heat.")
    look(phone, "own-outcome")
    press(dialog(phone), "Done")

    press(gm, "Edit Nerve")
    dialog(gm).get_by_label("Name", exact=True).fill("Guts")
    expect(dialog(gm)).to_contain_text("Nerve is now Guts.")
    save(gm)
    expect(phone.get_by_label("Guts")).to_have_value("2")
    expect(phone.get_by_label("Heat")).to_have_value("2")

    go_to(gm, "Dashboard")
    press(gm, "Ask for a roll")
    expect(dialog(gm).locator(".odds")).to_contain_text("2d6 + 2 Guts")
    press(dialog(gm), "Ask")
    phone.goto(demo.server.url + path)
    expect(waiting(live(phone))).to_contain_text("Roll Haggle")

    second = demo.campaign("custom")
    demo.gm_api.patch(path, json={"name": "The first market"}).raise_for_status()
    gm.goto(f"{demo.server.url}{second}packs/")
    gm.get_by_label("Or from a campaign").select_option(label="The first market")
    expect(gm.locator("#pack-preview")).to_contain_text("Haggle is a new move.")
    press(gm, "Load what is ticked")
    expect(gm.locator("main")).to_contain_text("Roll 2d6 + Guts.")


def test_an_outcome_that_cannot_happen_is_pointed_out_and_a_move_has_a_price(demo):
    path = demo.campaign("custom")
    luck = {"key": "luck", "label": "Luck", "type": "meter", "max": 3, "default": 1}
    demo.gm_api.put(f"{path}ruleset/", json={"fields": [luck]}).raise_for_status()
    gm = live(demo.sign_in("the GM", f"{path}pages/builder/"))
    press(gm, "Add a move")
    form = dialog(gm)
    form.get_by_label("Name", exact=True).fill("Push")
    form.get_by_text("It costs something").click()
    form.get_by_label("Paid for with").select_option(label="Luck")
    press(form, "Add an outcome")
    strong = form.locator(".own-outcome").nth(1)
    expect(form.locator(".own-outcome")).to_have_count(3)
    strong.get_by_label("Outcome").fill("Strong hit")
    strong.get_by_label("If", exact=True).select_option(label="The roll")
    strong.get_by_label("Amount").fill("10")
    expect(form.locator(".own-preview")).to_contain_text("“Strong hit” has no chance")
    look(gm, "builder-warning")
    press(strong, "Try it sooner")
    expect(form.get_by_label("Outcome").first).to_be_focused()
    expect(form.locator(".curve tbody tr")).to_have_text("16.7% 41.7% 41.7%", use_inner_text=True)
    save(gm)
    expect(gm.locator(".builder")).to_contain_text("It costs 1 Luck. Roll 2d6.")
