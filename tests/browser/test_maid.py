import re

import pytest
from playwright.sync_api import expect

from tests.browser.gm import answer, find
from tests.browser.helpers import dialog, live, look, press
from tests.browser.sheets import open_tab
from tests.factories import PASSWORD


def type_dice(page, faces):
    dialog(page).get_by_text("More options").click()
    dialog(page).get_by_label("Real dice").fill(faces)


def finish(page, button, outcome):
    press(dialog(page), button)
    expect(dialog(page).locator(".outcome")).to_contain_text(outcome)
    press(dialog(page), "Done")


def send(page, button, toast):
    press(dialog(page), button)
    expect(page.locator("#toast")).to_contain_text(toast)


def pick(scope, attribute):
    scope.get_by_role("radio", name=re.compile(f"^{attribute}")).check()


def hire(api, campaign, name, kind="maid", **values):
    made = api.post(f"{campaign}characters/", json={"kind": kind, "name": name, **values})
    return f"/characters/{made.raise_for_status().json()['id']}/"


@pytest.fixture
def join(demo):
    """A second player, who comes in by invite and is handed a sheet."""

    def join(campaign, sheet, name):
        invite = demo.gm_api.post(f"{campaign}invites/", json={"role": "player"}).json()
        page = demo.visitor()
        page.goto(invite["url"])
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Choose a password").fill(PASSWORD)
        press(page, "Make my account and join")
        expect(page.get_by_role("link", name="Cast", exact=True)).to_be_visible()
        members = demo.gm_api.get(f"{campaign}members/").json()["results"]
        demo.gm_api.patch(sheet, json={"owner": members[-1]["id"]}).raise_for_status()
        page.goto(demo.server.url + sheet)
        return live(page)

    return join


def test_an_evening_at_the_mansion(demo, join):
    campaign = demo.campaign(typed_dice=True, minute_seconds=None)
    levels = {"skill": 3, "athletics": 3, "will": 1}
    story = {"explosion": "Irons everything in reach", "favor": 5}
    hers = hire(demo.player_api, campaign, "Odile", attributes=levels, **story)
    theirs = hire(demo.gm_api, campaign, "Bryony", attributes={"luck": 2, "will": 2}, favor=9)
    hire(demo.gm_api, campaign, "Cook", "npc", attributes={"skill": 6, "will": 3}, revealed=True)
    hire(demo.gm_api, campaign, "Ambrose", "master", power_sources=[{"name": "Old money"}])
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    odile, bryony = live(demo.sign_in("a player", hers, phone=True)), join(campaign, theirs, "wren")

    # Two maids against the cook.
    gm.get_by_label("Select Cook").check()
    press(gm, "Contest")
    cook, maids = (dialog(gm).get_by_role("group", name=f"Side {n}") for n in (1, 2))
    pick(cook, "Skill")
    maids.get_by_label("Who").select_option(label="Odile")
    press(maids, "Add an ally")
    maids.get_by_label("Who").nth(1).select_option(label="Bryony")
    expect(maids.get_by_text("Its player picks")).to_have_count(2)
    look(gm, "maid-contest")
    type_dice(gm, "6")
    send(gm, "Begin", "Waiting for 2 answers")

    press(bryony, "Answer")
    pick(dialog(bryony), "Luck")
    type_dice(bryony, "3")
    finish(bryony, "Answer", "Waiting for Odile")

    press(odile, "Answer")
    expect(dialog(odile).get_by_role("heading")).to_be_in_viewport()
    pick(dialog(odile), "Skill")
    dialog(odile).get_by_label("Boost the die").fill("1")
    expect(dialog(odile).locator(".odds")).to_contain_text("(d6 + 1 boost) × 3")
    expect(dialog(odile).locator(".odds")).to_contain_text("Losing would give Odile 4 to 12 Stress")
    look(odile, "maid-answer")
    type_dice(odile, "6 2")
    press(dialog(odile), "Answer")
    expect(dialog(odile).locator(".total")).to_have_text("36 : 15")
    expect(dialog(odile)).to_contain_text("One takes it all: Odile 12, Bryony 18")
    look(odile, "maid-lost")

    # She takes it, explodes, and buys her way out of debt.
    press(dialog(odile), "Odile takes 12 Stress")
    expect(odile.locator(".explosion")).to_contain_text("Irons everything in reach")
    expect(gm.locator(".person", has_text="Odile")).to_contain_text("In debt")
    look(odile, "maid-exploding")
    press(odile.locator("main .prompt"), "Lower an attribute")
    pick(dialog(odile), "Athletics")
    look(odile, "maid-lower")
    press(dialog(odile), "Lower it")
    expect(odile.get_by_label("Favor", exact=True)).to_have_value("19")

    find(gm, "Let a few minutes pass")
    press(dialog(gm), "Let time pass")
    expect(odile.locator(".explosion")).to_contain_text("7 game minutes")
    press(odile, "Calm down")
    press(dialog(odile), "Calm down")
    expect(odile.locator(".explosion")).to_have_count(0)

    # An event, an award, and the Master's last word.
    press(bryony, "Cause an event")
    type_dice(bryony, "2 1")
    finish(bryony, "Roll", "Favor 9 → 7")
    answer(gm, "Play it")
    expect(gm.locator(".prompt")).to_have_count(0)

    gm.get_by_label("Select Bryony").check()
    press(gm, "Award")
    pick(dialog(gm), "A rescue")
    type_dice(gm, "6 6 6")
    send(gm, "Award", "Bryony gains 18 Favor")
    expect(gm.locator(".feed .shares")).to_contain_text("Favor 7 → 25")
    gm.get_by_role("link", name="Favor", exact=True).click()
    live(gm)
    expect(gm.locator(".favor-standing .first")).to_have_text(re.compile(r"1\s+Bryony\s+25"))
    expect(gm.locator(".favor-standing polyline")).to_have_count(2)

    press(gm, "Session Order", exact=False)
    dialog(gm).get_by_label("The order").fill("Tea, on the roof, at once.")
    press(dialog(gm), "Give the order")
    expect(gm.locator(".notice")).to_contain_text("a Master in name only")
    look(gm, "maid-evening")
    bryony.get_by_role("link", name="Table", exact=True).click()
    expect(bryony.locator(".decree")).to_contain_text("Tea, on the roof, at once.")


