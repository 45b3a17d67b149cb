"""A GM gets an evening ready unseen, and runs it."""

from playwright.sync_api import expect

from tests.browser.gm import answer
from tests.browser.helpers import dialog, live, look, press
from tests.campaigns.pictures.files import picture
from tests.campaigns.vault.zips import zipped

VAULT = {
    "Handouts/The ferryman's letter.md": "Come alone. %%He is lying.%%",
    "Places/River.md": "Wide and slow. The party keeps a [[Journal]].\n\n![[river.png]]",
    "Journal.md": "---\nshared: true\n---\nMonday: we set out.\n\nTuesday: rain.",
    "river.png": picture("PNG", size=(90, 60), colour="teal"),
}


def test_an_evening_is_prepared_from_a_vault_and_run(demo):
    campaign = demo.campaign("d20")
    demo.player_api.post(f"{campaign}characters/", json={"kind": "adventurer", "name": "Ann"})
    player = live(demo.sign_in("a player", campaign, phone=True))
    gm = demo.sign_in("the GM", f"{campaign}notebook/")
    gm.get_by_role("link", name="Import a vault").click()
    gm.wait_for_url("**/import/")
    file = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(VAULT)}
    gm.get_by_label("The zip file").set_input_files(file)
    expect(gm.locator("#vault-preview")).to_contain_text("With 1 picture.")
    look(gm, "vault-preview")
    press(gm, "Import 3 pages")
    expect(gm.get_by_text("3 pages are imported.")).to_be_visible()

    gm.goto(f"{demo.server.url}{campaign}dashboard/?view=prep")
    live(gm)
    press(gm, "A hidden NPC")
    dialog(gm).get_by_label("Name").fill("Eel")
    expect(dialog(gm).get_by_label("Hidden")).to_be_checked()
    press(dialog(gm), "Create")
    gm.wait_for_url("**/characters/**")
    gm.goto(f"{demo.server.url}{campaign}dashboard/?view=prep")
    press(live(gm), "An encounter")
    dialog(gm).get_by_label("Name of the battle").fill("Midstream")
    dialog(gm).get_by_label("Eel").last.check()
    press(dialog(gm), "Keep it ready")
    expect(gm.locator(".prep")).to_contain_text("Running it reveals Eel.")
    press(gm, "A scene")
    dialog(gm).get_by_label("Name").fill("The crossing")
    dialog(gm).get_by_label("Set the scene").fill("Fog lies on the river.")
    dialog(gm).locator(".end > .primary").click()
    expect(gm.locator(".prep > li")).to_have_count(5)
    look(gm, "prep")

    for title, shown in (
        ("The crossing", "Fog lies on the river."),
        ("The ferryman's letter", "Come alone."),
        ("River", "Wide and slow."),
        ("Journal", "we set out"),
        ("Midstream", "Eel"),
    ):
        expect(player.locator("main")).not_to_contain_text(shown)
        press(gm, f"Run it: {title}")
        expect(player.locator("main")).to_contain_text(shown)
    expect(gm.get_by_text("Nothing is ready yet.")).to_be_visible()
    assert "He is lying" not in player.content()

    demo.gm_api.post(f"{campaign}actions/post/", json={"text": "A voice, across the river."})
    player.locator("#log .entry").last.get_by_role("link", name="river").tap()
    player.get_by_role("link", name="Read the page").last.tap()
    expect(player.locator(".leaf .prose img")).to_be_visible()
    player.locator(".leaf").get_by_role("link", name="Journal").tap()
    expect(player.get_by_role("heading", name="Journal")).to_be_visible()
    gm.goto(player.url)
    press(live(gm), "Edit")
    gm.get_by_label("Text").fill("Monday: we set out late.\n\nTuesday: rain.")
    live(player).get_by_label("Add to this page").fill("Wednesday: an eel.")
    press(player, "Add")
    expect(player.locator(".leaf .prose")).to_contain_text("an eel")
    press(gm, "Save")
    for page in (gm, player):
        expect(page.locator(".leaf .prose p")).to_contain_text(["set out late", "rain", "an eel"])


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


def test_an_encounters_form_keeps_its_place_and_its_choices_follow_a_new_name(demo):
    campaign = demo.campaign("d20")
    demo.player_api.post(f"{campaign}characters/", json={"kind": "adventurer", "name": "Ann"})
    demo.gm_api.post(f"{campaign}characters/", json={"kind": "npc", "name": "Eel"})
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/?view=prep"))
    press(gm, "An encounter")
    form = dialog(gm)
    form.get_by_label("Eel").last.check()
    for place, name in enumerate(("Gate", "Hil", "Loft")):
        press(form, "Add Areas")
        expect(form.locator(f'[name="areas.{place}.name"]')).to_be_focused()
        expect(form.locator(f'[name="areas.{place}.name"]')).to_be_in_viewport()
        gm.keyboard.type(name)
        expect(form.get_by_role("button", name=f"Remove {name}")).to_be_visible()
    side = form.locator('[name="sides.1.name"]')
    with gm.expect_response("**/start-battle/**"):
        form.locator('[name="areas.2.adjacent"][value=Hil]').check()
    with gm.expect_response("**/start-battle/**"):
        form.locator(f'[name="side_areas.{side.input_value()}"]').select_option("Hil")

    for field, name in ((form.locator('[name="areas.1.name"]'), "Hill"), (side, "River")):
        field.clear()
        field.press_sequentially(name, delay=150)
        field.blur()
        expect(form.get_by_role("button", name=f"Remove {name}")).to_be_visible()
    expect(form.locator('[name="areas.2.adjacent"][value=Hill]')).to_be_checked()
    expect(form.locator('[name="side_areas.River"]')).to_have_value("Hill")

    press(form, "Remove Gate")
    expect(form.locator('[name="areas.0.name"]')).to_have_value("Hill")
    expect(form.locator('[name="areas.0.name"]')).to_be_focused()
    expect(form.locator('[name="side_areas.River"]')).to_have_value("Hill")
