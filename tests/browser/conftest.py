"""Chromium against a real server. SCREENSHOTS=folder keeps pictures of what the tests look at."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import LAPTOP, PHONE, Demo
from tests.server import Server

NO_BROWSER = "No Chromium found. Install one (on Debian: apt install chromium), or set CHROMIUM."
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


# For the package only: Playwright runs an event loop, under which Django refuses to query.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def demo_server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo") / "data").start("--demo")
    yield server
    server.stop()


@pytest.fixture
def console_may_say():
    """Browsers log refusals and dropped connections too, and tests cause those on purpose."""
    return ("Failed to load", "Response Status", "htmx:")


@pytest.fixture
def visitor(browser, console_may_say):
    """Opens a browser of someone's own. Any script error or blocked resource fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type in ("error", "warning") and not message.text.startswith(console_may_say):
            faults.append(message.text)

    def visit(phone=False):
        context = browser.new_context(viewport=PHONE if phone else LAPTOP, has_touch=phone)
        context.set_default_timeout(20_000)
        context.on("console", note)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="package")
def demo_clients(demo_server):
    return {name: demo_server.api(f"demo-{name}") for name in ("gm", "player")}


@pytest.fixture
def demo(demo_server, demo_clients, visitor):
    yield Demo(demo_server, demo_clients, visitor)
    assert "Traceback" not in demo_server.errors.read_text()