def test_an_explosion_counts_down_to_its_end_with_no_reload(demo):
    campaign = demo.campaign(minute_seconds=1)
    sheet = hire(demo.player_api, campaign, "Odile")
    page = live(demo.sign_in("a player", sheet))
    press(page, "Take Stress")
    dialog(page).get_by_label("How much").fill("5")
    press(dialog(page), "Take it")
    expect(page.locator(".explosion [role=timer]")).to_have_text(re.compile(r"^0:0\d$"))
    expect(page.locator(".explosion")).to_have_count(0)
    expect(page.get_by_label("Stress", exact=True)).to_have_value("0")


def test_items_and_romance_from_the_sheet(demo):
    campaign = demo.campaign(typed_dice=True, romance=True)
    sheet = hire(demo.player_api, campaign, "Odile", attributes={"affection": 2, "will": 2})
    his = hire(demo.gm_api, campaign, "Ambrose", "master", attributes={"will": 2}, romance=True)
    gm = live(demo.sign_in("the GM", his))
    page = live(demo.sign_in("a player", sheet, phone=True))

    press(open_tab(page, "Items"), "Edit Items")
    press(dialog(page), "Add Items")
    dialog(page).get_by_label("Name").fill("Scones")
    dialog(page).get_by_label("Adds to").select_option("die")
    dialog(page).get_by_label("Amount").fill("2")
    press(dialog(page), "Save")
    open_tab(page, "Story").get_by_label("Open to romance").check()

    press(page, "Try to win a heart")
    seducer, target = (
        dialog(page).get_by_role("group", name=n) for n in ("The seducer", "The target")
    )
    target.get_by_label("Who").select_option(label="Ambrose")
    pick(seducer, "Affection")
    seducer.get_by_label("Scones").check()
    expect(dialog(page).locator(".odds")).to_contain_text("(d6 + 2 Scones) × 2")
    look(page, "maid-seduce")
    type_dice(page, "4")
    finish(page, "Try", "Waiting for an answer and the GM's yes")

    press(gm, "Answer")
    pick(dialog(gm), "Will")
    type_dice(gm, "5")
    finish(gm, "Answer", "Waiting for the GM's yes")
    gm.get_by_role("link", name="Dashboard").click()
    answer(gm, "Allow")
    expect(page.get_by_text("Has won the heart of Ambrose")).to_be_visible()
    look(page, "maid-bond")

    press(open_tab(page, "Items"), "Give or lend")
    dialog(page).get_by_label("Give it to").select_option(label="Ambrose")
    dialog(page).get_by_label("Only as a loan").check()
    press(dialog(page), "Do it")
    gm.goto(demo.server.url + his)
    expect(open_tab(gm, "Items").get_by_text("Lent by Odile")).to_be_visible()
