"""`make pictures` draws the demo's pictures from their SVG, and then takes the README's."""

import shutil
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.server import ROOT

DEMO_WIDTH = 1600


def save(png, file):
    Image.open(BytesIO(png)).convert("RGB").save(file, quality=88)


def draw_the_demo(browser):
    page = browser.new_page(viewport={"width": DEMO_WIDTH, "height": DEMO_WIDTH})
    for source in (ROOT / "campaigns/demo/pictures").glob("*.svg"):
        page.set_content(f"<body style='margin: 0'>{source.read_text(encoding='utf-8')}")
        save(page.locator("svg").screenshot(), source.with_suffix(".webp"))


with sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
    draw_the_demo(chromium)
