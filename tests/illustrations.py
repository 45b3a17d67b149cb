"""`make pictures` draws the demo's pictures from their SVG, and then takes the README's."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.server import ROOT, Server

DEMO_WIDTH = 1600
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SCALE = 1.5
GAP, CORNER = 36, 30


def taken(target):
    return Image.open(BytesIO(target.screenshot(animations="disabled"))).convert("RGB")


def draw_the_demo(browser):
    page = browser.new_page(viewport={"width": DEMO_WIDTH, "height": DEMO_WIDTH})
    for source in (ROOT / "campaigns/demo/pictures").glob("*.svg"):
        page.set_content(f"<body style='margin: 0'>{source.read_text(encoding='utf-8')}")
        taken(page.locator("svg")).save(source.with_suffix(".webp"), quality=88)


def in_the_hall(browser, server, who, screen):
    page = browser.new_page(viewport=screen, device_scale_factor=SCALE, reduced_motion="reduce")
    page.goto(server.link(f"demo as {who}"))
    page.get_by_role("link", name="Thistledown Hall", exact=True).click()
    return page


def go_to(page, place):
    page.locator(".places").get_by_role("link", name=place, exact=True).click()


def settled(page):
    page.wait_for_function(
        "() => [...document.images].every((each) => each.complete || each.loading === 'lazy')"
    )
    page.wait_for_timeout(600)
    return taken(page)


def phones(page):
    go_to(page, "Scenes")
    yield settled(page)
    go_to(page, "Table")
    page.locator(".entry", has_text="It has done the hams").evaluate("e => e.scrollIntoView()")
    yield settled(page)
    go_to(page, "Sheet")
    yield settled(page)
    go_to(page, "Notebook")
    page.get_by_role("link", name="Plan of the Hall").first.click()
    yield settled(page)


def side_by_side(screens):
    width, height = screens[0].size
    row = Image.new("RGBA", ((width + GAP) * len(screens) - GAP, height))
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, fill=255)
    for place, screen in enumerate(screens):
        ImageDraw.Draw(screen).rounded_rectangle(
            (0, 0, width - 1, height - 1), CORNER, outline="#94836a", width=3
        )
        row.paste(screen, (place * (width + GAP), 0), mask)
    return row


def take_the_readmes(browser, server):
    player = in_the_hall(browser, server, "a player", PHONE)
    side_by_side([*phones(player)]).save(ROOT / "docs/phones.webp", quality=88)
    gm = in_the_hall(browser, server, "the GM", LAPTOP)
    go_to(gm, "Dashboard")
    settled(gm).save(ROOT / "docs/dashboard.webp", quality=88)


def main():
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        draw_the_demo(chromium)
        server = Server(Path(folder) / "data").start("--demo")
        try:
            take_the_readmes(chromium, server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
