"""A GM gets an evening ready unseen, and runs it."""

from playwright.sync_api import expect

from tests.browser.gm import answer
from tests.browser.helpers import dialog, live, look, press


def test_a_scene_a_handout_and_an_encounter_are_prepared_and_run(demo):
    campaign = demo.campaign("d20")
    demo.player_api.post(f"{campaign}characters/", json={"kind": "adventurer", "name": "Ann"})
    letter = {"title": "The ferryman's letter", "text": "Come alone.", "hidden": True}
    demo.gm_api.post(f"{campaign}notebook/", json=letter).raise_for_status()
    player = live(demo.sign_in("a player", campaign, phone=True))
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/?view=prep"))

    press(gm, "A hidden NPC")
    dialog(gm).get_by_label("Name").fill("Eel")
    expect(dialog(gm).get_by_label("Hidden")).to_be_checked()
    press(dialog(gm), "Create")
    gm.wait_for_url("**/characters/**")
    gm.goto(f"{demo.server.url}{campaign}dashboard/?view=prep")
    press(live(gm), "An encounter")
    dialog(gm).get_by_label("Name of the battle").fill("Midstream")
    dialog(gm).get_by_label("Eel").last.check()
    press(dialog(gm), "Start")
    expect(gm.locator(".prep")).to_contain_text("Running it reveals Eel.")
    press(gm, "A scene")
    dialog(gm).get_by_label("Name").fill("The crossing")
    dialog(gm).get_by_label("Set the scene").fill("Fog lies on the river.")
    dialog(gm).locator(".end > .primary").click()
    expect(gm.locator(".prep > li")).to_have_count(3)
    look(gm, "prep")

    for title, shown in (
        ("The crossing", "Fog lies on the river."),
        ("The ferryman's letter", "Come alone."),
        ("Midstream", "Eel"),
    ):
        expect(player.locator("main")).not_to_contain_text(shown)
        press(gm, f"Run it: {title}")
        expect(player.locator("main")).to_contain_text(shown)
    expect(gm.get_by_text("Nothing is ready yet.")).to_be_visible()


def test_a_new_sheet_is_sent_back_and_then_approved(demo):
    campaign = demo.campaign(approve_characters=True)
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    made = demo.player_api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"})
    player = live(demo.sign_in("a player", f"/characters/{made.json()['id']}/", phone=True))
    answer(gm, "Send back")
    dialog(gm).get_by_label("Comment").fill("She needs a weapon.")
    press(dialog(gm), "Send it back")
    expect(player.locator(".prompt")).to_contain_text("She needs a weapon.")
    look(player, "sent-back")
    press(player, "It is ready")
    expect(gm.locator(".gathered")).to_contain_text("waits for your approval")
    answer(gm, "Approve")
    expect(player.locator(".prompt")).to_have_count(0)


def test_the_next_session_is_shown_in_each_readers_own_time(demo):
    campaign = demo.campaign()
    gm, player = demo.sign_in("the GM"), demo.sign_in("a player", phone=True)
    for page, zone in ((gm, "Europe/London"), (player, "Asia/Tokyo")):
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        page.goto(f"{demo.server.url}{campaign}sessions/")
        live(page)
    press(gm, "Plan the next session")
    dialog(gm).get_by_label("When").fill("2099-01-09T19:30")
    press(dialog(gm), "Save")
    expect(player.locator(".when")).to_contain_text("Saturday, January 10 at 4:30")
    press(player, "Coming")
    expect(gm.locator(".next-session dd").first).to_have_text("demo-player")
    look(player, "next-session")

    press(gm, "Change")
    dialog(gm).get_by_label("Where").fill("Ada's kitchen")
    press(dialog(gm), "Save")
    expect(player.locator(".next-session")).to_contain_text("Ada's kitchen")
    expect(player.get_by_role("button", name="Coming", pressed=True)).to_be_visible()
