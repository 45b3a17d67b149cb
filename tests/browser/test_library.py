from playwright.sync_api import expect

from tests.browser.helpers import dialog, go_to, live, look, press, waiting
from tests.browser.sheets import open_tab


def add_effect(form, to, do):
    press(form, f"Add {to}")
    row = form.get_by_role("group", name=to, exact=True).locator(".row").last
    row.get_by_role("radio", name=do).check()
    return row


def loses(row, amount):
    row.get_by_label("Which").select_option(label="Hp")
    row.get_by_label("Up or down").select_option(label="Loses")
    row.get_by_label("Amount").fill(amount)


def write_poisoned(gm):
    gm.get_by_role("link", name="Afflictions").click()
    press(gm, "New affliction")
    form = dialog(gm)
    form.get_by_label("Name", exact=True).fill("Poisoned")
    loses(add_effect(form, "At the end of each round", "Change a number"), "1")
    expect(form.locator(".read-back")).to_contain_text("Each round: the afflicted loses 1 Hp.")
    press(form, "Try it")
    expect(form.locator(".tried")).to_contain_text("−1 Hp")
    look(gm, "library-affliction")
    press(form, "Save")
    expect(gm.locator(".library")).to_contain_text("Poisoned")


def write_miasma(gm):
    gm.get_by_role("link", name="Abilities").click()
    press(gm, "New ability")
    form = dialog(gm)
    form.get_by_label("Name", exact=True).fill("Miasma")
    form.get_by_label("Mp cost").fill("2")
    form.get_by_label("Strikes an area").check()
    form.get_by_label("Rolled with").select_option(label="Knowledge")
    form.get_by_label("Against").select_option(label="Toughness")
    add_effect(form, "Effects", "Afflict").get_by_label("Which").select_option("Poisoned")
    expect(form.locator(".read-back")).to_contain_text("The target gets Poisoned.")
    look(gm, "library-ability")
    press(form, "Save")
    expect(gm.locator(".library")).to_contain_text("Miasma")


def test_a_gm_writes_a_spell_a_player_casts_it_and_a_pack_carries_it_on(demo, tmp_path):
    path = demo.campaign("d20")
    ann = {"kind": "adventurer", "name": "Ann", "skills": {"knowledge": 4}}
    ann = demo.player_api.post(f"{path}characters/", json=ann).json()["id"]
    gm = demo.sign_in("the GM", path)
    go_to(gm, "Library")
    write_poisoned(live(gm))
    write_miasma(gm)
    look(gm, "library")

    phone = live(demo.sign_in("a player", f"/characters/{ann}/", phone=True))
    press(open_tab(phone, "Gear"), "Add from the library (Abilities)")
    dialog(phone).get_by_label("From the library").select_option(label="Miasma")
    press(dialog(phone), "Add it")
    expect(phone.locator(".mechanics")).to_contain_text("The target gets Poisoned.")
    look(phone, "library-sheet")

    rats = {"name": "Rats", "library": [{"source": "Granary Rat", "count": 3}]}
    sides = [{"name": "Us", "characters": [ann]}, rats]
    started = demo.gm_api.post(f"{path}actions/d20/start-battle/", json={"sides": sides}).json()
    live(phone.goto(demo.server.url + path) and phone)
    press(waiting(phone), "Miasma")  # Two taps: the prompt, and the spell.
    expect(dialog(phone).locator(".odds")).to_contain_text("Knowledge")
    look(phone, "library-cast")
    press(dialog(phone), "Declare")
    expect(dialog(phone)).to_contain_text("uses Miasma")

    cast = demo.gm_api.get(f"{path}log/?show=dice").json()["results"][-1]
    ending = {"battle": started["result"]["battle"]}
    ended = demo.gm_api.post(f"{path}actions/d20/end-round/", json=ending).json()
    hits = cast["rolls"][0]["total"] + 4 >= 9
    assert ended["text"].count("Poisoned") == (3 if hits else 0)

    gm.get_by_role("link", name="Packs").click()
    with gm.expect_download() as saving:
        press(gm, "Save the pack")
    saving.value.save_as(tmp_path / "mine.json")
    gm.goto(f"{demo.server.url}{demo.campaign('d20')}packs/")
    gm.get_by_label("From a file").set_input_files(tmp_path / "mine.json")
    expect(gm.locator("#pack-preview label")).to_have_text(["Miasma New", "Poisoned New"])
    look(gm, "packs-preview")
    press(gm, "Load what is ticked")
    expect(gm.locator(".library")).to_contain_text("The target gets Poisoned.")


def test_a_house_rule_is_previewed_and_reaches_an_open_rules_page(demo):
    path = demo.campaign("maid")
    gm, player = (live(demo.sign_in(who, f"{path}rules/")) for who in ("the GM", "a player"))
    press(gm, "Change the house rules")
    dialog(gm).get_by_label("Spirit for each Will").fill("8")
    dialog(gm).get_by_label("Why").fill("More explosions")
    expect(dialog(gm).locator(".odds")).to_contain_text("Spirit for each Will 10 → 8")
    look(gm, "house-rules")
    press(dialog(gm), "Change them")
    expect(player.locator("#changes")).to_contain_text("More explosions")
    expect(player.locator("mark").first).to_have_text("8 (the book has 10)")
