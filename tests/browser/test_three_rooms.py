"""A GM and three players on phones play in three rooms at once. One phone is Firefox's too."""

import os
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import dialog, go_to, live, press
from tests.browser.phones import ChromiumPhone, firefox
from tests.factories import PASSWORD
from tests.server import eventually

BOX, POST = "#say-text", "#composer .primary"
STORY_SHARE = "document.getElementById('log').offsetHeight / innerHeight"
ROOMS = {"The kitchen": ["Odile"], "The garden": ["Hana"], "The cellar": ["Wren"]}


@pytest.fixture
def first_phone(request, visitor, tmp_path):
    if request.param == "chromium":
        yield ChromiumPhone(visitor(phone=True))
    else:
        with firefox(tmp_path) as phone:
            yield phone


def join(demo, campaign, phone, account, name):
    invite = demo.gm_api.post(f"{campaign}invites/", json={"role": "player"}).json()
    phone.go(f"{demo.server.url}/join/{invite['code']}/")
    phone.type("[name=username]", account)
    phone.type("[type=password]", PASSWORD)
    phone.tap("main form .primary")
    phone.sees(".places")
    members = demo.gm_api.get(f"{campaign}members/").json()["results"]
    owner = next(each["id"] for each in members if each["username"] == account)
    sheet = {"kind": "maid", "name": name, "owner": owner, "attributes": {"skill": 3}}
    return demo.gm_api.post(f"{campaign}characters/", json=sheet).raise_for_status().json()["id"]


def open_room(phone, name):
    """The Table tab leads to where her character is."""
    phone.tap(".places > [href*='?scene=']")
    phone.sees("#table-top h1", name)
    phone.sees("body[data-live]")


def post(phone):
    phone.tap(POST)
    eventually(lambda: phone.ask("document.getElementById('say-text').value") == "")


@pytest.mark.parametrize("first_phone", ["chromium", "firefox"], indirect=True)
def test_everything_lands_in_the_right_room_for_the_right_readers(
    demo, first_phone, tmp_path, request
):
    campaign, browser = demo.campaign(), request.node.callspec.id
    odile, hana, wren = first_phone, *(ChromiumPhone(demo.visitor(phone=True)) for _ in "ab")
    phones = {"Odile": odile, "Hana": hana, "Wren": wren}
    cast = {n: join(demo, campaign, p, f"{browser}-{n.lower()}", n) for n, p in phones.items()}

    gm = live(demo.sign_in("the GM", campaign))
    for room, (name,) in ROOMS.items():
        press(gm, "Start a scene")
        dialog(gm).get_by_label("Name").fill(room)
        dialog(gm).get_by_label(name).check()
        dialog(gm).get_by_label("Private").set_checked(room == "The cellar")
        press(dialog(gm), "Start")
        expect(dialog(gm)).to_have_count(0)
        open_room(phones[name], room)
    wren.sees(".readers", "Only you and the GM")

    # The GM was taken into the private room, so that the next post would not land in the open.
    expect(gm.locator("#table-top summary h1")).to_have_text("The cellar")
    gm.locator("#table-top summary").click()
    gm.get_by_role("link", name="All scenes").click()
    expect(gm.locator("#table-top summary h1")).to_have_text("All scenes")
    live(gm)

    # A picture and a mention, in the kitchen.
    Image.radial_gradient("L").resize((640, 320)).save(tmp_path / "The range.png")
    odile.type(BOX, "“Come and look at this,” she calls to @Ha")
    odile.tap("#suggestions li")
    odile.attach("#say-picture", tmp_path / "The range.png")
    eventually(lambda: "picture:" in odile.ask("document.getElementById('say-text').value"))
    post(odile)
    odile.sees("#log .mention", "Hana")
    eventually(lambda: odile.ask("document.querySelector('#log .prose img').naturalWidth"))

    # A picture of its own, in private. And a post in the garden.
    wren.type(BOX, "The third barrel is hollow.")
    wren.attach("#say-picture", tmp_path / "The range.png")
    eventually(lambda: "picture:" in wren.ask("document.getElementById('say-text').value"))
    post(wren)
    hana.type(BOX, "The roses need cutting.")
    post(hana)

    # The GM sees all three, labelled, and answers one.
    entries = gm.locator("#log .entry", has=gm.locator(".portrait"))
    expect(entries.locator(".in-scene")).to_have_text(["The kitchen", "The cellar", "The garden"])
    entries.first.get_by_role("button", name="Options").click()
    press(gm, "Reply")
    gm.keyboard.type("Smoke pours from the range.")
    press(gm, "Post")

    # She replies with a check in her post, and then rolls without leaving the story.
    odile.sees("#log .entry", "Smoke pours")
    odile.tap("#log .entry:last-child .options")
    odile.tap("[data-reply-to]")
    odile.type(BOX, "She grabs the bellows.")
    odile.tap("[data-check]")
    odile.sees("#suggestions li", "Skill")
    odile.tap("#suggestions li:nth-child(3)")
    post(odile)
    odile.sees("#log .entry:last-child .in-reply", "Smoke pours")
    odile.sees("#log .entry:last-child .workings", "Skill")
    for attribute in ("luck", "will"):
        asked = {"action": "maid/check", "params": {"attribute": attribute}}
        asked["characters"] = [cast["Odile"]]
        demo.gm_api.post(f"{campaign}actions/request-roll/", json=asked).raise_for_status()
    odile.sees("#waiting .count", "2")
    open_room(odile, "The kitchen")
    assert odile.ask("innerWidth") == 390
    assert odile.ask(STORY_SHARE) >= 0.65
    if folder := os.environ.get("SCREENSHOTS"):
        odile.photograph(Path(folder) / f"three-rooms-{browser}.png")
    odile.tap(".waiting > .primary")
    odile.sees("dialog .outcome", "Luck")
    odile.tap("dialog .end button")

    scenes = demo.gm_api.get(f"{campaign}scenes/").json()["results"]
    names = {each["id"]: each["name"] for each in scenes}
    log = demo.gm_api.get(f"{campaign}log/").json()["results"]
    told = [each for each in log if each["action"] in ("post", "maid/check")]
    assert [(names[each["scene"]], each["audience"], each["reply_to"]) for each in told] == [
        ("The kitchen", "everyone", None),
        ("The cellar", "gm", None),
        ("The garden", "everyone", None),
        ("The kitchen", "everyone", told[0]["seq"]),
        ("The kitchen", "everyone", told[3]["seq"]),
        ("The kitchen", "everyone", None),
    ]

    assert "Come and look" not in hana.page.locator("#log").text_content()
    hana.go(demo.server.url)
    hana.sees(".owed li", "Odile mentions you in The kitchen.")
    private_picture = wren.page.locator("#log .prose img").get_attribute("src")
    assert hana.page.request.get(demo.server.url + private_picture).status == 404
    for outsider in (hana, odile):
        for route in ("", "scenes/"):
            outsider.go(demo.server.url + campaign + route)
            outsider.sees("main", "The garden")
            shown = outsider.ask("document.documentElement.outerHTML")
            assert "The cellar" not in shown
            assert "barrel" not in shown
    go_to(gm, "Scenes")
    expect(gm.locator("main")).to_contain_text("The third barrel is hollow.")
