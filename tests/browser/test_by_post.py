import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press


def post(demo, campaign, text, **body):
    return demo.gm_api.post(f"{campaign}actions/post/", json={"text": text, **body}).json()["seq"]


def test_preview_post_edit_and_copy_from_a_phone(demo):
    campaign = demo.campaign("neko")
    gm = live(demo.sign_in("the GM", campaign))
    player = live(demo.sign_in("a player", campaign, phone=True))
    player.get_by_label("Your post").fill("I **leap** for the tram: [[2d6]]")
    post(demo, campaign, "The bell rings.")
    expect(player.locator("#log")).to_contain_text("The bell rings.")
    press(player, "Preview")
    expect(player.locator(".preview strong")).to_have_text("leap")
    press(player, "Post")
    mine = gm.locator("#log .entry", has=gm.locator(".die"))
    roll = mine.locator(".roll").inner_text()

    press(player, "Options for entry 4")
    look(player, "entry-options")
    press(player, "Edit the post")
    dialog(player).get_by_label("Text").fill("I stroll to the tram: [[2d6]]")
    press(dialog(player), "Save")
    expect(mine).to_contain_text("I stroll to the tram: [2d6 =")
    mine.get_by_text("What it said before").click()
    expect(mine.locator(".history strong")).to_be_visible()
    assert mine.locator(".roll").inner_text() == roll
    look(gm, "edited-post")

    press(player, "Options for entry 4")
    press(player, "Copy for a forum")
    expect(player.get_by_role("textbox", name="BBCode")).to_have_value(
        re.compile(r"\(#4, edited\)")
    )
    look(player, "copy")


def test_a_revealed_secret_takes_its_place_and_the_pause_card_reaches_everyone(demo):
    campaign = demo.campaign("neko")
    secret = post(demo, campaign, "The cat did it.", audience="gm")
    post(demo, campaign, "Who did it?")
    gm, player = (live(demo.sign_in(who, campaign)) for who in ("the GM", "a player"))
    press(gm, f"Options for entry {secret}")
    press(gm, "Reveal to everyone")
    expect(player.locator("#log .prose")).to_have_text(["The cat did it.", "Who did it?"])

    press(player, "Pause card")
    expect(gm.locator(".pause-card")).to_be_visible()
    look(gm, "pause")
    press(gm.locator(".pause-card"), "Lower the pause card")
    expect(player.locator(".pause-card")).to_have_count(0)


def test_a_week_of_unread_entries_is_read_from_where_it_was_left(demo):
    campaign = demo.campaign("neko")
    for n in range(70):
        post(demo, campaign, f"Line {n}")
    player = live(demo.sign_in("a player", campaign, phone=True))
    expect(player.locator("#left-off")).to_be_in_viewport()
    post(demo, campaign, "Line 70")
    with player.expect_response("**/read/"):
        press(player, "Later entries")
    expect(player.locator("#log .prose")).to_have_text([f"Line {n}" for n in range(71)])
    assert demo.player_api.get(f"{campaign}read/").json()["unread"] < 30

    press(player, "Search and filter")
    player.get_by_label("Words to find").fill("line 42")
    press(player, "Find")
    expect(player.locator("#log .prose")).to_have_text(["Line 42"])
    look(player, "search")


def test_a_page_that_was_offline_catches_up(demo):
    campaign = demo.campaign("neko")
    page = live(demo.sign_in("a player", campaign))
    post(demo, campaign, "Before")
    page.context.set_offline(True)
    expect(page.get_by_text("Offline")).to_be_visible()
    post(demo, campaign, "During")
    page.context.set_offline(False)
    post(demo, campaign, "After")
    expect(page.locator("#log .prose")).to_have_text(["Before", "During", "After"])
    expect(page.get_by_text("Offline")).to_be_hidden()


