import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD

PHONE = {"width": 360, "height": 740}
COMMON_PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
LOOKS = [("light", LAPTOP), ("dark", PHONE)]
OTHER_LOOKS = [("dark", LAPTOP), ("light", COMMON_PHONE), ("dark", COMMON_PHONE)]
# Whatever answers a tap, but that Tab would pass by.
OUT_OF_REACH = """() => [...document.querySelectorAll("[hx-get], [hx-post], a, button, summary")]
  .filter((each) => !each.matches("form, [hx-trigger], :disabled") && each.checkVisibility())
  .filter((each) => each.tabIndex < 0 && !each.matches("[role=tab], [aria-hidden=true] *"))
  .map((each) => each.outerHTML)"""


def live(page):
    """Wait until the page's stream is open."""
    expect(page.locator("body[data-live]")).to_be_attached()
    return page


def press(scope, name, exact=True):
    scope.get_by_role("button", name=name, exact=exact).click()


def dialog(page):
    return page.locator("dialog[open]")


def waiting(page):
    """The table's prompts, with their line opened."""
    if not page.locator("#waiting[open]").count():
        page.locator("#waiting > summary").click()
    return page.locator("#waiting")


def go_to(page, place):
    """By its tab, or through More."""
    link = page.locator(".places").get_by_role("link", name=place, exact=True)
    if not link.count():
        page.locator(".places summary").click()
    link.click()


def make_account(page, name, button):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, button)


def violations(page):
    """`Axe.run` would load axe again each time, and send back all that passed as well."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": STANDARDS, "preload": False, "resultTypes": ["violations"]}
    return page.evaluate("async options => (await axe.run(options)).violations", options)


def look(page, name):
    """The page is accessible, by keyboard too, and fits a narrow screen, in both themes."""
    size = page.viewport_size
    folder = os.environ.get("SCREENSHOTS")
    for scheme, viewport in LOOKS + (OTHER_LOOKS if folder else []):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(viewport)
        page.wait_for_function("() => document.getAnimations().length === 0")
        if folder:
            picture = Path(folder) / f"{name}-{viewport['width']}-{scheme}.png"
            page.screenshot(path=picture, full_page=not dialog(page).count())
        found = violations(page)
        assert not found, (name, [(each["id"], each["nodes"][0]["html"]) for each in found])
    assert page.evaluate(OUT_OF_REACH) == [], name
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, name
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)


class Demo:
    """The shared demo server. A test that changes things makes a campaign of its own there."""

    def __init__(self, server, clients, visitor):
        self.server, self.visitor = server, visitor
        self.gm_api, self.player_api = clients["gm"], clients["player"]

    def sign_in(self, who, path="/", phone=False):
        """`who` is "the GM" or "a player"."""
        page = self.visitor(phone)
        # This shares the page's cookies, and spares the browser drawing the home page on the way.
        expect(page.request.get(self.server.link(f"demo as {who}"))).to_be_ok()
        page.goto(self.server.url + path)
        return page

    def ready_made(self, game):
        """The path of a game's demo campaign, which is the oldest of that game."""
        campaigns = self.gm_api.get("campaigns/").json()["results"]
        return next(f"/campaigns/{each['id']}/" for each in campaigns if each["game"] == game)

    def campaign(self, game="maid", **settings):
        """The path of a new campaign, with the demo's GM and player in it."""
        body = {"name": "Marrowgate", "game": game, "settings": settings}
        path = f"/campaigns/{self.gm_api.post('campaigns/', json=body).json()['id']}/"
        invite = self.gm_api.post(f"{path}invites/", json={"role": "player"}).json()
        self.player_api.post(f"invites/{invite['code']}/accept/").raise_for_status()
        return path
