from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press
from tests.browser.sheets import open_tab
from tests.campaigns.pictures.files import colour_at, halves, opened

PHOTO = {"name": "me.png", "mimeType": "image/png", "buffer": halves((900, 450))}
WORDS = {"name": "notes.png", "mimeType": "image/png", "buffer": b"words"}


def open_a_sheet(demo):
    path = demo.campaign()
    made = demo.player_api.post(f"{path}characters/", json={"kind": "maid", "name": "Odile"})
    sheet = f"/characters/{made.json()['id']}/"
    return path, sheet, live(demo.sign_in("a player", sheet))


def test_a_portrait_is_tapped_uploaded_and_cropped(demo):
    path, sheet, page = open_a_sheet(demo)

    def saved_colours():
        press(page, "Save the crop")
        expect(dialog(page)).to_have_count(0)
        square = opened(demo.player_api.get(f"{sheet}portrait/").content)
        return {colour_at(square, across, 0.5) for across in (0.1, 0.9)}

    expect(page.locator(".portrait.large use").first).to_be_visible()
    press(page, "Change the portrait")
    dialog(page).get_by_label("Choose a picture").set_input_files(WORDS)
    expect(dialog(page)).to_contain_text("“notes.png” was not added")
    look(page, "portrait-none")
    dialog(page).get_by_label("Choose a picture").set_input_files(PHOTO)
    ring = page.get_by_label("The round portrait")
    expect(ring).to_be_focused()
    page.wait_for_function("() => document.querySelector('.crop-ring').offsetWidth > 99")
    look(page, "portrait-crop")
    ring.hover()
    page.mouse.down()
    page.mouse.move(0, 300, steps=3)
    page.mouse.up()
    assert saved_colours() == {"red"}

    press(page, "Change the portrait")
    page.wait_for_function("() => document.querySelector('.crop-ring')?.offsetWidth > 99")
    for _ in range(25):
        page.keyboard.press("ArrowRight")
    assert saved_colours() == {"blue"}

    page.goto(f"{demo.server.url}{path}pictures/")
    look(page, "pictures")
    press(page, "Remove")
    expect(page.get_by_text("gather here")).to_be_visible()


def test_a_form_takes_a_picture_and_keeps_what_was_typed(demo):
    _path, sheet, page = open_a_sheet(demo)
    open_tab(page, "More")
    press(page, "Edit the faces")
    form = dialog(page)
    press(form, "Add Faces")
    form.get_by_label("Picture", exact=True).set_input_files(WORDS)
    expect(form).to_contain_text("“notes.png” was not added")
    form.get_by_label("Name").fill("Cross")
    expect(form).to_contain_text("Remove Cross")  # The form has been drawn again.
    expect(form).to_contain_text("“notes.png” was not added")
    for button in ("Remove the picture", "Save"):
        expect(form.get_by_alt_text("The chosen picture")).to_have_count(0)
        form.get_by_label("Picture", exact=True).set_input_files(PHOTO)
        expect(form.get_by_alt_text("The chosen picture")).to_be_visible()
        look(page, "faces-form")
        press(form, button)
    expect(page.locator(".face-list")).to_contain_text("Cross")
    [face] = demo.player_api.get(sheet).json()["faces"]
    assert face["picture"] in page.locator(".face-list img").get_attribute("src")


def test_a_scene_gets_a_banner(demo):
    path = demo.campaign()
    page = live(demo.sign_in("the GM", f"{path}scenes/"))
    press(page, "Start a scene")
    form = dialog(page)
    form.get_by_label("Name").fill("The hall")
    form.get_by_label("Banner").set_input_files(PHOTO)
    expect(form.get_by_alt_text("The chosen picture")).to_be_visible()
    form.locator(".end > .primary").click()
    expect(page.locator("main img[src*='/pictures/']").first).to_be_visible()
