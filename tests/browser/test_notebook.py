"""The notebook, as a group uses it."""

from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press

BOOT_ROOM = """Forty pairs of boots stand along the wall, and nobody here owns more than two.

## Searching it

A careful look is a [[check: Skill]]. It takes [[2d6]] minutes. The [[Cellar]] door sticks.

:::secret
The third pair from the left is still warm.
:::

> Wipe your feet. This means you, my lord."""


def write(client, campaign, title, text="", **values):
    made = client.post(f"{campaign}notebook/", json={"title": title, "text": text, **values})
    return made.raise_for_status().json()["id"]


def plan():
    drawing, file = Image.new("RGB", (1000, 560), "#e9dcc0"), BytesIO()
    for room in (
        (60, 60, 420, 300),
        (420, 60, 940, 300),
        (60, 300, 600, 500),
        (600, 300, 940, 500),
    ):
        ImageDraw.Draw(drawing).rectangle(room, "#f3ead6", "#5b4a36", 6)
    drawing.save(file, "PNG")
    return file.getvalue()


def test_a_player_taps_a_name_reads_its_page_and_adds_to_the_journal_as_the_gm_edits_it(demo):
    campaign, api = demo.campaign(), demo.gm_api
    api.post(f"{campaign}actions/post/", json={"text": "Something knocks in the boot room."})
    write(api, campaign, "Cellar", "Below the [[Boot room]].", hidden=True)
    write(api, campaign, "Boot room", f"{BOOT_ROOM}\n\nSee the [[Journal]].", folder="House/Below")
    text = "Monday: we arrived.\n\n:::secret\nThey were followed.\n:::\n\nTuesday: rain."
    journal = write(api, campaign, "Journal", text, shared=True)

    player = live(demo.sign_in("a player", campaign, phone=True))
    player.get_by_role("link", name="boot room").tap()
    expect(dialog(player)).to_contain_text("Forty pairs of boots")
    look(player, "notebook-preview")
    player.get_by_role("link", name="Read the page").tap()
    expect(player.get_by_role("heading", name="Searching it")).to_be_visible()
    expect(player.get_by_role("link", name="Cellar")).to_have_count(0)
    assert "still warm" not in player.content()
    player.locator(".in-the-story").scroll_into_view_if_needed()
    expect(player.locator(".in-the-story")).to_contain_text("Something knocks")
    look(player, "notebook-player")
    press(player, "2d6")
    expect(dialog(player).locator(".die")).to_have_count(2)
    press(dialog(player), "Close")

    player.get_by_role("link", name="Journal").tap()
    gm = live(demo.sign_in("the GM", f"{campaign}notebook/{journal}/"))
    press(gm, "Edit")
    gm.get_by_label("Text").fill(text.replace("we arrived", "we arrived late"))
    live(player).get_by_label("Add to this page").fill("Wednesday: the boots walked.")
    press(player, "Add")
    expect(player.locator(".leaf .prose")).to_contain_text("the boots walked")
    expect(player.get_by_label("Add to this page")).to_have_value("")
    look(gm, "notebook-editor")
    press(gm, "Save")
    expect(player.locator(".leaf .prose")).to_contain_text("we arrived late")
    expect(gm.locator(".leaf")).to_contain_text("the boots walked")
    expect(gm.locator(".leaf .confided")).to_contain_text("They were followed")
    look(player, "notebook-journal")


def test_a_clash_shows_both_and_a_reload_loses_neither(demo):
    campaign = demo.campaign()
    page = write(demo.gm_api, campaign, "Menu", "Soup.\n\nFish.", shared=True)
    gm = demo.sign_in("the GM", f"{campaign}notebook/{page}/")
    press(gm, "Edit")
    gm.get_by_label("Text").fill("Soup.\n\nTrout.")
    demo.player_api.patch(f"{campaign}notebook/{page}/", json={"text": "Soup.\n\nEel."})
    press(gm, "Save")
    expect(gm.locator(".quarrels dd")).to_have_text(["Eel.", "Trout."])
    look(gm, "notebook-clash")
    gm.reload()
    press(gm, "Edit")
    expect(gm.get_by_label("Text")).to_have_value("Soup.\n\nEel.\n\nTrout.")
    press(gm, "Save")
    expect(gm.locator(".leaf .prose p")).to_have_text(["Soup.", "Eel.", "Trout."])

    gm.locator(".running-head summary").click()
    gm.get_by_role("link", name="Versions").click()
    gm.get_by_role("link", name="2. demo-player").click()
    expect(gm.locator("del")).to_have_text("Fish.")
    look(gm, "notebook-versions")
    press(gm, "Bring back version 2")
    expect(gm.locator(".leaf .prose p")).to_have_text(["Soup.", "Eel."])


