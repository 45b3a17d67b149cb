"""A thread on the page: spoilers, pictures, reactions and replies, by tap and by keyboard."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import dialog, live, look, press

TEA = """“Tea is served,” Odile said, and set down the tray. “Mind the *blue* cup.” It came \
from the [[Boot room]], where ||the cook hides the sherry||. @demo-gm

She pours from a height. [[check: Skill vs 8]]
:::secret
And pockets [[1d6]] of the silver spoons.
:::"""


def do(api, campaign, action, **body):
    return api.post(f"{campaign}actions/{action}/", json=body).raise_for_status().json()["seq"]


def set_the_table(demo, campaign):
    gm, player = demo.gm_api, demo.player_api
    sheet = {"kind": "maid", "name": "Odile", "attributes": {"skill": 3, "will": 3}}
    odile = player.post(f"{campaign}characters/", json=sheet).raise_for_status().json()["id"]
    file = BytesIO()
    Image.linear_gradient("L").resize((900, 300)).save(file, "PNG")
    plan = gm.post(f"{campaign}pictures/", files={"file": file.getvalue()}).json()["id"]
    do(gm, campaign, "start-scene", name="Boot room", description="Rain on the skylight.")
    do(gm, campaign, "post", text=f"The bell rings twice.\n![The plan](picture:{plan})")
    tea = do(player, campaign, "post", text=TEA, character=odile)
    do(player, campaign, "maid/check", character=odile, attribute="will", target=6)
    do(gm, campaign, "post", text="Back in five ^_^", ooc=True)
    do(gm, campaign, "react", entry=tea, emoji="laugh")
    return tea


def test_a_thread(demo):
    campaign = demo.campaign("maid")
    tea = set_the_table(demo, campaign)
    page = live(demo.sign_in("a player", campaign))
    post = page.locator(f'#log [data-entry="{tea}"]')

    press(post, f"Options for entry {tea}")
    look(page, "post-options")
    press(dialog(page), "Reply")
    page.get_by_label("Your post").fill("“One lump, or two?”")
    press(page, "Post")
    expect(page.locator("#log .in-reply")).to_contain_text("where ▒▒▒")
    look(page, "thread")

    expect(post.get_by_text("the cook hides the sherry")).to_be_hidden()
    post.get_by_role("button", name="Show the spoiler").press("Enter")
    expect(post.get_by_text("the cook hides the sherry")).to_be_visible()

    page.get_by_role("link", name="The plan").click()
    expect(dialog(page).get_by_role("img", name="The plan")).to_be_visible()
    look(page, "picture")
    page.keyboard.press("Escape")

    post.get_by_role("button", name="Funny", pressed=False).press("Space")
    expect(post.get_by_role("button", name="2 Funny", pressed=True)).to_be_focused()

    do(demo.player_api, campaign, "delete-post", entry=tea)
    expect(page.locator("#log .in-reply")).to_contain_text("taken back")
