"""A player's phone, in Chromium or in Firefox, with the few verbs that one journey needs."""

import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from tests.server import eventually

NO_FIREFOX = "No Firefox found. Install one (on Debian: apt install firefox-esr), or set FIREFOX."
WIDTH, HEIGHT = 390, 844
CSS = "css selector"


class ChromiumPhone:
    def __init__(self, page):
        self.page = page
        page.set_viewport_size({"width": WIDTH, "height": HEIGHT})

    def go(self, address):
        self.page.goto(address)

    def tap(self, selector):
        self.page.locator(selector).click()

    def type(self, selector, text):
        self.page.locator(selector).press_sequentially(text)

    def attach(self, selector, file):
        self.page.locator(selector).set_input_files(file)

    def sees(self, selector, text=""):
        expect(self.page.locator(selector).filter(has_text=text).last).to_be_visible()

    def ask(self, script):
        return self.page.evaluate(script)

    def photograph(self, file):
        self.page.screenshot(path=file)


class FirefoxPhone:
    """Playwright drives only its own build of Firefox, so this uses Mozilla's driver."""

    def __init__(self, driver):
        self.driver = driver

    def _find(self, selector, text=""):
        def shown():
            with suppress(MarionetteException):  # The page may be loading, or being redrawn.
                found = self.driver.find_elements(CSS, selector)
                return [each for each in found if each.is_displayed() and text in each.text]

        return eventually(shown)[-1]

    def go(self, address):
        self.driver.navigate(address)

    def tap(self, selector):
        self._find(selector).click()

    def type(self, selector, text):
        self._find(selector).send_keys(text)

    def attach(self, selector, file):
        self.driver.find_element(CSS, selector).send_keys(str(file))

    def sees(self, selector, text=""):
        self._find(selector, text)

    def ask(self, script):
        return self.driver.execute_script(f"return {script}")

    def photograph(self, file):
        Path(file).write_bytes(self.driver.screenshot(format="binary", full=False))


@contextmanager
def firefox(folder):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    driver = Marionette(
        bin=path,
        headless=True,
        port=0,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        # Only a pop-up can be as narrow as a phone.
        driver.navigate("about:blank")
        first = set(driver.window_handles)
        driver.execute_script(f"open('about:blank', '', 'width={WIDTH}')")
        driver.switch_to_window(eventually(lambda: set(driver.window_handles) - first).pop())
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_rect(width=WIDTH, height=HEIGHT + bars)
        yield FirefoxPhone(driver)
    finally:
        driver.cleanup()
