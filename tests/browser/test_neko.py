from playwright.sync_api import expect

from tests.browser.gm import answer
from tests.browser.helpers import dialog, live, look, press


def test_build_a_hero_roll_turn_desperate_and_pay_for_it(demo):
    campaign = demo.campaign("neko", typed_dice=True)
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    player = demo.sign_in("a player", f"{campaign}cast/", phone=True)

    press(player, "New hero")
    builder, left = dialog(player), player.locator("#dice-left")
    builder.get_by_label("Name").first.fill("Noor")
    expect(left).to_contain_text("Dice left 6")
    builder.get_by_role("radiogroup", name="Weird").get_by_label("5").check()
    expect(left).to_contain_text("Dice left 2")
    builder.locator("[name='skills.0.key']").fill("Witchcraft")
    builder.locator("[name='skills.0.value']").fill("3")
    expect(left).to_contain_text("Skill dice left 0")
    press(builder, "Create")
    expect(builder.get_by_role("alert").first).to_contain_text("12 dice, and need 14: 2 under")
    builder.get_by_role("radiogroup", name="Hmm").get_by_label("3").check()
    expect(left).to_contain_text("Dice left 0")
    look(player, "neko-builder")
    press(builder, "Create")

    press(player, "Roll Yes!")
    odds = dialog(player).locator("#odds")
    expect(odds).to_contain_text("19/27")
    expect(odds).to_contain_text("87.5%")
    dialog(player).get_by_label("Skill").select_option("Witchcraft")
    expect(odds).to_contain_text("665/729")
    look(player, "neko-roll")
    dialog(player).get_by_text("More options").click()
    dialog(player).get_by_label("Real dice").fill("4 4 3 2 1 1")
    press(dialog(player), "Roll")
    expect(dialog(player)).to_contain_text("0 successes, so it fails")
    expect(dialog(player).locator(".die.near")).to_have_count(2)
    look(player, "neko-outcome")
    press(dialog(player), "Turn desperate")
    expect(dialog(player)).to_contain_text("2 successes, so it works")
    expect(dialog(player).locator(".die.hit")).to_have_count(2)
    press(player, "Done")

    answer(gm, "Record it")
    dialog(gm).get_by_label("What happens").fill("Every cat in town now knows your name.")
    press(dialog(gm), "Record it")
    expect(gm.locator(".prompt")).to_have_count(0)
    expect(player.locator(".feed")).to_contain_text("Every cat in town now knows your name.")


def test_the_builder_fills_a_legal_sheet_at_random(demo):
    player = demo.sign_in("a player", f"{demo.campaign('neko')}cast/")
    press(player, "New hero")
    dialog(player).get_by_label("Name").first.fill("Teo")
    press(player, "Fill it at random")
    expect(player.locator("#dice-left")).to_contain_text("Dice left 0 · Skill dice left 0")
    press(player, "Create")
    expect(player.get_by_role("heading", name="Teo")).to_be_attached()


def test_the_gm_sees_everyones_chances_while_choosing_a_target(demo):
    gm = demo.sign_in("the GM", f"{demo.ready_made('neko')}dashboard/")
    gm.get_by_label("Select Noor Hallam").check()
    gm.get_by_label("Select Teo Brandt").check()
    press(gm, "Ask for a roll")
    dialog(gm).get_by_role("radio", name="Yes!").check()
    chances = dialog(gm).locator(".everyone dd")
    expect(chances).to_have_text(["55.6%", "80.2%"])
    dialog(gm).get_by_label("Successes needed").fill("2")
    expect(chances).to_have_text(["11.1%", "40.7%"])
    look(gm, "ask")


def test_the_main_attribute_takes_its_dice_along(demo):
    player = demo.sign_in("a player", f"{demo.campaign('neko')}cast/")
    press(player, "New hero")
    dialog(player).get_by_label("Name").first.fill("Teo")
    player.locator("#share-weird [value='3']").check()
    expect(player.locator("#dice-left")).to_contain_text("Dice left 4")
    for former, main in (("yes", "hmm"), ("hmm", "sigh")):
        dialog(player).get_by_label("Main attribute").select_option(main)
        for attribute, dice in ((former, "1"), (main, "3"), ("weird", "3")):
            expect(player.locator(f"#share-{attribute} :checked")).to_have_value(dice)
    press(player, "Create")
    expect(player.locator("#share-fault")).to_be_focused()
    expect(player.locator("#share-fault")).to_be_in_viewport()
    look(player, "neko-builder-refused")


def test_a_formidable_npc_filled_at_random_has_skills(demo):
    gm = demo.sign_in("the GM", f"{demo.campaign('neko')}cast/")
    press(gm, "New NPC")
    press(gm, "Fill it at random")
    expect(gm.locator("#dice-left")).to_have_text("Dice left 0")
    dialog(gm).get_by_label("Formidable").check()
    expect(gm.locator("#dice-left")).to_contain_text("Skill dice left 3")
    press(gm, "Fill it at random")
    expect(gm.locator("#dice-left")).to_contain_text("Dice left 0 · Skill dice left 0")