def test_a_gm_draws_a_map_unseen_and_hands_it_out(demo):
    campaign, api = demo.campaign(), demo.gm_api
    cook = api.post(f"{campaign}characters/", json={"kind": "npc", "name": "Mrs Pell"}).json()["id"]
    api.post(f"{campaign}actions/start-scene/", json={"name": "Kitchen", "characters": [cook]})
    write(api, campaign, "Cellar", hidden=True)
    player = live(demo.sign_in("a player", campaign, phone=True))
    gm = demo.sign_in("the GM", f"{campaign}notebook/")
    gm.get_by_role("link", name="New page").click()
    gm.get_by_label("Title").fill("Below stairs")
    gm.get_by_label("Text").fill(BOOT_ROOM)
    look(gm, "notebook-new")
    press(gm, "Save")
    gm.locator(".running-head summary").click()
    press(live(gm), "Folder, picture and readers")
    file = {"name": "plan.png", "mimeType": "image/png", "buffer": plan()}
    gm.get_by_label("Picture or map").set_input_files(file)
    expect(gm.get_by_alt_text("The chosen picture")).to_be_visible()
    gm.get_by_label("On the front page").check()
    look(gm, "notebook-details")
    press(dialog(gm), "Save")
    for count, (place, across) in enumerate([("Kitchen (a scene)", 150), ("Cellar", 420)], 1):
        press(gm, "Add a pin")
        gm.locator(".chart").click(position={"x": across, "y": 110})
        gm.get_by_label("It leads to").select_option(label=place)
        press(gm, "Pin it")
        expect(gm.locator(".legend li")).to_have_count(count)
    look(gm, "notebook-map")

    press(gm, "Show it")
    look(gm, "notebook-show")
    press(dialog(gm), "Show it")
    expect(player.locator(".handout")).to_contain_text("Forty pairs of boots")
    look(player, "notebook-handout")
    player.get_by_role("link", name="Below stairs").tap()
    expect(live(player).locator(".legend li")).to_have_count(1)
    expect(player.locator(".legend")).to_contain_text("Mrs Pell")
    press(gm, "Reveal")
    press(dialog(gm), "Show it")
    expect(player.locator(".leaf")).to_contain_text("still warm")

    picture = api.get(f"{campaign}pictures/").json()["results"][0]["id"]
    pitch = "A house at the end of the branch line, with more doors than rooms. You are the staff."
    api.patch(campaign, json={"description": pitch, "picture": picture}).raise_for_status()
    write(api, campaign, "House rules", "Tea is at four, whatever is on fire.", pinned=True)
    write(api, campaign, "The vicar", folder="People")
    player.goto(f"{demo.server.url}{campaign}notebook/")
    expect(player.get_by_role("heading", name="Who will you be?")).to_be_visible()
    look(player, "notebook-front")


def test_selected_words_become_a_page(demo):
    campaign = demo.campaign()
    demo.gm_api.post(
        f"{campaign}actions/post/", json={"text": "Beware the *Grey Lodger*, she says."}
    )
    player = live(demo.sign_in("a player", campaign))
    player.locator(".entry em").select_text()
    press(player, "Into the notebook")
    expect(player.get_by_label("Make a page called")).to_have_value("Grey Lodger")
    look(player, "notebook-clip")
    press(dialog(player), "Save")
    expect(player.get_by_role("heading", name="Grey Lodger")).to_be_visible()
    expect(player.locator(".in-the-story")).to_contain_text("she says")


def test_a_pages_title_is_completed_in_a_post(demo):
    campaign = demo.campaign()
    write(demo.gm_api, campaign, "The Boot room")
    write(demo.gm_api, campaign, "Boot thief", hidden=True)
    player = live(demo.sign_in("a player", campaign))
    player.get_by_label("Your post").press_sequentially("To [[bo")
    expect(player.locator("#suggestions li")).to_have_text(["The Boot room"])
    player.keyboard.press("Enter")
    expect(player.get_by_label("Your post")).to_have_value("To [[The Boot room]]")
