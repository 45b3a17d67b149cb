"""Writing at the table: its tools, what is pasted, and who will read it."""

import re
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press

HAND_OVER = """(box, { how, text, name, bytes }) => {
    const data = new DataTransfer();
    if (text) data.setData("text/plain", text);
    else data.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    const event = how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options);
    if (box.dispatchEvent(event) && text) document.execCommand("insertText", false, text);
}"""


class Table:
    def __init__(self, demo):
        self.demo, self.campaign = demo, demo.campaign()
        maid = {"kind": "maid", "name": "Odile Marsh"}
        self.odile = demo.player_api.post(f"{self.campaign}characters/", json=maid).json()["id"]

    def do(self, action, /, **body):
        made = self.demo.gm_api.post(f"{self.campaign}actions/{action}/", json=body)
        return made.raise_for_status().json()

    def open(self, who="a player", query=""):
        page = live(self.demo.sign_in(who, self.campaign + query, phone=True))
        return page, page.get_by_label("Your post")

    def last(self):
        return self.demo.gm_api.get(f"{self.campaign}log/").json()["results"][-1]


@pytest.fixture
def table(demo):
    return Table(demo)


def png():
    file = BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    return file.getvalue()


def test_the_tools_type_marks_and_names_are_completed(table):
    page, box = table.open()
    box.fill("so very late")
    box.evaluate("box => box.setSelectionRange(3, 8)")
    press(page, "Bold")
    expect(box).to_have_value("so **very** late")
    page.keyboard.press("Control+z")
    expect(box).to_have_value("so very late")
    box.select_text()
    press(page, "Secret lines")
    expect(box).to_have_value(":::secret\nso very late\n:::\n")

    box.fill("")
    page.keyboard.type("Ask @mar")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["Odile Marsh"])
    look(page, "composer-completion")
    page.keyboard.press("Enter")
    page.keyboard.type("at me@demo")
    expect(page.get_by_role("listbox")).to_be_hidden()
    expect(box).to_have_value("Ask @Odile Marsh at me@demo")


def test_pictures_are_pasted_or_dropped_and_a_bad_one_keeps_the_draft(table):
    page, box = table.open()
    box.fill("Look:")
    for how in ("paste", "drop"):
        box.evaluate(
            HAND_OVER, {"how": how, "name": f"{how}.png", "bytes": b64encode(png()).decode()}
        )
        expect(box).to_have_value(re.compile(rf"^Look:\n(.*\n)?!\[{how}\]\(picture:\w+\)\n$"))
    before = box.input_value()
    page.locator("#say-picture").set_input_files(
        {"name": "notes.png", "mimeType": "image/png", "buffer": b"Not a picture"}
    )
    expect(page.locator("#composer .fault")).to_contain_text("notes.png")
    page.reload()
    expect(box).to_have_value(before)
    press(page, "Post")
    expect(page.locator("#log .prose img")).to_have_count(2)


def test_pasted_bbcode_is_offered_as_markdown(table):
    page, box = table.open()
    box.fill("She said ")
    box.evaluate(HAND_OVER, {"how": "paste", "text": "[b]no[/b]"})
    expect(box).to_have_value("She said [b]no[/b]")
    press(page, "Convert it")
    expect(box).to_have_value("She said **no**")


@pytest.mark.parametrize(
    ("pasted", "keys", "converted"),
    [
        ("[b]no[/b] tee", ["Backspace", "a"], "**no** tea"),
        ("Tea. [Private to GM: Ars", "\nenic] Cake.", "Tea. \n:::secret\nArs\nenic\n:::\n Cake."),
    ],
    ids=["edited", "a secret is typed on"],
)
def test_bbcode_that_is_changed_after_pasting_is_converted_whole(table, pasted, keys, converted):
    page, box = table.open()
    box.focus()
    box.evaluate(HAND_OVER, {"how": "paste", "text": pasted})
    for key in keys:
        box.press(key)
    press(page, "Convert it")
    expect(box).to_have_value(converted)


def test_a_forums_secret_that_is_refused_can_be_converted(table):
    page, box = table.open()
    box.fill("Tea. [Private to GM: Arsenic] Cake.")
    press(page, "Post")
    expect(page.locator("#composer .fault")).to_contain_text("hides nothing here")
    press(page, "Convert it")
    expect(box).to_have_value("Tea. \n:::secret\nArsenic\n:::\n Cake.")
    expect(page.locator("#composer .fault")).to_have_count(0)
    expect(page.locator("#composer")).to_contain_text("Each secret now goes to the GM.")