def test_ten_tabs_at_once_and_the_count_in_their_titles(demo):
    campaign = demo.campaign("neko")
    hero = {"kind": "hero", "name": "Noor", "owner": demo.player_api.get("me/").json()["id"]}
    character = demo.gm_api.post(f"{campaign}characters/", json=hero).json()["id"]
    tabs = [live(demo.sign_in("a player", campaign))]
    for _ in range(9):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(demo.server.url + campaign)
        live(tabs[-1])
    waiting = tabs[0].request.get(f"{demo.server.url}/waiting/").json()["count"]

    tabs[0].get_by_label("Your post").fill("From the first tab")
    press(tabs[0], "Post")
    ask = {"characters": [character], "action": "roll", "params": {"expression": "d6"}}
    demo.gm_api.post(f"{campaign}actions/request-roll/", json=ask)
    for tab in tabs:
        expect(tab.locator("#log .prose")).to_have_text(["From the first tab"])
        expect(tab).to_have_title(re.compile(rf"^\({waiting + 1}\) Table"))


@pytest.mark.parametrize("draft", ["", "She dusts"])
def test_a_whisper_that_is_opened_from_home_is_answered_in_a_whisper(demo, draft):
    campaign = demo.campaign("neko")
    me = demo.player_api.get("me/").json()["id"]
    player = live(demo.sign_in("a player", campaign, phone=True))
    player.get_by_label("Your post").fill(draft)
    player.goto(demo.server.url)
    post(demo, campaign, "An unread line.")
    post(demo, campaign, "The tea is poisoned.", to=[me])
    player.reload()
    card = player.locator(".owed li", has_text="The tea is poisoned.")
    expect(card).to_contain_text("demo-gm whispers to you.")
    with player.expect_response("**/dismiss*/"):
        card.get_by_role("link", name="Read it").click()
    expect(player.locator(".readers .chosen")).to_contain_text("GM")
    box = live(player).get_by_label("Your post")
    expect(box).to_have_value("")
    box.fill("I say nothing.")
    look(player, "whisper-answer")
    player.reload()
    expect(box).to_have_value("I say nothing.")
    press(live(player), "Post")
    expect(player.locator("#log .entry.secret", has_text="I say nothing.")).to_be_attached()
    assert demo.player_api.get(f"{campaign}pending/?optional=true").json()["results"] == []
    expect(player.locator("#draft-kept")).to_be_visible(visible=bool(draft))
    if draft:
        player.get_by_role("link", name="Back to it").click()
        expect(box).to_have_value(draft)
        expect(player.locator(".readers .chosen")).to_contain_text("Everyone")


def test_a_public_draft_and_an_unsent_answer_lead_to_each_other(demo):
    campaign = demo.campaign("neko")
    player = live(demo.sign_in("a player", campaign, phone=True))
    box = player.get_by_label("Your post")
    box.fill("Good morning.")
    seq = post(demo, campaign, "Psst.", to=[demo.player_api.get("me/").json()["id"]])
    player.goto(f"{player.url.partition('?')[0]}?at={seq}")
    expect(box).to_have_value("")
    box.fill("Not now.")
    player.get_by_role("link", name="Back to it").click()
    expect(box).to_have_value("Good morning.")
    player.get_by_role("link", name="Finish it").click()
    expect(box).to_have_value("Not now.")
    expect(player.locator(".readers .chosen")).to_contain_text("GM")
    player.get_by_role("link", name="Back to it").click()
    expect(box).to_have_value("Good morning.")
    press(live(player), "Post")
    expect(box).to_have_value("")
    player.get_by_role("link", name="Finish it").click()
    expect(box).to_have_value("Not now.")
    expect(player.locator(".readers .chosen")).to_contain_text("GM")
    expect(player.locator("#draft-kept")).to_be_hidden()


def test_a_draft_does_not_cover_the_entry_that_a_link_leads_to(demo):
    campaign = demo.campaign("neko")
    for line in range(20):
        post(demo, campaign, f"Line {line}")
    player = live(demo.sign_in("a player", f"{campaign}?at=end", phone=True))
    player.get_by_label("Your post").fill("One\nTwo\nThree\nFour")
    player.goto(demo.server.url)
    seq = post(demo, campaign, "Look here.")
    player.goto(f"{demo.server.url}{campaign}?at={seq}")
    expect(player.get_by_label("Your post")).to_have_value("One\nTwo\nThree\nFour")
    expect(player.locator(f'[data-entry="{seq}"] .prose')).to_be_in_viewport(ratio=1)
