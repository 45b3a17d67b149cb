import re

from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press, waiting
from tests.factories import PASSWORD


def tick(page, name):
    dialog(page).get_by_role("checkbox", name=name).check()


def declare(page, die=None):
    if die:
        dialog(page).get_by_text("More options").click()
        dialog(page).get_by_label("Real dice").fill(str(die))
    press(dialog(page), "Declare")
    if die:
        press(dialog(page), "Done")
    expect(dialog(page)).to_be_hidden()


def attack(page, target, die, button="Attack"):
    press(page.locator(".d20-battle"), button)
    dialog(page).get_by_role("radio", name=target).check()
    declare(page, die)


def end_round(gm, number):
    expect(gm.locator(".d20-battle")).to_contain_text("Everyone has acted.")
    press(gm, f"End round {number}")
    expect(dialog(gm)).to_contain_text(f"Round {number} ends")
    press(dialog(gm), "Done")
    expect(gm.locator(".d20-last")).to_contain_text(f"How round {number} ended")


def test_two_players_and_a_gm_fight_three_rounds_and_rest(demo):
    path = demo.campaign("d20", typed_dice=True)
    url = demo.server.url + path
    axe = {"name": "Axe", "kind": "weapon", "hit": 1, "equipped": True}
    for api, sheet in [
        (demo.player_api, {"kind": "adventurer", "name": "Ann", "items": [axe]}),
        (demo.gm_api, {"kind": "npc", "name": "Ogre", "max_hp": 3, "revealed": True}),
    ]:
        api.post(f"{path}characters/", json=sheet).raise_for_status()

    bo = demo.visitor(phone=True)
    bo.goto(demo.gm_api.post(f"{path}invites/", json={"role": "player"}).json()["url"])
    bo.get_by_label("Your name").fill("second-player")
    bo.get_by_label("Choose a password").fill(PASSWORD)
    press(bo, "Make my account and join")
    expect(bo.get_by_role("heading", name="Who will you be?")).to_be_visible()
    press(bo, "New adventurer")
    dialog(bo).get_by_label("Name").fill("Bo")
    dialog(bo).get_by_label("Combat").fill("2")
    look(bo, "d20-new-adventurer")
    press(bo, "Create")
    expect(bo.get_by_role("button", name="Roll Combat")).to_be_visible()
    bo.goto(f"{url}pages/battle/")
    ann = demo.sign_in("a player", f"{path}pages/battle/", phone=True)
    live(ann), live(bo)

    gm = demo.sign_in("the GM", f"{path}pages/party/")
    press(gm, "New party")
    dialog(gm).get_by_label("Name").fill("The Band")
    press(dialog(gm), "Create")
    expect(gm.get_by_role("button", name="Long rest")).to_be_visible()
    gm.goto(f"{url}pages/battle/")
    press(live(gm), "Start a battle")
    dialog(gm).get_by_role("checkbox", name="Ogre").last.check()
    for index, name in enumerate(("Gate", "Yard")):
        press(dialog(gm), "Add Areas")
        dialog(gm).locator(f"[name='areas.{index}.name']").fill(name)
    tick(gm, "Gate")
    dialog(gm).get_by_role("combobox", name="Ogre").select_option("Yard")
    look(gm, "d20-start-battle")
    press(dialog(gm), "Start")
    expect(gm.locator("body")).to_contain_text("Next to Yard")

    # Round 1. Bo's attack misses, until Ann's Team Up brings a second die.
    for page in (ann, bo):
        press(page, "Move to Yard")
        declare(page)
    expect(bo.locator(".d20-turn")).to_contain_text("Gate → Yard")
    press(bo, "Attack")
    expect(dialog(bo).locator(".chance")).to_contain_text("65%")
    dialog(bo).get_by_text("Variations").click()
    tick(bo, "Quick")
    expect(dialog(bo).locator(".chance")).to_contain_text("60%")
    look(bo, "d20-attack")
    declare(bo, 3)
    bo.get_by_text("What you can't do now").click()
    expect(bo.locator(".d20-barred")).to_contain_text("Bo has used both actions")
    expect(ann.locator(".d20-turn")).to_contain_text("Gate → Yard")
    press(ann, "Team Up")
    declare(ann)
    attack(gm, "Ann", 20, "Attack (Ogre)")
    expect(gm.locator(".d20-turn")).to_contain_text("d20 (Team Up for Bo)")
    press(gm, "With rulings or real dice")
    dialog(gm).get_by_text("More options").click()
    dialog(gm).get_by_label("Real dice").fill("15")
    press(dialog(gm), "End the round")
    expect(dialog(gm)).to_contain_text("Bo hits Ogre (rolled 16 against 10, quick): −1 Hp.")
    press(dialog(gm), "Done")
    expect(ann.locator(".d20-turn")).to_contain_text("3 / 5")

    # Round 2. The GM overrules a line.
    expect(bo.locator(".d20-last")).to_contain_text("How round 1 ended")
    attack(ann, "Ogre", 12)
    press(bo, "Guard")
    declare(bo)
    attack(gm, "Bo", 11, "Attack (Ogre)")
    press(gm, re.compile(r"Change \(Ogre hits Bo"))
    dialog(gm).get_by_label("Affliction").select_option("Bleed")
    expect(dialog(gm).locator(".d20-lines")).to_contain_text("−1 Hp and Bleed. (GM's ruling)")
    look(gm, "d20-overrule")
    press(dialog(gm), "End the round")
    press(dialog(gm), "Done")
    expect(bo.locator(".d20-turn")).to_contain_text("Bleed")

    # Round 3. The ogre falls, but its blow lands all the same.
    attack(gm, "Ann", 14, "Attack (Ogre)")
    press(bo, "Save against Bleed")
    declare(bo, 2)
    expect(bo.locator(".d20-turn")).to_contain_text("Saves against Bleed, rolling 2")
    press(bo, "That's all for this round")
    attack(ann, "Ogre", 9)
    end_round(gm, 3)
    expect(ann.locator(".d20-last .d20-lines")).to_contain_text("Ogre is down")
    expect(ann.locator(".d20-turn")).to_contain_text("2 / 5")

    press(gm, "End the battle")
    expect(bo.locator("main").get_by_text("The battle is over")).to_be_visible()
    for page in (bo, gm):
        page.goto(f"{url}pages/party/")
    expect(live(bo).locator(".person", has_text="Ann")).to_contain_text("2 / 5")
    press(gm, "Long rest")
    expect(bo.get_by_text("Day 2", exact=True)).to_be_visible()
    expect(bo.locator(".person", has_text="Ann").locator(".meter").first).to_contain_text("5 / 5")
    look(bo, "d20-camp")


