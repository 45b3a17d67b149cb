from playwright.sync_api import expect

from tests.browser.gm import find
from tests.browser.helpers import dialog, live, look, press

FILE = "Pantry finds\r\n\r\nd6;Find\r\n1–3;[[1d4+1]] jars of crème\r\n4–6;A goose, furious\r\n"


def test_a_table_is_uploaded_mended_saved_and_rolled(demo):
    gm = demo.sign_in("the GM", f"{demo.campaign()}tables/")
    look(gm, "tables")
    gm.get_by_role("link", name="New table").click()
    upload = {"name": "finds.csv", "mimeType": "text/csv", "buffer": FILE.encode("utf-16")}
    gm.wait_for_url("**/new/")
    live(gm).get_by_label("Or load a file").set_input_files(upload)
    expect(gm.get_by_label("Name")).to_have_value("Pantry finds")
    expect(gm.locator("#preview")).to_contain_text("A goose, furious")
    look(gm, "table-editor")
    press(gm, "Save the table")

    gm.get_by_role("link", name="Edit").click()
    gm.wait_for_url("**/edit/")
    live(gm).get_by_label("Rows").fill("1-3 Jam\n5-6 More jam")
    expect(gm.locator("#preview")).to_contain_text("no row for 4")
    press(gm, "Save the table")
    gm.reload()
    expect(gm.get_by_label("Rows")).to_have_value("1-3 Jam\n5-6 More jam")
    gm.get_by_label("Rows").fill("1-4 Jam\n5-6 More jam")
    expect(gm.locator("#preview")).to_contain_text("66.7%")
    press(gm, "Save the table")
    expect(gm.get_by_role("heading", name="Pantry finds", exact=True)).to_be_visible()
    look(gm, "table")
    press(gm, "Roll")
    expect(dialog(gm).locator(".said")).to_contain_text("jam", ignore_case=True)
    press(gm, "Done")
    press(gm, "Delete the table")
    expect(gm.get_by_role("heading", name="Random tables")).to_be_visible()


def test_a_file_is_read_again_in_another_encoding(demo):
    gm = demo.sign_in("the GM", f"{demo.campaign()}tables/new/")
    upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": "1 Чай\n2 Мёд".encode("cp1251")}
    live(gm).get_by_label("Or load a file").set_input_files(upload)
    gm.get_by_label("Read as").select_option("Windows-1252")
    expect(gm.locator("#preview")).to_contain_text("×àé")
    gm.get_by_label("Read as Windows-1252").select_option("Windows-1251")
    expect(gm.locator("#preview")).to_contain_text("Мёд")


def test_a_session_is_played_and_recapped(demo):
    campaign = demo.campaign()
    maid = {"kind": "maid", "name": "Odile", "attributes": {"will": 1}}
    odile = demo.player_api.post(f"{campaign}characters/", json=maid).json()["id"]
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    find(gm, "Start a session")
    find(gm, "Take a break")
    expect(gm.locator(".on-a-break")).to_contain_text("clock is stopped")
    find(gm, "Resume")
    demo.player_api.patch(f"characters/{odile}/", json={"stress": 11, "favor": 4})
    find(gm, "End the session")
    dialog(gm).get_by_label("What happened").fill("The goose got in.")
    press(dialog(gm), "End the session")
    gm.get_by_role("link", name="Between sessions").click()
    expect(gm.locator("#session")).to_contain_text("Ended")

    player = demo.sign_in("a player", f"{campaign}sessions/")
    look(player, "sessions")
    player.get_by_role("link", name="Session 1").click()
    expect(player.locator("main")).to_contain_text("The goose got in.")
    expect(player.locator(".person")).to_contain_text("Favor 0 → 4")
    look(player, "recap")
