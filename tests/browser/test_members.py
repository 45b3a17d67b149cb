import pytest
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def campaign(demo):
    return demo.campaign()


@pytest.fixture
def member(demo, campaign):
    return f"{campaign}members/{demo.player_api.get('me/').json()['id']}/"


def test_a_change_of_role_reaches_streaming_polling_and_hidden_tabs(demo, campaign, member):
    demo.gm_api.patch(member, json={"role": "gm"})
    demo.gm_api.post(f"{campaign}actions/post/", json={"text": "A spy!", "audience": "gm"})
    tabs = [live(demo.sign_in("a player", campaign))]
    for _ in range(4):  # Only the last three keep a stream.
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(demo.server.url + campaign)
        expect(live(tabs[-1]).locator("#log")).to_contain_text("A spy!")
    tabs[0].get_by_label("Your post").fill("Half a thought")
    tabs[1].evaluate(SET_HIDDEN, True)

    demo.gm_api.patch(member, json={"role": "player"})
    expect(tabs[4].get_by_role("link", name="Dashboard")).to_have_count(0)
    tabs[1].evaluate(SET_HIDDEN, False)
    for tab in tabs:
        expect(tab.locator("#log")).not_to_contain_text("A spy!")
    expect(tabs[0].get_by_label("Your post")).to_have_value("Half a thought")


def test_removing_a_member_closes_their_page_and_offers_to_revoke_invites(demo, campaign):
    player = live(demo.sign_in("a player", f"{campaign}rules/"))
    gm = live(demo.sign_in("the GM", f"{campaign}members/", phone=True))
    expect(gm.locator(".invite")).to_have_count(1)
    press(gm, "Remove", exact=False)
    expect(dialog(gm).get_by_label("Revoke the open invite too")).to_be_checked()
    look(gm, "removing-a-member")
    press(dialog(gm), "Remove")
    expect(gm.locator(".invite")).to_have_count(0)
    expect(player.get_by_text("There is no such campaign")).to_be_visible()


def test_what_cannot_be_undone_asks_first(demo, campaign, member):
    demo.gm_api.post(f"{campaign}public-links/", json={"on": True})
    page, asked = demo.sign_in("the GM").context.new_page(), []
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    page.goto(f"{demo.server.url}{campaign}members/")
    press(page, "Revoke")
    role = page.get_by_label("Role", exact=True).last
    role.select_option("gm")
    expect(role).to_have_value("player")
    page.goto(f"{demo.server.url}{campaign}settings/")
    press(page, "Turn public links off")

    assert [question.split()[0] for question in asked] == ["Revoke", "Make", "Turn"]
    assert len(demo.gm_api.get(f"{campaign}invites/").json()["results"]) == 1
    assert demo.gm_api.get(member).json()["role"] == "player"
    assert demo.gm_api.get(f"{campaign}public-links/").json() == {"on": True}


def test_home_shows_a_deadline_in_the_readers_zone(demo, campaign):
    maid = demo.player_api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"})
    ask = {"characters": [maid.json()["id"]], "action": "roll", "params": {"expression": "d6"}}
    demo.gm_api.post(f"{campaign}actions/request-roll/", json=ask | {"due": "2099-03-01T20:30:00Z"})
    page = demo.sign_in("a player")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    page.reload()
    card = page.locator(".campaign", has=page.locator(f"h2 a[href='{campaign}']"))
    expect(card.locator(".due")).to_contain_text("Due Mar 2, 2099, 5:30")