def test_a_players_view_of_the_demos_battle(demo):
    player = demo.sign_in("a player", demo.ready_made("d20") + "pages/battle/")
    expect(player.get_by_text("Yet to act: Bandit 3, Maren Holt.")).to_be_visible()
    player.get_by_text("What you can't do now").click()
    look(player, "d20-battle-player")

    player.goto(demo.server.url + demo.ready_made("d20"))
    press(waiting(player), "Something else")
    dialog(player).get_by_role("radio", name="Guard").check()
    expect(dialog(player).get_by_role("radio", name="Yourself")).to_be_checked()
    expect(dialog(player)).to_contain_text("Toughness is 13 + 3 guard")


def test_the_gm_prepares_a_battle_mends_its_map_and_opens_it(demo):
    path = demo.campaign("d20")
    ann = demo.player_api.post(f"{path}characters/", json={"kind": "adventurer", "name": "Ann"})
    ogre = demo.gm_api.post(f"{path}characters/", json={"kind": "npc", "name": "Ogre"})
    sides = [{"name": n, "characters": [s.json()["id"]]} for n, s in (("Us", ann), ("Them", ogre))]
    areas = [{"name": "Gate"}, {"name": "Yard"}]
    body = {"sides": sides, "areas": areas, "ambush": "Us", "hidden": True}
    demo.gm_api.post(f"{path}actions/d20/start-battle/", json=body).raise_for_status()
    player = live(demo.sign_in("a player", f"{path}pages/battle/", phone=True))
    expect(player.get_by_text("All is quiet.")).to_be_visible()

    gm = live(demo.sign_in("the GM", f"{path}pages/battle/"))
    expect(gm.get_by_text("No way leads from Gate to Yard.")).to_be_visible()
    look(gm, "d20-hidden-battle")
    press(gm, "Edit the areas")
    tick(gm, "Gate")
    press(dialog(gm), "Save")
    expect(gm.locator(".d20-field")).to_contain_text("Next to Yard")
    press(gm, "Open the battle")

    press(player, "Sneak attack")
    expect(dialog(player).get_by_role("checkbox", name="Sneak attack")).to_be_checked()
    look(player, "d20-sneak-attack")
    press(dialog(player), "Declare")
    expect(dialog(player)).to_contain_text("Ann attacks Ogre (from hiding)")
