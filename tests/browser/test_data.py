import re

from playwright.sync_api import expect

from tests.browser.helpers import live, look, press
from tests.browser.sheets import open_tab


def save(page, link, file):
    with page.expect_download() as download:
        page.get_by_role("link", name=link, exact=True).click()
    download.value.save_as(file)
    return file


def test_a_cast_comes_from_a_spreadsheet_and_a_campaign_moves(demo, tmp_path):
    path = demo.campaign()
    page = demo.sign_in("the GM", f"{path}cast/")
    page.get_by_role("link", name="Import a spreadsheet").click()
    expect(page.get_by_text("Choose a file to see how it reads")).to_be_visible()
    live(page)
    for name, skill in (("bad.csv", "high"), ("good.csv", 3)):
        rows = f"Name,Player,Skill,Will,Shoe size\nOdile,demo-player,{skill},2,38\nWren,,1,3,"
        (tmp_path / name).write_text(rows)
    page.get_by_label("The file").set_input_files(tmp_path / "bad.csv")
    expect(page.get_by_text("Line 2: Skill")).to_be_visible()
    page.get_by_label("The file").set_input_files(tmp_path / "good.csv")
    expect(page.get_by_text("Shoe size")).to_be_visible()
    page.get_by_label("Read as").select_option("Windows-1250")
    expect(page.get_by_label("Read as Windows-1250")).to_be_visible()
    look(page, "cast-preview")
    press(page, "Import 2 characters")

    page.get_by_role("link", name="Wren").click()
    wren = save(open_tab(page, "More"), "Export", tmp_path / "wren.json")
    press(page, "Delete the character")
    expect(page.get_by_text("Recently deleted")).to_be_visible()
    look(page, "cast-deleted")
    page.get_by_role("link", name="Import a character").click()
    page.get_by_label("The character's file").set_input_files(wren)
    press(page, "Import 1 character")
    expect(page).to_have_url(re.compile("/characters/"))

    page.goto(f"{demo.server.url}{path}settings/")
    export = save(page, "Export the campaign", tmp_path / "export.zip")
    press(page, "Delete the campaign")
    expect(page.get_by_role("heading", name="Settings")).to_have_count(0)
    page.get_by_role("link", name="Bellpull").click()
    expect(page.get_by_text("Recently deleted")).to_be_visible()
    look(page, "home-deleted")
    page.get_by_role("link", name="Import").click()
    page.get_by_label("The campaign's zip").set_input_files(wren)
    press(page, "Import")
    expect(page.get_by_text("not a zip file")).to_be_visible()

    held = []
    page.route("**/campaigns/import/", lambda route: held.append(route))
    page.get_by_label("The campaign's zip").set_input_files(export)
    press(page, "Import")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_be_disabled()
    look(page, "importing")
    held[0].continue_()
    expect(page.get_by_text("demo-player played Odile.")).to_be_visible()
    press(page, "Bring back Wren")
    expect(page.get_by_text("Wren is back.")).to_be_visible()
    look(page, "imported-sheet")


def test_a_player_saves_the_story(demo, tmp_path):
    page = demo.sign_in("a player")
    page.locator(".game-maid").get_by_role("link", name="Save the story").last.click()
    with page.expect_download() as download:
        press(page, "For a browser (HTML)")
    download.value.save_as(tmp_path / "story.html")
    page.goto((tmp_path / "story.html").as_uri())
    expect(page.get_by_text("as demo-player could read it")).to_be_visible()
    look(page, "story")
