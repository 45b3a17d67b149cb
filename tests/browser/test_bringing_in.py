from playwright.sync_api import expect

from tests.browser.helpers import live, look, press
from tests.characters.test_pasted import FORUM
from tests.old_threads import xenforo

COPIED = """<h3>Hats</h3><table><tr><th>d2<th>Hat<tr><td>1<td>Cap<tr><td>2<td>Fez</table>
<h3>Boots</h3><table><tr><th>d2<th>Boot<tr><td>1<td>Clog<tr><td>2<td>Pump</table>"""
PASTE = """(box, html) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_tables_copied_from_a_web_page_are_offered_and_columns_can_be_told(demo):
    gm = demo.sign_in("the GM", f"{demo.campaign()}tables/new/")
    live(gm).get_by_label("Rows").fill("7,Mop,1\n9,Pail,3")
    gm.get_by_label("1. 7").select_option("Leave it out")
    gm.get_by_label("3. 1").select_option("A weight")
    expect(gm.locator("#preview")).to_contain_text("75%")
    look(gm, "table-columns")
    gm.get_by_label("Rows").fill("")
    gm.get_by_label("Rows").evaluate(PASTE, COPIED)
    expect(gm.get_by_text("There are 2 tables here")).to_be_visible()
    look(gm, "several-tables")
    press(gm, "Save the tables")
    expect(gm.get_by_text("2 tables are imported.")).to_be_visible()


def test_a_sheet_is_pasted_from_a_forum(demo):
    gm = demo.sign_in("the GM", f"{demo.campaign()}cast/import-character/")
    live(gm).get_by_label("as it stands on your forum").fill(FORUM)
    expect(gm.get_by_role("row", name="Spirit 20")).to_be_visible()
    look(gm, "pasted-sheet")
    press(gm, "Make the character")
    expect(gm.get_by_role("heading", name="Perpetua Glass").first).to_be_visible()


def test_an_old_thread_becomes_a_scene(demo):
    path = demo.campaign()
    demo.gm_api.post(f"{path}characters/", json={"kind": "maid", "name": "Wren"})
    gm = demo.sign_in("the GM", f"{path}scenes/")
    gm.get_by_role("link", name="Bring in an old thread").click()
    gm.wait_for_url("**/import-thread/")
    pages = [xenforo((1, "teapot", "<i>“Tea?”</i> she asked.")), xenforo((2, "host", "Thunder."))]
    files = [
        {"name": f"{n}.html", "mimeType": "text/html", "buffer": each.encode()}
        for n, each in enumerate(pages)
    ]
    live(gm).get_by_label("The thread's files").set_input_files(files)
    gm.get_by_label("teapot").select_option("Wren")
    look(gm, "thread-preview")
    press(gm, "Import 2 posts")
    expect(gm.locator(".entry", has_text="she asked.")).to_contain_text("Imported")
    look(gm, "imported-thread")
    player = demo.sign_in("a player", gm.url.removeprefix(demo.server.url))
    expect(live(player).get_by_text("Thunder.")).to_be_visible()
    gm.goto(f"{demo.server.url}{path}import-thread/")
    press(live(gm), "Undo")
    expect(gm.get_by_text("Already brought in")).to_have_count(0)
    expect(player.get_by_text("Thunder.")).to_have_count(0)
