"""What a GM does on the dashboard, in other tests' stories."""

from tests.browser.helpers import press


def find(page, name):
    """Presses an action's row in the finder, in two taps."""
    press(page, "Find an action")
    press(page.locator("#finder"), name)


def open_prompts(page):
    if not page.locator(".gathered[open]").count():
        page.locator(".gathered > summary").click()


def answer(page, name):
    open_prompts(page)
    press(page, name)
