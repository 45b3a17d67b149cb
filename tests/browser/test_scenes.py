"""Running rooms from the Scenes page."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press


def furnish(demo, campaign):
    def do(api, action, **body):
        return api.post(f"{campaign}actions/{action}/", json=body).raise_for_status().json()

    def character(api, name, kind="maid"):
        return api.post(f"{campaign}characters/", json={"kind": kind, "name": name}).json()["id"]

    gm, player = demo.gm_api, demo.player_api
    odile, hana = character(player, "Odile Marsh"), character(player, "Hana Ito")
    cook, master = character(gm, "Mrs Pell", "npc"), character(gm, "Lord Ashby", "npc")
    rooms = [
        ("Breakfast", [odile, hana, master], gm, master, "That will be all, I think."),
        ("The rose garden", [hana, master], player, hana, "*She hides the shears.* “My lord?”"),
        ("The kitchen", [odile, cook], gm, cook, "“Who has had the good ladle?” " * 6),
    ]
    for name, characters, api, speaker, text in rooms:
        scene = do(gm, "start-scene", name=name, characters=characters)["scene"]
        do(api, "post", scene=scene, character=speaker, text=text)
        gm.patch(f"{campaign}scenes/{scene}/", json={"closed": name == "Breakfast"})
    opening = "Something is ticking under the dust sheets."
    do(gm, "start-scene", name="The attic", description=opening, hidden=True, characters=[hana])


def thread(page, name):
    return page.locator(".thread").filter(has=page.get_by_role("link", name=name))


def test_the_gm_runs_rooms_and_a_player_takes_her_turn(demo, tmp_path):
    campaign = demo.campaign()
    furnish(demo, campaign)
    gm = live(demo.sign_in("the GM", f"{campaign}scenes/"))
    player = live(demo.sign_in("a player", f"{campaign}scenes/", phone=True))
    expect(thread(player, "The kitchen")).to_contain_text("Your turn")
    expect(thread(player, "The attic")).to_have_count(0)

    press(gm, "Start a scene")
    dialog(gm).get_by_label("Name").fill("The wine cellar")
    dialog(gm).get_by_label("Odile Marsh").check()
    dialog(gm).get_by_label("Private").check()
    look(gm, "scenes-start")
    press(dialog(gm), "Start")
    expect(thread(player, "The wine cellar")).to_contain_text("Only you and the GM")
    expect(thread(gm, "The wine cellar")).to_be_visible()
    look(gm, "scenes-gm")
    look(player, "scenes-player")

    press(thread(gm, "The attic"), "Open the scene")
    expect(thread(player, "The attic")).to_contain_text("Something is ticking")
    press(gm, "Manage The rose garden")
    expect(dialog(gm)).to_contain_text("Bring Hana Ito")
    look(gm, "scenes-manage")
    press(dialog(gm), "Edit")
    dialog(gm).get_by_label("Mrs Pell").check()
    press(dialog(gm), "Save")
    expect(thread(player, "The rose garden")).to_contain_text("Mrs Pell")

    press(gm, "Manage The kitchen")
    press(dialog(gm), "Edit")
    Image.radial_gradient("L").convert("RGB").save(tmp_path / "range.png")
    dialog(gm).locator("[type=file]").set_input_files(tmp_path / "range.png")
    expect(dialog(gm).locator("img")).to_be_visible()
    look(gm, "scenes-edit")
    press(dialog(gm), "Save")
    expect(thread(player, "The kitchen").locator(".thread-banner img")).to_be_visible()

    garden = thread(player, "The rose garden")
    scene = garden.get_attribute("id").removeprefix("scene-")
    demo.gm_api.post(f"{campaign}actions/post/", json={"text": "It rains.", "scene": scene})
    expect(garden).to_contain_text("It rains.")
    look(player, "scenes-banner")
    press(garden, "Dismiss")
    expect(garden).not_to_contain_text("Your turn")

    player.goto(demo.server.url)
    look(player, "scenes-home")
    player.locator(".owed li").filter(has_text="The kitchen").get_by_role("link").click()
    expect(player.get_by_role("heading", name="The kitchen")).to_be_visible()


def test_what_becomes_hers_to_read_reaches_her_open_page(demo):
    campaign, gm = demo.campaign(), demo.gm_api

    def do(action, **body):
        return gm.post(f"{campaign}actions/{action}/", json=body).raise_for_status().json()

    maid = {"kind": "maid", "name": "Odile"}
    odile = demo.player_api.post(f"{campaign}characters/", json=maid).json()["id"]
    garden = do("start-scene", name="Garden")["scene"]
    cellar = do("start-scene", name="Cellar", private=True)["scene"]
    moved, _stays = (do("post", scene=cellar, text=text)["seq"] for text in ("A drip.", "A rat."))
    log = live(demo.sign_in("a player", campaign)).locator("#log")

    do("move-post", entry=moved, scene=garden, widen=True)
    expect(log).to_contain_text("A drip.")
    gm.patch(f"{campaign}scenes/{cellar}/", json={"characters": [odile]})
    opened = do("open-past", scene=cellar)
    expect(log).to_contain_text("A rat.")
    do("undo", entry=opened["seq"])
    expect(log).not_to_contain_text("A rat.")