def test_a_long_reply_keeps_its_face_and_says_that_others_have_posted(table, demo):
    picture = demo.player_api.post(f"{table.campaign}pictures/", files={"file": png()}).json()["id"]
    faces = {"faces": [{"name": "Cross", "picture": picture}]}
    demo.player_api.patch(f"characters/{table.odile}/", json=faces).raise_for_status()
    asked = table.do("post", text="Who rang?")["seq"]
    page, box = table.open()
    press(page, f"Options for entry {asked}")
    press(page, "Reply")
    page.keyboard.type("Not I.")
    page.get_by_role("radio", name="Cross").check()
    press(page, "Full screen")
    assert box.bounding_box()["height"] > 400
    table.do("post", text="It rings again.")
    expect(page.locator("#meanwhile")).to_contain_text("Posted while you were writing: 1")
    look(page, "composer-full-screen")

    page.reload()
    assert demo.player_api.get(f"{table.campaign}read/").json()["unread"] == 1
    expect(page.locator("#replying")).to_contain_text("Who rang?")
    press(page, "Read")
    expect(page.locator("#meanwhile")).to_be_hidden()
    press(page, "Post")
    expect(page.locator("#replying")).to_be_hidden()
    assert (table.last()["reply_to"], table.last()["face"]) == (asked, picture)


def test_the_audience_follows_the_speaker_and_the_scene(table, demo):
    ghost = {"kind": "npc", "name": "Ghost", "hidden": True}
    ghost = demo.gm_api.post(f"{table.campaign}characters/", json=ghost).json()["id"]
    hall = table.do("start-scene", name="The hall")["scene"]
    cellar = table.do("start-scene", name="Cellar", private=True, characters=[table.odile])["scene"]
    page, box = table.open("the GM")
    words = page.locator(".readers .chosen")
    for control, value, readers in [
        ("character", ghost, "Only the GM"),
        ("character", "", "Everyone"),
        ("scene", cellar, "Only demo-player and the GM"),
    ]:
        page.locator(f"#say-{control}").select_option(value)
        expect(words).to_have_text(readers)
    look(page, "composer-private")

    box.fill("Only for you.")
    demo.gm_api.patch(f"{table.campaign}scenes/{cellar}/", json={"private": False})
    expect(page.get_by_text("is no longer available")).to_be_visible()
    press(page, "Post")
    assert table.last()["action"] == "edit"

    demo.gm_api.patch(f"{table.campaign}scenes/{hall}/", json={"closed": True})
    page, box = table.open(query=f"?scene={hall}")
    expect(page.get_by_text("The hall is closed")).to_be_visible()
    expect(page.get_by_role("button", name="Post", exact=True)).to_be_disabled()


def test_her_rolls_open_over_the_story_and_keep_its_scene_and_audience(table):
    attic = table.do("start-scene", name="The attic")["scene"]
    table.do("start-scene", name="The hall")
    page, _box = table.open(query=f"?scene={attic}")
    page.locator("#say-audience").select_option("gm")
    press(page, "My rolls")
    press(dialog(page), "Roll Skill", exact=False)
    dialog(page).locator(".end > .primary").click()
    press(page, "Done")
    expect(page.locator("#log .entry").last).to_contain_text("Skill")
    assert (table.last()["scene"], table.last()["audience"]) == (attic, "gm")


def test_an_empty_box_takes_up_the_character_that_she_is_handed(table):
    sheet = f"characters/{table.odile}/"
    owner = table.demo.gm_api.get(sheet).json()["owner"]
    table.demo.gm_api.patch(sheet, json={"owner": None}).raise_for_status()
    page, _box = table.open()
    speaker = page.locator(".speaker .chosen")
    expect(speaker).to_have_text("Myself")
    table.demo.gm_api.patch(sheet, json={"owner": owner}).raise_for_status()
    expect(speaker).to_have_text("Odile Marsh")

    page.locator("#say-character").select_option(label="Myself")
    table.demo.gm_api.patch(sheet, json={"name": "Odile Fen"}).raise_for_status()
    expect(page.locator("#say-character")).to_contain_text("Odile Fen")
    expect(speaker).to_have_text("Myself")
