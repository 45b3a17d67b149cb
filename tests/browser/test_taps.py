"""The ten commonest actions, each in three taps or fewer. Typing is not counted."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import dialog, live

MOST_TAPS = 3


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(f"^{name}"))


def in_taps(*controls, typing=None):
    """`typing` is a box that already has the focus before the last tap, and its text."""
    assert len(controls) <= MOST_TAPS
    for control in controls[:-1]:
        control.click()
    if typing:
        expect(typing[0]).to_be_focused()
        typing[0].fill(typing[1])
    controls[-1].click()


def test_in_a_mansion(demo):
    campaign = demo.campaign()
    maid = {"kind": "maid", "name": "Odile", "attributes": {"skill": 2, "will": 3}}
    sheet = demo.player_api.post(f"{campaign}characters/", json=maid).json()["id"]
    gm = live(demo.sign_in("the GM", f"{campaign}dashboard/"))
    player = live(demo.sign_in("a player", campaign, phone=True))
    newest, odile = gm.locator(".feed .entry").first, gm.get_by_label("Select Odile")

    player.get_by_label("Your post").fill("Good morning.")
    in_taps(button(player, "Post"))
    expect(newest).to_contain_text("Good morning.")

    player.goto(f"{demo.server.url}/characters/{sheet}/")
    in_taps(button(player, "Roll Skill"), button(dialog(player), "Roll"), button(player, "Done"))
    expect(newest).to_contain_text("Odile, Skill")

    luck = dialog(gm).get_by_role("radio", name="Luck")
    in_taps(button(gm, "Ask for a roll"), luck, button(dialog(gm), "Ask"))
    in_taps(button(player.locator(".prompt"), "Roll"), button(player, "Done"))
    expect(newest).to_contain_text("Odile, Luck")

    in_taps(odile, button(gm, "Award"), dialog(gm).locator(".end > .primary"))
    expect(newest).to_contain_text("Favor")
    expect(odile).not_to_be_checked()

    amount = (dialog(gm).get_by_label("How much"), "4")
    in_taps(odile, button(gm, "Stress"), dialog(gm).locator(".end > .primary"), typing=amount)
    expect(player.get_by_label("Stress", exact=True)).to_have_value("4")

    in_taps(button(gm, "Undo my last"), button(dialog(gm), "Undo"))
    expect(player.get_by_label("Stress", exact=True)).to_have_value("0")

    in_taps(button(gm, "Random event"), button(dialog(gm), "Play it"))
    expect(gm.locator(".prompt")).to_have_count(0)
    expect(dialog(gm)).to_have_count(0)


def test_in_a_battle(demo):
    campaign = demo.campaign("d20")
    sides = [
        {"name": name, "characters": [api.post(f"{campaign}characters/", json=sheet).json()["id"]]}
        for name, api, sheet in (
            ("Us", demo.player_api, {"kind": "adventurer", "name": "Ann"}),
            ("Them", demo.gm_api, {"kind": "npc", "name": "Ogre"}),
        )
    ]
    demo.gm_api.post(f"{campaign}actions/d20/start-battle/", json={"sides": sides})
    gm = live(demo.sign_in("the GM", f"{campaign}pages/battle/"))
    player = live(demo.sign_in("a player", campaign, phone=True))

    line = player.locator("#waiting > summary")
    in_taps(line, button(player, "Attack"), button(dialog(player), "Declare"))
    expect(gm.locator(".d20-lines").first).to_contain_text("Ann")
    in_taps(button(gm, "End round 1"))
    expect(player.locator("#log")).to_contain_text("Round 1 ends")
